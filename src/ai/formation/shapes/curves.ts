import { lengthOf, spreadAlong } from '../../../math/polyline.ts';
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { Occupancy } from '../../../world/crowd/occupancy.ts';
import { line } from './ranks.ts';
import { type Band, type Place, splitBands, stacked } from './shape.ts';

const BEZIER_STEPS = 128;
/** However long a curve is drawn, its ranks are offset from no more points than this. */
const MOST_SPINE_POINTS = 4096;

export function bezierPoints(controls: readonly Vec2[]): Vec2[] {
  return Array.from({ length: BEZIER_STEPS + 1 }, (_, step) => {
    let points = controls;
    while (points.length > 1) {
      const level = points;
      points = level.slice(1).map((point, at) => between(level[at], point, step / BEZIER_STEPS));
    }
    return points[0];
  });
}

/** Unit normals on the side where further ranks stand: behind an open curve, outside a closed one. */
function rearNormals(spine: readonly Vec2[], closed: boolean): Vec2[] {
  const last = spine.length - 1;
  const normals = spine.map((_, at) => {
    const before = spine[at > 0 ? at - 1 : closed ? last - 1 : 0];
    const after = spine[at < last ? at + 1 : closed ? 1 : last];
    const length = distance(before, after);
    return length > 0
      ? { x: (after.y - before.y) / length, y: (before.x - after.x) / length }
      : { x: 0, y: -1 };
  });
  const agreement = normals.reduce(
    (sum, { x, y }, at) => sum + (closed ? x * spine[at].x + y * spine[at].y : -y),
    0,
  );
  return agreement >= 0 ? normals : normals.map(({ x, y }) => ({ x: -x, y: -y }));
}

/** Ranks along any polyline. Where it doubles back or its offset folds, the crowded places are left out. */
export function curve(bands: readonly Band[], points: readonly Vec2[], closed: boolean): Place[] {
  const outline = closed ? [...points, points[0]] : points;
  const spinePoints = Math.min(MOST_SPINE_POINTS, Math.ceil(lengthOf(outline) / bands[0].spacing) + 3);
  const spine = spreadAlong(outline, spinePoints);
  const normals = rearNormals(spine, closed);
  const taken = new Occupancy(2 * bands[0].spacing);
  const places: Place[] = [];
  let depth = -bands[0].spacing / 2;
  for (const band of bands) {
    for (let left = band.count; left > 0; depth += band.spacing) {
      const offset = depth + band.spacing / 2;
      const rank =
        offset === 0
          ? outline
          : spine.map(({ x, y }, at) => ({ x: x + normals[at].x * offset, y: y + normals[at].y * offset }));
      const placed = places.length;
      const holds = Math.floor(lengthOf(rank) / band.spacing + 1e-6) + (closed ? 0 : 1);
      const count = Math.max(1, Math.min(left, holds));
      let isFree = false;
      for (const { x, y } of spreadAlong(rank, closed ? count + 1 : count).slice(0, count)) {
        const joinsRank = isFree;
        isFree = taken.isFree(x, y, band.radius);
        if (!isFree) continue;
        taken.add(x, y, band.radius);
        places.push({ x, y, band, joinsRank });
        left--;
      }
      // A curve that doubles back on itself may have no free rank at any depth.
      if (places.length === placed) return stacked(places, line(splitBands(bands, placed)[1]));
    }
  }
  return places;
}
