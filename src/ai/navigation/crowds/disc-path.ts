import FlatQueue from 'flatqueue';
import { clamp, hypot, lerp } from '../../../math/scalar.ts';
import { between, distance, Scratch, type Vec2 } from '../../../math/vector.ts';
import { nextEdge } from '../../../world/terrain/triangulate.ts';
import { EdgeState, type DiscMesh, NO_DISC, type FreeRegion } from './disc-mesh.ts';

/** In radii: the berth that a lone walker gives to what it goes round, beyond touching. */
const BERTH = 0.3;
/** How fast the berth may change along the way. */
const TAPER = 0.5;
/** A gap beside a disc that is under this many times its radius and the walker's is a chink in a crowd. */
const CHINK = 4;
/** Square radii, between the centres of what bounds it. A smaller region is a hole in a crowd. */
const POCKET_AREA = 80;

type Portal = readonly [left: Vec2, right: Vec2];

/** A* over the triangles, pulled taut. Both ends must be in one region. `swing` is how wide to take corners. */
export function pathAmongDiscs(mesh: DiscMesh, from: Vec2, to: Vec2, swing: number): Vec2[] {
  const edges = searchEdges(mesh, from, to);
  const [left, right] = [1, -1].map((side) =>
    cropSide(mesh, edges, side * mesh.winding > 0, from, to, swing),
  );
  return pullTaut(from, [...edges.map((_, at): Portal => [left[at], right[at]]), [to, to]]);
}

/** The place in the region that is nearest to a goal outside it. Of those that are `nearEnough`, the walk counts too. */
export function nearestIn(
  mesh: DiscMesh,
  region: FreeRegion,
  goal: Vec2,
  from: Vec2,
  nearEnough: number,
): Vec2 {
  let [nearest, easiest]: [Vec2, Vec2 | undefined] = [from, undefined];
  let [least, leastCost] = [distance(from, goal), Infinity];
  forEachOpening(mesh, goal, (point, edge) => {
    if (mesh.regions[(edge / 3) | 0] !== region) return;
    const short = distance(point, goal);
    const cost = short + distance(point, from) / 2;
    if (short < least) [nearest, least] = [{ x: point.x, y: point.y }, short];
    if (short <= nearEnough && cost < leastCost) [easiest, leastCost] = [{ x: point.x, y: point.y }, cost];
  });
  return easiest ?? nearest;
}

/** Whether the point is on open ground, and not in one of the chinks of a crowd. */
export function isRoomyAt(mesh: DiscMesh, point: Vec2): boolean {
  const first = 3 * mesh.locate(point);
  return [first, first + 1, first + 2].some((edge) => isRoomy(mesh, edge));
}

/** The nearest such ground to the goal, whether or not it can be reached. The insides of walls are meshed too. */
export function nearestRoom(mesh: DiscMesh, goal: Vec2, isOpen: (point: Vec2) => boolean): Vec2 | undefined {
  let best: Vec2 | undefined;
  let least = Infinity;
  forEachOpening(mesh, goal, (point, edge) => {
    if (distance(point, goal) < least && isRoomy(mesh, edge) && isOpen(point))
      [best, least] = [{ x: point.x, y: point.y }, distance(point, goal)];
  });
  return best;
}

function isRoomy(mesh: DiscMesh, edge: number): boolean {
  const { radius, radii, triangles } = mesh;
  const { isEnclosed, area } = mesh.regions[(edge / 3) | 0];
  const largest = Math.max(radii[triangles[edge]], radii[triangles[nextEdge(edge)]]);
  const isWide =
    largest === 0 ? mesh.edgeStates[edge] !== EdgeState.Shut : mesh.gapOf(edge) > CHINK * (radius + largest);
  return isWide && (!isEnclosed || area > POCKET_AREA * radius * radius);
}

/** The discs that bound the region. */
export function discsRound(mesh: DiscMesh, region: FreeRegion): number[] {
  const found = new Set<number>();
  for (let edge = 0; edge < mesh.triangles.length; edge++)
    if (mesh.edgeStates[edge] === EdgeState.Shut && mesh.regions[(edge / 3) | 0] === region)
      found.add(mesh.discOf[mesh.triangles[edge]]).add(mesh.discOf[mesh.triangles[nextEdge(edge)]]);
  found.delete(NO_DISC);
  return [...found];
}

/** Visits the point of each open edge that is nearest to the goal. The next visit writes over it. */
function forEachOpening(mesh: DiscMesh, goal: Vec2, visit: (point: Vec2, edge: number) => void): void {
  const { coords, radii, triangles, halfedges } = mesh;
  const point = new Scratch();
  for (let edge = 0; edge < triangles.length; edge++) {
    if (mesh.edgeStates[edge] !== EdgeState.Open || halfedges[edge] < edge) continue;
    const a = triangles[edge];
    const b = triangles[nextEdge(edge)];
    const dx = coords[2 * b] - coords[2 * a];
    const dy = coords[2 * b + 1] - coords[2 * a + 1];
    const length = hypot(dx, dy);
    const wanted = ((goal.x - coords[2 * a]) * dx + (goal.y - coords[2 * a + 1]) * dy) / length;
    const keep = Math.min(mesh.gapOf(edge) / 2, (1 + BERTH) * mesh.radius);
    const share = clamp(wanted, radii[a] + keep, length - radii[b] - keep) / length;
    point.x = coords[2 * a] + dx * share;
    point.y = coords[2 * a + 1] + dy * share;
    visit(point, edge);
  }
}

