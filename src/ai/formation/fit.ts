import { cos, sin } from '../../math/trig.ts';
import { boxAround, distance, type Vec2 } from '../../math/vector.ts';
import { Occupancy } from '../../world/crowd/occupancy.ts';
import { WALL_CLEARANCE } from '../../world/unit-columns.ts';
import type { NavMesh } from '../navigation/nav-mesh.ts';
import type { Field } from './field.ts';
import { openSpots } from './free-spots.ts';
import type { Layout } from './layout.ts';
import { type Site, spotOf } from './site.ts';
import type { Band } from './shapes/shape.ts';

/** A place behind a wall is given up when the walk to it is this much longer than the straight line. */
const LONGEST_DETOUR = 1.15;
/** About this many places of a band are checked by a search, even if each is in sight of the one before. */
const SEARCHES = 40;

/**
 * Where each place of the layout really is, once it stands at the site. Those that fall in a wall, beyond
 * one, or on another unit move to the nearest open ground. `isMember` tells whose ground is free to take.
 */
export function fitToGround(
  field: Field,
  layout: Layout,
  { centre, entry, heading }: Site,
  isMember: (row: number) => boolean,
): Vec2[] {
  const way = { x: cos(heading), y: sin(heading) };
  const spots = Array.from(layout.right, (_, place) => spotOf(layout, place, centre, way));
  const taken = groundTaken(field, layout, centre, isMember);
  const hasWalls =
    field.ground.terrain.wallsNear(boxAround([centre, ...spots], layout.largestRadius)).length > 0;

  const misfits = layout.bands.map((band) => {
    const isOpen = hasWalls ? reachabilityTest(field.ground.navMesh, centre, entry, band) : undefined;
    return layout.placesOfBand[band.id].filter((place) => {
      const { x, y } = spots[place];
      if (isOpen?.(spots[place]) === false || !taken.isFree(x, y, band.radius)) return true;
      taken.add(x, y, band.radius);
      return false;
    });
  });

  for (const band of layout.bands) {
    const homeless = misfits[band.id];
    if (homeless.length === 0) continue;
    const lost = new Set(homeless);
    const kept = layout.placesOfBand[band.id]
      .filter((place) => !lost.has(place))
      .map((place) => spots[place]);
    // A lattice through one of the places that were kept carries their ranks on.
    const origin = kept.reduce(
      (best, spot) => (distance(spot, centre) < distance(best, centre) ? spot : best),
      kept[0] ?? entry,
    );
    const found = spareSpots(field.ground.navMesh, taken, origin, way, band, homeless.length);
    homeless.forEach((place, at) => (spots[place] = found[at] ?? origin));
  }
  return spots;
}

function groundTaken(
  field: Field,
  layout: Layout,
  centre: Vec2,
  isMember: (row: number) => boolean,
): Occupancy {
  const { units, members } = field;
  const taken = new Occupancy(2 * layout.spacing);
  const reach =
    layout.extent + (4 + 2 * Math.sqrt(layout.right.length)) * layout.spacing + 3 * layout.slowestSpeed;
  const claim = (row: number): void => taken.add(members.homeX[row], members.homeY[row], units.radius[row]);
  const passing = new Set<number>();
  field.neighbours.forEachIn(boxAround([centre], reach), (row) => {
    if (isMember(row)) return;
    if (units.idle[row]) claim(row);
    else passing.add(units.group[row]);
  });
  // Places that groups nearby are walking into are taken too.
  for (const id of passing) {
    const { stage, needsRefit, members: rows } = field.groups.get(id)!;
    if (stage !== 'settling' || needsRefit) continue;
    for (const row of rows) if (!units.idle[row] && !isMember(row)) claim(row);
  }
  return taken;
}

/** Places come in order along their ranks, so a look at the one before settles most without a search. */
function reachabilityTest(
  navMesh: NavMesh,
  centre: Vec2,
  entry: Vec2,
  { radius, spacing, count }: Band,
): (spot: Vec2) => boolean {
  const width = 2 * radius * WALL_CLEARANCE;
  const stride = Math.ceil(count / SEARCHES);
  let tested = 0;
  const allowance = 2 * spacing + 4 * distance(centre, entry);
  let last = entry;
  let lastVerdict = true;
  return (spot) => {
    if (navMesh.clearance(spot, radius) < radius * WALL_CLEARANCE) return false;
    if (
      ++tested % stride === 0 ||
      distance(last, spot) > 2 * spacing ||
      !navMesh.lineOfSight(last, spot, width)
    ) {
      const path = navMesh.findPath(entry, spot, { width });
      lastVerdict =
        path.status !== 'cutOff' && path.length <= LONGEST_DETOUR * distance(centre, spot) + allowance;
    }
    last = spot;
    return lastVerdict;
  };
}

/** Where the ground is too small for the usual spacing, the rest close up shoulder to shoulder. */
function spareSpots(
  navMesh: NavMesh,
  taken: Occupancy,
  origin: Vec2,
  way: Vec2,
  band: Band,
  count: number,
): Vec2[] {
  const found: Vec2[] = [];
  for (const [pitch, claim] of [
    [band.spacing, band.spacing * 0.85 - band.radius],
    [band.radius / 2, band.radius],
  ]) {
    for (const spot of openSpots(navMesh, origin, way, pitch, band.radius)) {
      if (!taken.isFree(spot.x, spot.y, Math.max(claim, band.radius))) continue;
      taken.add(spot.x, spot.y, band.radius);
      if (found.push(spot) === count) return found;
    }
  }
  return found;
}
