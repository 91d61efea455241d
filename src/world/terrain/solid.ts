import { hypot } from '../../math/scalar.ts';
import type { Segment } from '../../math/segment.ts';
import { between, type Box, boxAround, type Vec2 } from '../../math/vector.ts';
import { fill, isOutside } from './clip.ts';
import { edgesOfRing, refuseTangle } from './edge-repair.ts';
import type { Lattice } from './lattice.ts';
import { type Area, cornersOf, growBox } from './shape.ts';

/** How many lattice steps a slanted obstacle grows, so that rounding opens no crack beside its neighbours. */
const SEAL = 2;

/** Cuts away what lies outside the box, and keeps the winding number of all that lies inside. */
function crop(polygon: readonly Vec2[], { minX, minY, maxX, maxY }: Box): readonly Vec2[] {
  const depths: ((point: Vec2) => number)[] = [
    ({ x }) => x - minX,
    ({ y }) => y - minY,
    ({ x }) => maxX - x,
    ({ y }) => maxY - y,
  ];
  return depths.reduce(
    (ring, depthOf) =>
      ring.flatMap((point, index) => {
        const next = ring[(index + 1) % ring.length];
        const [here, there] = [depthOf(point), depthOf(next)];
        const kept = here >= 0 ? [point] : [];
        return here >= 0 === there >= 0 ? kept : [...kept, between(point, next, here / (here - there))];
      }),
    polygon,
  );
}

function seal(ring: readonly Vec2[]): Vec2[] {
  const normals = edgesOfRing(ring).map(({ ax, ay, bx, by }) => {
    const length = hypot(bx - ax, by - ay) || 1;
    return { x: (by - ay) / length, y: (ax - bx) / length };
  });
  return ring.flatMap(({ x, y }, index) => {
    const before = normals.at(index - 1)!;
    const after = normals[index];
    const moved = (dx: number, dy: number): Vec2 => ({
      x: Math.round(x + SEAL * dx),
      y: Math.round(y + SEAL * dy),
    });
    const mitre = 1 + before.x * after.x + before.y * after.y;
    if (mitre > 0.25) return [moved((before.x + after.x) / mitre, (before.y + after.y) / mitre)];
    // A needle gets a square tip, or rounding could shave a long stretch off it.
    return [moved(before.x - before.y, before.y + before.x), moved(after.x + after.y, after.y - after.x)];
  });
}

const isUpright = (ring: readonly Vec2[]): boolean =>
  edgesOfRing(ring).every(({ ax, ay, bx, by }) => ax === bx || ay === by);

function isRectangle({ polygon }: Area): boolean {
  const [a, b, c, d] = polygon;
  return (
    polygon.length === 4 && isUpright(polygon) && a.x !== c.x && a.y !== c.y && b.x !== d.x && b.y !== d.y
  );
}

/** An obstacle as lattice rings that wind positively round it, so that overlaps add up and never cancel. */
export function solidRings(area: Area, lattice: Lattice): Vec2[][] {
  const reach = growBox(lattice.bounds, 1024 * lattice.step);
  const ring = crop(area.polygon, reach).map((point) => lattice.snap(point));
  if (ring.length === 0) return [];
  if (isRectangle(area)) {
    // A wall thinner than a step is a wall still.
    const { minX, minY, maxX, maxY } = boxAround(ring);
    return [cornersOf({ minX, minY, maxX: Math.max(maxX, minX + 1), maxY: Math.max(maxY, minY + 1) })];
  }
  refuseTangle(edgesOfRing(ring));
  const rings = fill(ring);
  const solid = isUpright(ring) ? rings : rings.map(seal);
  return solid.concat(flattenedEdges(ring, rings).map(stripAlong));
}

/** The edges of parts of a ring that are too thin to have any area on the lattice. */
function flattenedEdges(ring: readonly Vec2[], filled: Vec2[][]): Segment[] {
  const kept = new Set(filled.flat().map(({ x, y }) => `${x},${y}`));
  const isLost = (x: number, y: number): boolean =>
    !kept.has(`${x},${y}`) && filled.every((part) => isOutside({ x, y }, part));
  return edgesOfRing(ring).filter(
    ({ ax, ay, bx, by }) => (ax !== bx || ay !== by) && (isLost(ax, ay) || isLost(bx, by)),
  );
}

function stripAlong({ ax, ay, bx, by }: Segment): Vec2[] {
  const scale = SEAL / hypot(bx - ax, by - ay);
  const dx = Math.round((bx - ax) * scale);
  const dy = Math.round((by - ay) * scale);
  return [
    { x: ax - dx + dy, y: ay - dy - dx },
    { x: bx + dx + dy, y: by + dy - dx },
    { x: bx + dx - dy, y: by + dy + dx },
    { x: ax - dx - dy, y: ay - dy + dx },
  ];
}