/** For one end of each edge, the point that the walker keeps to. The berth changes gradually, or the path would zigzag. */
function cropSide(
  mesh: DiscMesh,
  edges: readonly number[],
  isFirst: boolean,
  from: Vec2,
  to: Vec2,
  swing: number,
): Vec2[] {
  const { triangles, radius } = mesh;
  const points = edges.map((edge) => triangles[isFirst ? edge : nextEdge(edge)]);
  const corners = points.map((point) => mesh.pointAt(point));
  const spare = edges.map((edge) => Math.max(0, mesh.gapOf(edge) / 2 - radius));
  const swings = corners.map((corner, at) =>
    Math.min(swing, spare[at], TAPER * distance(corner, from), TAPER * distance(corner, to)),
  );
  for (const step of [1, -1])
    for (let at = step > 0 ? 1 : edges.length - 2; at >= 0 && at < edges.length; at += step)
      swings[at] = Math.min(
        swings[at],
        swings[at - step] + TAPER * distance(corners[at], corners[at - step]),
      );
  return edges.map((edge, at) => {
    const other = mesh.pointAt(triangles[isFirst ? nextEdge(edge) : edge]);
    const keep = mesh.radii[points[at]] + radius + Math.max(swings[at], Math.min(spare[at], BERTH * radius));
    return between(corners[at], other, keep / distance(corners[at], other));
  });
}

/** The edges to cross, in order. Each is crossed where the straight line to the goal would cross it. */
function searchEdges(mesh: DiscMesh, from: Vec2, to: Vec2): number[] {
  const { coords, triangles, halfedges } = mesh;
  const first = mesh.locate(from);
  const last = mesh.locate(to, first);
  const visits = new Map([[first, { edge: -1, cost: 0, x: from.x, y: from.y, isClosed: false }]]);
  const open = new FlatQueue<number>();
  for (
    let triangle: number | undefined = first;
    triangle !== undefined && triangle !== last;
    triangle = open.pop()
  ) {
    const here = visits.get(triangle)!;
    if (here.isClosed) continue;
    here.isClosed = true;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const next = (halfedges[edge] / 3) | 0;
      const known = visits.get(next);
      if (known?.isClosed || mesh.edgeStates[edge] !== EdgeState.Open) continue;
      const a = 2 * triangles[edge];
      const b = 2 * triangles[nextEdge(edge)];
      const dx = coords[b] - coords[a];
      const dy = coords[b + 1] - coords[a + 1];
      const length = hypot(dx, dy);
      const hereAlong = ((here.x - coords[a]) * dx + (here.y - coords[a + 1]) * dy) / length;
      const goalAlong = ((to.x - coords[a]) * dx + (to.y - coords[a + 1]) * dy) / length;
      const hereOff = Math.abs((here.x - coords[a]) * dy - (here.y - coords[a + 1]) * dx);
      const goalOff = Math.abs((to.x - coords[a]) * dy - (to.y - coords[a + 1]) * dx);
      const share = hereOff / (hereOff + goalOff || 1);
      const crossing = clamp(lerp(hereAlong, goalAlong, share), mesh.radius, length - mesh.radius);
      const x = coords[a] + (dx * crossing) / length;
      const y = coords[a + 1] + (dy * crossing) / length;
      const cost = here.cost + hypot(x - here.x, y - here.y);
      const estimate = cost + hypot(to.x - x, to.y - y);
      if (known && known.cost + distance(known, to) <= estimate) continue;
      visits.set(next, { edge, cost, x, y, isClosed: false });
      open.push(next, estimate);
    }
  }
  const edges: number[] = [];
  for (let { edge } = visits.get(last)!; edge >= 0; { edge } = visits.get((edge / 3) | 0)!) edges.push(edge);
  return edges.reverse();
}

/** The funnel algorithm. */
function pullTaut(from: Vec2, portals: readonly Portal[]): Vec2[] {
  const points = [from];
  let apex = from;
  const turn = (a: Vec2, b: Vec2): number =>
    (a.x - apex.x) * (b.y - apex.y) - (a.y - apex.y) * (b.x - apex.x);
  for (let start = 0; start < portals.length;) {
    const tightest = [start, start];
    let bend: [portal: number, side: number] = [portals.length - 1, 0];
    search: for (let at = start + 1; at < portals.length; at++) {
      for (let side = 0; side < 2; side++) {
        const inward = side === 0 ? 1 : -1;
        if (inward * turn(portals[tightest[side]][side], portals[at][side]) < 0) continue;
        if (inward * turn(portals[tightest[1 - side]][1 - side], portals[at][side]) > 0) {
          bend = [tightest[1 - side], 1 - side];
          break search;
        }
        tightest[side] = at;
      }
    }
    apex = portals[bend[0]][bend[1]];
    points.push(apex);
    start = bend[0] + 1;
  }
  return points;
}
