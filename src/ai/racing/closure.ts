import { distanceToSegment, type Segment } from '../../math/segment.ts';
import type { Car } from '../../vehicles/car.ts';
import { around } from '../../world/track/gates.ts';
import type { Track } from '../../world/track/track.ts';

/** The two barriers of a stretch of road. */
export interface Edges {
  left: Segment[];
  right: Segment[];
}

export function edgesAround({ place }: Readonly<Car>, track: Track, behind: number, ahead: number): Edges {
  const edges: Edges = { left: [], right: [] };
  const first = track.cellAt(place.distance - behind);
  for (
    let cell = first, covered = -track.gates[first].length;
    covered < behind + ahead && cell < first + track.gates.length;
    cell++
  ) {
    const gate = around(track.gates, cell);
    edges.left.push(gate.leftEdge);
    edges.right.push(gate.rightEdge);
    covered += gate.length;
  }
  return edges;
}

/** Whether those of the outlines that are between a car's nose and `distance` ahead leave it no way through. */
export function isShutAhead(
  car: Readonly<Car>,
  track: Track,
  outlines: readonly Segment[],
  distance: number,
): boolean {
  const { length, width } = car.spec;
  const ahead = outlines.filter(({ ax, ay, bx, by }) => {
    const place = track.follow({ ...car.place }, (ax + bx) / 2, (ay + by) / 2);
    const along = track.ahead(car.place.distance, place.distance);
    return along > length / 2 && along < distance;
  });
  if (ahead.length === 0) return false;
  const { left, right } = edgesAround(car, track, 2 * length, distance + 2 * length);
  return isShut(left, right, ahead, width);
}

/** Whether a chain of segments, with no gap as wide as `width`, runs from one barrier to the other. */
function isShut(
  left: readonly Segment[],
  right: readonly Segment[],
  between: readonly Segment[],
  width: number,
): boolean {
  const isNear = (a: Segment, b: Segment): boolean =>
    Math.abs(a.ax + a.bx - b.ax - b.bx) < Math.abs(a.ax - a.bx) + Math.abs(b.ax - b.bx) + 2 * width &&
    Math.abs(a.ay + a.by - b.ay - b.by) < Math.abs(a.ay - a.by) + Math.abs(b.ay - b.by) + 2 * width &&
    Math.min(
      distanceToSegment(a, b.ax, b.ay),
      distanceToSegment(a, b.bx, b.by),
      distanceToSegment(b, a.ax, a.ay),
      distanceToSegment(b, a.bx, a.by),
    ) < width;
  const joined = between.filter((segment) => left.some((edge) => isNear(segment, edge)));
  let rest = between.filter((segment) => !joined.includes(segment));
  for (const segment of joined) {
    if (right.some((edge) => isNear(segment, edge))) return true;
    rest = rest.filter((other) => !(isNear(segment, other) && joined.push(other)));
  }
  return false;
}
