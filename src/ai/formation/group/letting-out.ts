import { cos, sin, TAU } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { Idleness } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf, ticksIn } from '../field.ts';
import { firmAlong, firmInWay } from '../ground/firm-units.ts';
import { windowAround } from '../ground/windows.ts';
import { Mode, setYielding } from '../member/mode.ts';
import type { Plan } from '../plan/plan.ts';
import { INSIST_SECONDS, LETTING_OUT_RADII, MOST_LETTINGS_OUT, PRESSED_WIDTH, TOUCHING } from '../tuning.ts';
import type { Group } from './group.ts';

/** The directions that are tried for a way out of a crowd, and the radii to each side of it within which the crowd yields. */
const LANES = 24;
const LANE_RADII = 4;

/** Strangers who bar a way without meaning to make way for a while. Returns whether any do. Holders never will. */
export function letOut(field: Field, group: Group, plan: Plan): boolean {
  const { members } = field;
  if (plan.route.end !== 'cutOff' || members.freed[plan.leader] >= MOST_LETTINGS_OUT) return false;
  const obstruction = formedUpRound(field, group, plan) ?? waitingInTheWay(field, group, plan);
  if (!obstruction) return false;
  const { rows, seconds } = obstruction;
  const filing = (plan.layout.right.length * plan.layout.spacing) / plan.layout.slowestSpeed;
  makeWayFor(field, rows, 2 * (seconds + filing));
  members.freed[plan.leader]++;
  return true;
}

/** Strangers can stand so closely round members that these lock each other in, though each alone has a way out. */
export function unlock(field: Field, jammed: readonly number[]): void {
  const touching = jammed.flatMap((row) => {
    const own = positionOf(field, row);
    return firmAlong(field, row, own, own, TOUCHING * field.units.radius[row]);
  });
  makeWayFor(field, touching, INSIST_SECONDS);
}

function makeWayFor(field: Field, rows: number[], seconds: number): void {
  for (const row of rows) setYielding(field, row, true);
  field.yielders.push({ rows, until: field.clock.tick + ticksIn(field, seconds) });
}

/** Who should make way, and about how long the first takes to get past them. */
interface Obstruction {
  readonly rows: number[];
  readonly seconds: number;
}

/**
 * Those who have formed up round a unit on its way open one lane, from it to open ground. If more of them yielded,
 * routes would lead into the crowd, and be shut in again.
 */
function formedUpRound(
  field: Field,
  { leg }: Group,
  { route, leader, layout }: Plan,
): Obstruction | undefined {
  const { members, units, groups } = field;
  const isNew = (row: number): boolean => {
    const own = groups.get(units.group[row]);
    return (
      members.mode[row] === Mode.Idle &&
      own !== undefined &&
      own.cohorts.length > 0 &&
      (!own.leg.end || members.idleTick[row] > leg.tick)
    );
  };
  if (!route.isShutIn || !route.firm.some(isNew)) return undefined;
  const [start, radius] = [positionOf(field, leader), units.radius[leader]];
  const { mesh } = windowAround(field, leader, radius, start, LETTING_OUT_RADII * radius);
  const { navMesh } = groundOf(field, leader);
  const exitToward = (angle: number): Vec2[] => {
    for (let out = 2 * radius; out <= LETTING_OUT_RADII * radius; out += 2 * radius) {
      const point = { x: start.x + out * cos(angle), y: start.y + out * sin(angle) };
      if (!navMesh.lineOfSight(start, point, PRESSED_WIDTH * radius)) break;
      if (mesh.regionAt(point).isEnclosed) continue;
      return firmInWay(field, leader, start, point, radius).every(isNew) ? [point] : [];
    }
    return [];
  };
  const costOf = (exit: Vec2): number => distance(start, exit) + distance(exit, leg.goal) / 2;
  const [exit] = Array.from({ length: LANES }, (_, at) => (TAU * at) / LANES)
    .flatMap(exitToward)
    .sort((a, b) => costOf(a) - costOf(b));
  if (!exit) return undefined;
  return {
    rows: firmAlong(field, leader, start, exit, LANE_RADII * radius).filter(isNew),
    seconds: (distance(start, exit) + LANE_RADII * radius) / layout.slowestSpeed,
  };
}

/** Those who wait, blocked, at a gate or a shore that is no wall to the leader. As near as they can get is in its mouth. */
function waitingInTheWay(
  field: Field,
  { leg }: Group,
  { route, leader, layout }: Plan,
): Obstruction | undefined {
  const { members, units, groups } = field;
  const { terrain, navMesh } = groundOf(field, leader);
  const waits = (row: number): boolean =>
    members.mode[row] === Mode.Idle &&
    units.idle[row] === Idleness.Firm &&
    groundOf(field, row).terrain !== terrain;
  const barring = new Set(route.firm.filter(waits));
  const rows = [...new Set([...barring].map((row) => units.group[row]))]
    .flatMap((id) => groups.get(id)?.cohorts ?? [])
    .filter((cohort) => cohort.isBlocked && cohort.rows.some((row) => barring.has(row)))
    .flatMap((cohort) => cohort.rows);
  if (rows.length === 0) return undefined;
  const speed = layout.slowestSpeed;
  const way = navMesh.findPath(positionOf(field, leader), leg.goal, {
    width: 2 * units.radius[leader],
    speed,
  });
  if (way.status === 'cutOff') return undefined;
  return { rows, seconds: way.cost };
}

export function endYielding(field: Field): void {
  const { yielders, clock } = field;
  for (const { rows, until } of yielders)
    if (until === clock.tick) for (const row of rows) setYielding(field, row, false);
  if (yielders.length > 0) field.yielders = yielders.filter(({ until }) => until > clock.tick);
}
