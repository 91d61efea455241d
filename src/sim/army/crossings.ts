import { type Field, secondsSince, ticksIn } from '../../ai/formation/field.ts';
import { disembark, embark } from '../../ai/formation/member/crossing.ts';
import type { LinkCrossing } from '../../ai/formation/member/member.ts';
import { openSpots } from '../../ai/formation/plan/free-spots.ts';
import type { Link } from '../../ai/navigation/path.ts';
import { lerp } from '../../math/scalar.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { atan2, cos, sin } from '../../math/trig.ts';
import { boxAround, distance, fromPair, type Pair, toPair, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { standsFirm } from '../../world/unit-columns.ts';
import { type Footprint, footprintAt, makeRoom } from './placement.ts';

/** Radii. One that cannot go this far in any of so many directions is in a chink. */
const STRIDE = 3;
const DIRECTIONS = 12;

/** From 0 where the unit got on to 1 at the far end. */
export function shareOf({ startTick, endTick }: LinkCrossing, tick: number): number {
  return Math.min(1, (tick - startTick) / (endTick - startTick));
}

export function isSameLink(a: Link, b: Link): boolean {
  return a.name === b.name && distance(a.from, b.from) === 0 && distance(a.to, b.to) === 0;
}

/** A crossing as the lasting part of a save has it. */
export interface SavedCrossing {
  id: number;
  link: string;
  from: Pair;
  to: Pair;
  seconds: number;
  passed: number;
}

export function savedCrossings(field: Field): SavedCrossing[] {
  return Array.from(field.crossings, ([row, { link, from, to, startTick, endTick }]) => ({
    id: field.units.id[row],
    link,
    from: toPair(from),
    to: toPair(to),
    seconds: (endTick - startTick) * field.clock.dt,
    passed: secondsSince(field, startTick),
  }));
}

export function resumeCrossing(field: Field, { id, link, from, to, seconds, passed }: SavedCrossing): void {
  const row = field.rowOf(id);
  if (row < 0) throw new InputError(`crossings: there is no unit ${id}`);
  const startTick = field.clock.tick - Math.round(passed / field.clock.dt);
  const endTick = startTick + ticksIn(field, seconds);
  embark(field, row, { link, from: fromPair(from), to: fromPair(to), startTick, endTick, along: 0 });
}

/** Carries units along their links, and sets down those whose time is up. */
export function carry(field: Field): void {
  const { units, clock } = field;
  for (const [row, crossing] of field.crossings) {
    const { from, to, endTick } = crossing;
    const share = shareOf(crossing, clock.tick + 1);
    const spot =
      clock.tick + 1 < endTick ? { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) } : undefined;
    const landing = spot ? undefined : landingOf(field, row, to);
    const { x, y } = spot ?? landing ?? anywhereNear(field, row, from);
    units.previousX[row] = spot ? units.x[row] : x;
    units.previousY[row] = spot ? units.y[row] : y;
    units.vx[row] = (x - units.previousX[row]) / clock.dt;
    units.vy[row] = (y - units.previousY[row]) / clock.dt;
    units.x[row] = x;
    units.y[row] = y;
    if (spot) units.heading[row] = units.desiredHeading[row] = atan2(to.y - from.y, to.x - from.x);
    else disembark(field, row, landing !== undefined);
  }
}

/** The free ground nearest to a link's exit that can be walked to from it. A chink in a crowd is the last choice. */
export function landingOf(
  field: Field,
  row: number,
  exit: Vec2,
  isLeaving?: (row: number) => boolean,
): Vec2 | undefined {
  const disc = footprintAt(field, row, exit.x, exit.y);
  const { radius, ground } = disc;
  // An exit that has been built over has no side that it must be.
  if (ground.navMesh.clearance(exit, radius) === 0) return undefined;
  const spots = openSpots(ground.navMesh, exit, { x: 1, y: 0 }, radius, radius);
  let chink: Vec2 | undefined;
  while (!makeRoom(field, [disc], isLeaving, () => spots)) {
    const spot = { x: disc.x, y: disc.y };
    if (!isChink(field, row, disc)) return spot;
    chink ??= spot;
    const next = spots.next();
    if (next.done) break;
    Object.assign(disc, { x: next.value.x, y: next.value.y });
  }
  return chink;
}

/** Whether firm units would leave the rider room to stand, but none to walk away. */
function isChink({ units, neighbours }: Field, row: number, disc: Footprint): boolean {
  const { x, y, radius, layer, ground } = disc;
  const firm: number[] = [];
  neighbours.forEachIn(boxAround([disc], (STRIDE + 1) * radius), (other) => {
    if (units.layer[other] & layer && standsFirm(units, other, row)) firm.push(other);
  });
  if (firm.length === 0) return false;
  for (let turn = 0; turn < DIRECTIONS; turn++) {
    const angle = (2 * Math.PI * turn) / DIRECTIONS;
    const end = { x: x + STRIDE * radius * cos(angle), y: y + STRIDE * radius * sin(angle) };
    const line = { ax: x, ay: y, bx: end.x, by: end.y };
    const isInWay = (other: number): boolean =>
      distanceToSegment(line, units.x[other], units.y[other]) < radius + units.radius[other];
    if (!firm.some(isInWay) && ground.navMesh.lineOfSight(disc, end, radius)) return false;
  }
  return true;
}

/** With no room at the far end, the unit goes back. */
function anywhereNear(field: Field, row: number, { x, y }: Vec2): Vec2 {
  const disc = footprintAt(field, row, x, y);
  makeRoom(field, [disc]);
  return disc;
}
