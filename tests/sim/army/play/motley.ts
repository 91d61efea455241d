// Random play with vehicles, units that are not solid, tuning and facing, and the verdicts that those add.
import { judgeTrack } from '../tracks.ts';
import type { Dice } from './dice.ts';
import type { Complain } from './outcomes.ts';

/** Radians from the facing that was asked for. */
const ON_HEADING = 0.06;

export function withBodies({ chance, pick }: Dice, squads) {
  return squads.map((squad) => {
    if (squad.count <= 20 && chance(0.45))
      return { ...squad, turnRadius: pick([1.5, 2.5, 4]) * squad.radius };
    return chance(0.2) ? { ...squad, solid: false } : squad;
  });
}

/** Has a player tune and turn squads between its other clicks. */
export function withTuning({ chance, pick, between }: Dice, sim, click) {
  const { army } = sim;
  const squads = sim.setup.units.map((set) => ({
    set,
    ids: army.rowsOf(set.name).map((row) => army.units.id[row]),
  }));
  const small = squads.filter(({ ids }) => ids.length <= 20);

  function tuning() {
    if (chance(0.4)) {
      const { ids } = pick(squads);
      return { units: chance(0.3) ? [pick(ids)] : ids, speed: pick([1.5, 2.5, 3.5, 7]) };
    }
    const { set, ids } = pick(small);
    // The judge's grid cannot tell the ways of anything smaller.
    const radius = Math.max(0.3, pick([0.6, 1, 1.5]) * set.radius);
    const changes = [
      { radius },
      { radius },
      { team: pick([0, 1, 2]) },
      { solid: chance(0.6) },
      { turnRadius: pick([0, 3]) * radius },
    ];
    return { units: ids, ...pick(changes) };
  }

  return () => {
    if (chance(0.75)) return click();
    const pause = between(0.1, 1);
    if (chance(0.75)) return { command: { do: 'tuneUnits', ...tuning() }, pause };
    // The book takes a face for a stop, which would end a hold.
    const units = pick(small).ids.filter((id) => army.orderOf(army.rowOf(id))?.do !== 'hold');
    const angle = between(-3, 3);
    return { command: { do: 'face', units, facing: [Math.cos(angle), Math.sin(angle)] }, pause };
  };
}

/** The verdicts on headings: vehicles drive along theirs, and all come to rest facing as they were told. */
export class Headings {
  private readonly turnRadius: number[];
  /** Those who have been told to face a way, and have not yet. A vehicle may stand and wait for room meanwhile. */
  readonly turning = new Set<number>();
  private readonly poses = [];
  private readonly told = new Map<number, number[]>();

  constructor(
    private readonly army,
    sets,
    private readonly dt: number,
    private readonly complain: Complain,
  ) {
    this.turnRadius = sets.flatMap(({ count, positions, turnRadius = 0 }) =>
      Array(positions?.length ?? count ?? 1).fill(turnRadius),
    );
  }

  turnRadiusOf(id: number): number {
    return this.turnRadius[id];
  }

  hear(command): void {
    for (const id of command.units) {
      if (command.do === 'tuneUnits') this.turnRadius[id] = command.turnRadius ?? this.turnRadius[id];
      else if (command.do === 'face') this.told.set(id, command.facing);
      else this.told.delete(id);
      if (command.do === 'face') this.turning.add(id);
      if (!this.told.has(id)) this.turning.delete(id);
    }
  }

  /** Call after every tick. */
  watch(speeds: readonly number[], isExcused: (id: number) => boolean): void {
    for (const id of this.turning) if (!this.isOff(id, this.told.get(id))) this.turning.delete(id);
    this.turnRadius.forEach((turnRadius, id) => {
      const before = this.poses[id];
      this.poses[id] = turnRadius > 0 ? this.poseOf(id) : undefined;
      if (!before || !this.poses[id] || isExcused(id)) return;
      const { sideways, length, overTurn } = judgeTrack([before, this.poses[id]], turnRadius);
      // A step that a contact cuts short keeps the direction of the whole step's chord.
      const slip = (speeds[id] * this.dt) / (2 * turnRadius);
      if (sideways > slip * length + 1e-9)
        this.complain('slid', [id], `${(sideways / length).toFixed(2)} of a step`);
      if (overTurn > 1e-9)
        this.complain('turned too tightly', [id], `by ${overTurn.toExponential(1)} radians`);
    });
  }

  check(ids: readonly number[], facing: readonly number[], order?): void {
    this.complain(
      'wrong facing',
      ids.filter((id) => this.isOff(id, facing)),
      `not toward ${facing.map((part) => part.toFixed(1))}`,
      order,
    );
  }

  finish(): void {
    for (const [id, facing] of this.told) this.check([id], facing);
  }

  private isOff(id: number, [x, y]: readonly number[]): boolean {
    return Math.cos(this.poseOf(id).heading - Math.atan2(y, x)) < Math.cos(ON_HEADING);
  }

  private poseOf(id: number) {
    const { x, y, heading } = this.army.units;
    const row = this.army.rowOf(id);
    return { x: x[row], y: y[row], heading: heading[row] };
  }
}
