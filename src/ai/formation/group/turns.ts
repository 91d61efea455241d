import { square } from '../../../math/scalar.ts';
import { type Box, boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { BoxTree } from '../../../world/box-tree.ts';
import { CollisionLayer } from '../../../world/unit-columns.ts';
import { type Field, groundOf, secondsSince } from '../field.ts';
import { sampleAt } from '../plan/corridor.ts';
import { APPROACH, HOLD_BACK, JAM_SECONDS, TWO_ABREAST } from '../tuning.ts';
import type { Underway } from './group.ts';
import { isUnderway } from './state.ts';

/** Radii by which two ways through the same single file may lie apart. */
const SAME_FILE = 2.5;
/** The cosines of the angle between two such ways: below which they are opposed, and above which they are one. Round a corner it is about 0. */
const AGAINST = -0.1;
const ALIKE = 0.9;

/** A point of a corridor where two cannot pass each other. */
interface Pinch extends Box, Vec2 {
  readonly state: Underway;
  readonly along: number;
  readonly wayX: number;
  readonly wayY: number;
  readonly room: number;
  readonly radius: number;
}

/** A cohort's next run of pinches, up to ground where all of it could stand aside. */
interface Passage {
  readonly state: Underway;
  readonly pinches: readonly Pinch[];
}

/**
 * Where only one fits, the side that is further in goes, with everyone who is behind it, and the other side stands
 * aside until they are through. A side that is shut in goes before either.
 */
export function takeTurns(field: Field): void {
  const states: Underway[] = [];
  for (const { cohorts } of field.groups.values())
    for (const { state, rows } of cohorts) {
      if (!isUnderway(state)) continue;
      state.wait = undefined;
      if (rows.some((row) => field.units.layer[row] & CollisionLayer.Ground)) states.push(state);
    }
  const passages = passagesOf(states);
  if (passages.length < 2) return;

  const wanted = reserveAll(passages);
  const rivals = passages.flatMap((passage) => {
    const shared = !isShutIn(passage) && opposedPart(field, wanted, passage);
    if (!shared) return [];
    const { front } = passage.state;
    const isInside = front > shared.from;
    return { passage, isInside, left: (isInside ? shared.to : shared.from) - front };
  });
  rivals.sort((a, b) => +b.isInside - +a.isInside || a.left - b.left);

  const granted = new BoxTree<Pinch>();
  // Those who are shut in go in the order of their groups, which does not change as they push each other back.
  for (const passage of [...passages.filter(isShutIn), ...rivals.map((rival) => rival.passage)]) {
    const { state } = passage;
    const shared = opposedPart(field, granted, passage);
    if (shared) state.wait = { line: shared.from - HOLD_BACK * shared.radius, exit: shared.to };
    // Two that each hold what the other needs would otherwise wait for ever.
    else if (secondsSince(field, state.progressTick) <= 2 * JAM_SECONDS) reserve(granted, passage);
  }
}

/** Ground on which two small units pass each other is a passage to them too, while a large one needs it. */
function passagesOf(states: readonly Underway[]): Passage[] {
  const own = states.map((state) => ({ state, pinches: pinchesOf(state, radiusOf(state)) }));
  const isPinched = ({ pinches }: Passage): boolean => pinches.length > 0;
  const smallest = states.reduce((least, state) => Math.min(least, radiusOf(state)), Infinity);
  const large = own.filter((passage) => isPinched(passage) && radiusOf(passage.state) > smallest);
  if (large.length === 0) return own.filter(isPinched);
  const tree = reserveAll(large);
  return own
    .map((passage) => {
      const { state } = passage;
      const widest = tree.search(boxAhead(state)).reduce((most, { radius }) => Math.max(most, radius), 0);
      return widest > radiusOf(state) ? { state, pinches: pinchesOf(state, widest) } : passage;
    })
    .filter(isPinched);
}

/** Where it could not pass one of radius `other`. None unless its first member is near such a point that its last has still to leave. */
function pinchesOf(state: Underway, other: number): Pinch[] {
  const { corridor, layout } = state.plan;
  const { room, step, x, y, wayX, wayY } = corridor;
  const radius = radiusOf(state);
  const isPinched = (at: number): boolean => room[at] < roomToPass(radius, other);
  const last = sampleAt(corridor, state.front + APPROACH * other);
  let first = sampleAt(corridor, rearOf(state));
  while (first <= last && !isPinched(first)) first++;
  if (first > last) return [];

  const needed = layout.right.length * square(layout.spacing) + HOLD_BACK * TWO_ABREAST * square(other);
  const reach = (SAME_FILE * radius) / 2;
  const samples: number[] = [];
  for (const way of [-1, 1])
    for (let at = way < 0 ? first - 1 : first, spare = 0; at in room && spare < needed; at += way) {
      spare = isPinched(at) ? 0 : spare + (room[at] - 2 * other) * step;
      if (isPinched(at)) samples.push(at);
    }
  return samples.map((at) => ({
    minX: x[at] - reach,
    minY: y[at] - reach,
    maxX: x[at] + reach,
    maxY: y[at] + reach,
    x: x[at],
    y: y[at],
    state,
    along: at * step,
    wayX: wayX[at],
    wayY: wayY[at],
    room: room[at],
    radius,
  }));
}

/** The box round the cohort and the part of its corridor that it looks along. */
function boxAhead(state: Underway): Box {
  const { corridor } = state.plan;
  const last = sampleAt(corridor, state.front + APPROACH * radiusOf(state));
  const points: Vec2[] = [];
  for (let at = sampleAt(corridor, rearOf(state)); at <= last; at++)
    points.push({ x: corridor.x[at], y: corridor.y[at] });
  return boxAround(points, radiusOf(state));
}

function reserveAll(passages: readonly Passage[]): BoxTree<Pinch> {
  const tree = new BoxTree<Pinch>();
  for (const passage of passages) reserve(tree, passage);
  return tree;
}

/** Adds what the cohort has still to pass. One pinch serves for all who go the same way, so that a stream costs no more than its length. */
function reserve(tree: BoxTree<Pinch>, { state, pinches }: Passage): void {
  for (const own of pinches) {
    const isAlike = (other: Pinch): boolean =>
      other.state !== state &&
      agreement(own, other) > ALIKE &&
      distance(own, other) < own.radius &&
      other.radius >= own.radius;
    if (own.along >= rearOf(state) && !tree.search(own).some(isAlike)) tree.insert(own);
  }
}

/** From the first to the last point at which others come the other way, and the largest radius of either side. None once it is past them all. */
function opposedPart(
  field: Field,
  tree: BoxTree<Pinch>,
  { state, pinches }: Passage,
): { from: number; to: number; radius: number } | undefined {
  const { navMesh } = groundOf(field, state.plan.leader);
  const part = { from: Infinity, to: -Infinity, radius: radiusOf(state) };
  for (const own of pinches) {
    if (own.along > part.from && own.along < part.to) continue;
    const isOpposed = (other: Pinch): boolean =>
      other.state !== state &&
      agreement(own, other) < AGAINST &&
      Math.max(own.room, other.room) < roomToPass(own.radius, other.radius) &&
      navMesh.lineOfSight(own, other, Math.min(own.radius, other.radius));
    const near = tree.search(own);
    const rival = near.find(isOpposed);
    if (!rival) continue;
    if (near.filter(hidesMembers).some(isOpposed))
      part.to = pinches.reduce((last, { along }) => Math.max(last, along), 0);
    part.from = Math.min(part.from, own.along);
    part.to = Math.max(part.to, own.along);
    part.radius = Math.max(part.radius, rival.radius);
  }
  return part.to >= rearOf(state) ? part : undefined;
}

/** Its corridor starts in the passage, so it knows no way to back out. */
function isShutIn({ pinches }: Passage): boolean {
  return pinches.some(({ along }) => along === 0);
}

/** Members who are behind the start of their corridor may be anywhere in the rest of the passage. */
function hidesMembers({ along, state, radius }: Pinch): boolean {
  return along === 0 && state.rear < -radius;
}

function roomToPass(radius: number, other: number): number {
  return (TWO_ABREAST * (radius + other)) / 2;
}

function radiusOf({ plan }: Underway): number {
  return plan.layout.largestRadius;
}

function rearOf(state: Underway): number {
  return state.rear - 2 * radiusOf(state);
}

function agreement(a: Pinch, b: Pinch): number {
  return a.wayX * b.wayX + a.wayY * b.wayY;
}
