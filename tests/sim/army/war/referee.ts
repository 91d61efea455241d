// The verdicts on fights. Gaps and room are worked out from positions, and only the order in hand is taken on trust.
import type { Land } from '../play/land.ts';
import { apart, cornersOf, distanceTo, type Point, STEP } from '../play/walls.ts';

/** Seconds of walking, by both, that an event may be behind the positions. */
const LAG = 1.5 / 60;
/** A fighter must not be left waiting with a free spot this many metres' walk away. */
const SHORT_WALK = 7;

export class Referee {
  private readonly inRange = new Set<number>();
  /** The last outcome, and the order that it was of. */
  private readonly told = new Map<number, { type: string; order: string }>();

  constructor(
    private readonly sim,
    private readonly complain: (kind: string, ids: number[], cause: string) => void,
  ) {}

  /** Call with each command, before it is issued. */
  hear({ do: verb, units = [], queue }): void {
    if (verb === 'kill') for (const id of units) this.inRange.delete(id);
    if (!queue) for (const id of units) this.told.delete(id);
  }

  /** Call with the events of each tick. */
  watch(events, land: Land): void {
    for (const { type, units = [] } of events)
      for (const id of units) {
        if (type === 'goalAdjusted') continue;
        if (type !== 'inRange' && type !== 'outOfRange') this.told.set(id, { type, order: this.aimOf(id) });
        else if (this.inRange.has(id) === (type === 'inRange')) this.complain('told twice', [id], type);
        else if (type === 'outOfRange') this.inRange.delete(id);
        else {
          this.inRange.add(id);
          const order = this.orderOf(id);
          const gap = this.gapFor(id, land)(this.discOf(id));
          if (gap > this.rangeOf(order) + 14 * LAG)
            this.complain('false inRange', [id], `${gap.toFixed(2)} m off`);
        }
      }
  }

  /** Call when all have come to rest. */
  finish(ids: readonly number[], land: Land): void {
    const { units } = this.sim.army;
    const teamOf = (id: number) => units.team[this.sim.army.rowOf(id)];
    for (const id of ids) {
      const order = this.orderOf(id);
      const isAttack = order?.do === 'approach' || order?.engage;
      const outcome = this.told.get(id)?.order === this.aimOf(id) ? this.told.get(id).type : undefined;
      const gapFrom = this.gapFor(id, land);
      const [gap, range] = [isAttack ? gapFrom(this.discOf(id)) : Infinity, this.rangeOf(order)];
      if (this.inRange.has(id) && gap > range)
        this.complain('stale inRange', [id], `${gap.toFixed(2)} m off`);
      if (gap === Infinity && order?.do !== 'move') continue;
      if (gap <= range) {
        if (!this.inRange.has(id)) this.complain('untold inRange', [id], 'it is in range');
        continue;
      }
      const friends = ids.filter((other) => teamOf(other) === teamOf(id) && this.inRange.has(other));
      const isBehindFront = isAttack && friends.some((other) => gapFrom(this.discOf(other)) < 8);
      const isBlocked = outcome === 'blocked';
      if (!isBlocked && !isBehindFront && outcome !== 'arrived')
        this.complain('unfinished', [id], `${order.do}: nobody is in range, and nothing was reported`);
      if (order.do !== 'approach') continue;
      const isFirm = (other: number) =>
        teamOf(other) !== teamOf(id) || this.inRange.has(other) || this.orderOf(other)?.do === 'hold';
      if (!isBlocked && gap > range + SHORT_WALK) continue;
      const discs = ids.filter(isFirm).map((other) => this.discOf(other));
      // A friend with other business cannot be counted on to make way when it is caught between two that will not.
      const isCaught = (own: Point) =>
        discs.filter((disc) => apart(own, disc) < 1.1 * (own[2] + disc[2])).length > 1;
      const bystanders = ids.filter((other) => !isFirm(other) && this.aimOf(other) !== this.aimOf(id));
      discs.push(...bystanders.map((other) => this.discOf(other)).filter(isCaught));
      const walk = walkToRoom(
        land.wallsFor(PLAIN),
        this.discOf(id),
        discs,
        (disc) => gapFrom(disc) <= 0.9 * range,
        isBlocked ? Infinity : SHORT_WALK,
      );
      if (walk !== undefined)
        this.complain(isBlocked ? 'false blocked' : 'left waiting', [id], `there is room at ${walk}`);
    }
  }

  private orderOf(id: number) {
    return this.sim.army.orderOf(this.sim.army.rowOf(id));
  }

  private aimOf(id: number): string {
    const { to, target, obstacle } = this.orderOf(id) ?? {};
    return JSON.stringify([to, target, obstacle]);
  }

  private rangeOf(order): number {
    return (order?.engage ?? order)?.range ?? 0;
  }

  private discOf(id: number): Point {
    const { x, y, radius } = this.sim.army.units;
    const row = this.sim.army.rowOf(id);
    return [x[row], y[row], radius[row]];
  }

  /** The gap between a disc and the nearest thing that the unit's order sends it at. */
  private gapFor(id: number, land: Land): (disc: Point) => number {
    const { army } = this.sim;
    const { team, group, id: ids } = army.units;
    const row = army.rowOf(id);
    const order = this.orderOf(id);
    if (order?.obstacle) {
      const polygons = land.map.obstacles.filter(({ name }) => order.obstacle.includes(name)).map(cornersOf);
      return ([x, y, radius]) => Math.min(...polygons.map((polygon) => distanceTo(polygon, x, y))) - radius;
    }
    const rows = order?.engage
      ? army.rowsOf(army.names).filter((other) => team[other] !== team[row])
      : army.rowsOf(order?.target ?? []);
    const targets = rows
      .filter((other) => group[other] !== group[row])
      .map((other) => this.discOf(ids[other]));
    return (disc) =>
      targets.reduce((least, target) => Math.min(least, apart(disc, target) - target[2]), Infinity) - disc[2];
  }
}

const PLAIN = { team: -1 };

/** A point that is surely free and within a walk of `limit`, by a flood over the nodes with room to spare. */
function walkToRoom(walls, [x, y, radius]: Point, discs, isGood, limit: number): Point | undefined {
  const mask = walls.mask(1.15 * radius + STEP / 4, discs);
  let front = [walls.nodeAt(x, y)];
  for (let walked = 0; walked < limit && front.length > 0; walked += STEP) {
    const good = front.find((node) => walked > 0 && isGood([...walls.pointOf(node), radius]));
    if (good !== undefined) return walls.pointOf(good);
    front = front.flatMap((node) =>
      [node - 1, node + 1, node - walls.columns, node + walls.columns].filter(
        (next) => mask[next] === 1 && ++mask[next],
      ),
    );
  }
  return undefined;
}
