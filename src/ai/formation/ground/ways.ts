import { nearestShare } from '../../../math/segment.ts';
import { between, type Box, distance, type Vec2 } from '../../../math/vector.ts';
import { growBox } from '../../../world/terrain/shape.ts';
import type { FreeRegion } from '../../navigation/crowds/disc-mesh.ts';
import {
  discsRound,
  isRoomyAt,
  nearestIn,
  nearestRoom,
  pathAmongDiscs,
} from '../../navigation/crowds/disc-path.ts';
import { marginsOf } from '../../navigation/nav-mesh.ts';
import type { Path, PathOptions } from '../../navigation/path.ts';
import { type Field, groundOf, positionOf, type UnitGround } from '../field.ts';
import type { Way } from '../plan/plan.ts';
import { BESIDE, PRESSED_WIDTH, SHUT_IN_AREA } from '../tuning.ts';
import { firmInWay, hasFirmUnits, isClear, standsAlone } from './firm-units.ts';
import { stepOutOfPinch } from './pinch.ts';
import { isShortCut } from './surfaces.ts';
import { type Window, windowAround } from './windows.ts';

/** Radii. Firm units this near to each other along a path are taken as one crowd, and a window keeps as much spare. */
const CROWD_GAP = 8;

/** Where a path runs into a crowd: in the piece that ends at `index`, from `first` until `last`. */
interface Hit {
  index: number;
  first: Vec2;
  last: Vec2;
  rows: number[];
}

/**
 * Finds the way on foot, then mends it wherever it runs into units that stand firm against `row`. With a
 * `preferredWidth` it is a formation's way, which leaves lone units to be passed on both sides.
 */
export function findWay(
  field: Field,
  row: number,
  from: Vec2,
  to: Vec2,
  options: PathOptions & { width: number },
): Way {
  const ground = groundOf(field, row);
  const path = ground.navMesh.onFoot.findPath(from, to, options);
  return mendWay(field, row, path, endAmongWalls(ground, path, to, options.width), options);
}

/** The second half of `findWay`, for a path that takes no link. */
export function mendWay(
  field: Field,
  row: number,
  path: Path,
  end: Way['end'],
  options: PathOptions & { width: number },
): Way {
  const way: Way = { end, firm: [], isShutIn: false, ...path };
  const radius = options.width / 2;
  const { preferredWidth = 0, straddle = 0 } = options;
  const counts = (firm: number): boolean => preferredWidth === 0 || !standsAlone(field, firm, row, radius);
  for (let hit = firstHit(field, row, way.points, 1, radius, counts); hit;) {
    way.firm.push(...hit.rows);
    const next = goRound(field, row, way, hit, radius, preferredWidth / 2);
    hit = firstHit(field, row, way.points, next, radius, counts);
  }
  if (way.points === path.points) return way;
  way.length = way.points.reduce((sum, point, at) => sum + distance(way.points[at - 1] ?? point, point), 0);
  return preferredWidth > 0
    ? { ...way, ...marginsOf(groundOf(field, row).navMesh, way.points, preferredWidth, straddle) }
    : way;
}

export function endAmongWalls(
  ground: UnitGround,
  { status, points }: Path,
  goal: Vec2,
  width: number,
): Way['end'] {
  if (status === 'noRoom') return 'cutOff';
  if (status === 'found' || status === 'startInWall' || status === 'startOffMap') return 'goal';
  const short = distance(points.at(-1)!, goal);
  // Open ground that is only too tight for this unit, as down an alley, is out of its reach and not covered.
  if (ground.terrain.isOpen(goal.x, goal.y))
    return status !== 'cutOff' && short <= 2 * BESIDE * width ? 'beside' : 'cutOff';
  const depth = distance(ground.navMesh.nearestPoint(goal, { width })!, goal);
  return short <= besideOf(depth, width / 2) ? 'beside' : 'cutOff';
}

/** How near is beside a goal that is this far from open ground. */
function besideOf(depth: number, radius: number): number {
  return 2 * depth + BESIDE * radius;
}

function firstHit(
  field: Field,
  row: number,
  points: readonly Vec2[],
  start: number,
  radius: number,
  counts: (firm: number) => boolean,
): Hit | undefined {
  if (!hasFirmUnits(field, row)) return undefined;
  for (let index = start; index < points.length; index++) {
    const a = points[index - 1];
    const b = points[index];
    const inWay = firmInWay(field, row, a, b, radius);
    if (inWay.length === 0) continue;
    const line = { ax: a.x, ay: a.y, bx: b.x, by: b.y };
    const met = inWay
      .map((firm) => ({ firm, share: nearestShare(line, field.units.x[firm], field.units.y[firm]) }))
      .sort((p, q) => p.share - q.share || p.firm - q.firm);
    const first = met.findIndex(({ firm }) => counts(firm));
    if (first < 0) continue;
    let last = first;
    while (
      last + 1 < met.length &&
      (met[last + 1].share - met[last].share) * distance(a, b) < CROWD_GAP * radius
    )
      last++;
    const rows = met.slice(first, last + 1).map(({ firm }) => firm);
    return { index, first: between(a, b, met[first].share), last: between(a, b, met[last].share), rows };
  }
  return undefined;
}

