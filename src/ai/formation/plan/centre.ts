import { cos, sin, TAU } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import type { NavMesh } from '../../navigation/nav-mesh.ts';
import { FAR_SIDE, MOSTLY_FREE, PRESSED_WIDTH } from '../tuning.ts';
import { Station } from './corridor.ts';
import type { Layout } from './layout.ts';
import type { Plan } from './plan.ts';
import { placesAt, pointOf, type Site } from './site.ts';

const SAMPLES = 64;
const RAYS = 16;
/** Spacings. A ring of firm units may leave no room at any distance. */
const FURTHEST = 200;

const station = new Station();

/**
 * Where the shape is to be centred: on the goal if it can stand there, and otherwise on the nearest ground
 * that is clear of walls and of whatever `isFree` refuses.
 */
export function chooseCentre(
  navMesh: NavMesh,
  { layout, heading }: Pick<Site, 'layout' | 'heading'>,
  { route, corridor }: Plan,
  goal: Vec2,
  isFree: (spot: Vec2, radius: number) => boolean,
): Vec2 {
  const radius = layout.largestRadius;
  const entry = route.points.at(-1)!;
  if (distance(goal, entry) < radius / 100 && isFree(goal, radius)) return goal;

  const canStand = (spot: Vec2, room: number): boolean =>
    isFree(spot, room) && navMesh.isReachable(entry, spot, PRESSED_WIDTH * radius);
  const fits = (centre: Vec2): boolean =>
    mostlyStands(layout, centre, heading, (spot) => canStand(spot, radius));
  if (fits(goal)) return goal;

  const origin = navMesh.lineOfSight(goal, entry) ? goal : entry;
  if (isFree(origin, radius)) {
    // A shape that stops a little short of a wall keeps its form, and one pressed against it cannot.
    for (
      let back = 0;
      back <= Math.min(corridor.length, layout.halfDepth + layout.extent / 2);
      back += Math.max(layout.spacing, layout.extent / 8)
    ) {
      const { x, y } = station.moveTo(corridor, corridor.length - back);
      if (canStand({ x, y }, radius) && fits({ x, y })) return back === 0 ? entry : { x, y };
    }
    return entry;
  }
  const room = radius + Math.min(layout.halfDepth, layout.extent / 2);
  const [backX, backY] = [-corridor.wayX.at(-1)!, -corridor.wayY.at(-1)!];
  let best = entry;
  let least = distance(origin, entry) + FURTHEST * layout.spacing;
  // From the way it came outward, to the left and right in turn.
  for (let ray = 0; ray < RAYS; ray++) {
    const turn = ((ray & 1 ? TAU : -TAU) * Math.ceil(ray / 2)) / RAYS;
    const way = { x: backX * cos(turn) - backY * sin(turn), y: backY * cos(turn) + backX * sin(turn) };
    const weight = 1 + (FAR_SIDE * (1 - cos(turn))) / 2;
    for (let reach = radius, last = origin; reach * weight < least; reach += Math.max(radius, reach / 16)) {
      const spot = { x: origin.x + way.x * reach, y: origin.y + way.y * reach };
      if (navMesh.castRay(last, spot) < 1) break;
      if (canStand(spot, room)) [best, least] = [spot, reach * weight];
      last = spot;
    }
  }
  return best;
}

export function mostlyStands(
  layout: Layout,
  centre: Vec2,
  heading: number,
  canStand: (spot: Vec2) => boolean,
): boolean {
  const places = placesAt(layout, centre, heading);
  const count = Math.min(SAMPLES, places.xs.length);
  const samples = Array.from({ length: count }, (_, at) =>
    pointOf(places, Math.floor((at * places.xs.length) / count)),
  );
  return samples.filter(canStand).length >= MOSTLY_FREE * count;
}