/** Tries ever larger windows until one has a way round, or shows that there is none. Returns where to look on from. */
function goRound(field: Field, row: number, way: Way, hit: Hit, radius: number, swing: number): number {
  const middle = between(hit.first, hit.last, 0.5);
  const before = [hit.first, ...way.points.slice(0, hit.index).reverse()];
  const after = [hit.first, ...way.points.slice(hit.index)];
  const margin = CROWD_GAP * radius + 2 * field.units.radius[hit.rows[0]];
  for (let reach = distance(hit.first, middle) + margin + swing; ;) {
    const window = windowAround(field, row, radius, middle, reach);
    const { mesh } = window;
    way.work += window.work;
    reach = 1.5 * window.half;
    const inner = growBox(mesh.window, -margin / 2);
    const [head, tail] = [beyond(before, inner).reverse(), beyond(after, inner)];
    const freed = head.length === 1 ? stepOutOfPinch(field, row, mesh, head[0], tail[0]) : undefined;
    const entry = freed ?? head.pop()!;
    if (!freed && head.length > 0 && !isFree(field, row, entry, radius)) continue;
    const end = endIn(field, row, window, entry, tail[0], tail.length === 1);
    if (!end) continue;

    const round = pathAmongDiscs(mesh, entry, end.point, swing);
    const rest = end.is === 'goal' ? tail.slice(1) : [];
    if (end.is !== 'goal' && way.end !== 'cutOff') way.end = end.is;
    if (end.is === 'cutOff')
      way.firm = way.firm.concat(discsRound(mesh, end.sealed!).map((disc) => window.rows[disc]));
    way.isShutIn = end.sealed === mesh.regionAt(entry) && end.sealed.area < SHUT_IN_AREA * radius * radius;
    // The window's rim is no reason to turn.
    const mayCut = (from: Vec2, corner: Vec2, to: Vec2): boolean =>
      isShortCut(field, row, from, corner, to) && isClear(field, row, from, to, radius);
    while (head.length > 0 && round.length > 1 && mayCut(head.at(-1)!, round[0], round[1]))
      round[0] = head.pop()!;
    while (rest.length > 0 && round.length > 2 && mayCut(round.at(-2)!, round.at(-1)!, rest[0]))
      round[round.length - 1] = rest.shift()!;
    way.points = [...head, ...round, ...rest];
    return head.length + round.length;
  }
}

/** Where in the window the way from `entry` toward `exit` ends, unless a larger window might change that. */
function endIn(
  field: Field,
  row: number,
  { mesh }: Window,
  entry: Vec2,
  exit: Vec2,
  isGoal: boolean,
): { is: Way['end']; point: Vec2; sealed?: FreeRegion } | undefined {
  const region = mesh.regionAt(entry);
  const isOpen = isFree(field, row, exit, mesh.radius);
  const there = mesh.regionAt(exit);
  if (there === region && isOpen) return { is: 'goal', point: exit };
  if (!isGoal && !region.isEnclosed) return undefined;

  const isCovered = isGoal && !(isOpen && (!there.isEnclosed || isRoomyAt(mesh, exit)));
  const room = isCovered
    ? nearestRoom(mesh, exit, ({ x, y }) => groundOf(field, row).terrain.isOpen(x, y))
    : undefined;
  const beside = isCovered ? besideOf(distance(room ?? exit, exit), mesh.radius) : 0;
  const point = nearestIn(mesh, region, exit, entry, 0.85 * beside);
  if (distance(point, exit) <= beside) return { is: 'beside', point };
  const sealed = [region, mesh.regionAt(room ?? exit)].find(({ isEnclosed }) => isEnclosed);
  if (!sealed) return undefined;
  // All round a ring is about as near to its middle, and the far side is not worth the walk.
  const asNear = distance(point, exit) + mesh.radius;
  return { is: 'cutOff', point: nearestIn(mesh, region, exit, entry, asNear), sealed };
}

function isFree(field: Field, row: number, point: Vec2, radius: number): boolean {
  return firmInWay(field, row, point, point, radius).length === 0;
}

/** The polyline from where it first leaves the box, or its last point if it never does. */
function beyond(points: readonly Vec2[], { minX, minY, maxX, maxY }: Box): Vec2[] {
  for (let at = 1; at < points.length; at++) {
    const [a, b] = [points[at - 1], points[at]];
    const shareTo = (from: number, to: number, low: number, high: number): number =>
      to < low ? (low - from) / (to - from) : to > high ? (high - from) / (to - from) : 1;
    const share = Math.min(shareTo(a.x, b.x, minX, maxX), shareTo(a.y, b.y, minY, maxY));
    if (share < 1) return [between(a, b, Math.max(0, share)), ...points.slice(at)];
  }
  return [points.at(-1)!];
}

/** Whether the unit has a way to the point, as far as walls go. */
export function canReach(field: Field, row: number, point: Vec2): boolean {
  return groundOf(field, row).navMesh.onFoot.isReachable(
    positionOf(field, row),
    point,
    PRESSED_WIDTH * field.units.radius[row],
  );
}
