import { square } from '../../../math/scalar.ts';
import { distance } from '../../../math/vector.ts';
import type { NavMesh } from '../../navigation/nav-mesh.ts';
import { type Field, positionOf } from '../field.ts';
import { CLUSTER_SPACING } from '../tuning.ts';
import type { FreeGround } from './free-ground.ts';
import { beginSpotSearch, nextSpot } from './free-spots.ts';
import type { Fit, Packing } from './progress.ts';
import { moveSpot } from './site.ts';

/** Lattice points to look at for each member, at most. */
const MOST_POINTS = 400;

/**
 * Where there is no room for the shape, units of different sizes cannot pass each other or trade places. So they
 * are packed round the entry in the order that they come, from the far side back.
 */
export function beginPacking(navMesh: NavMesh, { plan: { corridor }, site, entry, misfits }: Fit): Packing {
  const { bands } = site.layout;
  const pitch = Math.min(...bands.map(({ radius }) => radius));
  const way = { x: corridor.wayX.at(-1)!, y: corridor.wayY.at(-1)! };
  return {
    search: beginSpotSearch(navMesh, entry, way, pitch, pitch),
    area: bands.reduce(
      (sum, { id, radius }) => sum + misfits[id].length * square(CLUSTER_SPACING * radius),
      0,
    ),
    tries: MOST_POINTS * misfits.flat().length,
    points: [],
    comers: undefined,
  };
}

/** Gathers one point, or tries one for the next to come. Any who are left over at the end stay misfits. */
export function packNext(field: Field, navMesh: NavMesh, ground: FreeGround, fit: Fit): void {
  const { comers, points } = fit.packing!;
  if (!comers) return gatherPoint(field, navMesh, ground, fit);
  if (comers.length === 0 || points.length === 0) return void (fit.packing = undefined);
  const { id, radius } = fit.site.layout.bands[comers.at(-1)!];
  if (fit.misfits[id].length === 0) return void comers.pop();
  const point = points.pop()!;
  if (!ground.isFree(point, (CLUSTER_SPACING - 1) * radius)) return;
  ground.work++;
  if (navMesh.clearance(point, radius) < radius * 0.999) return;
  const place = fit.misfits[id].shift()!;
  comers.pop();
  moveSpot(fit.site, place, point);
  ground.take(point, radius);
  fit.standing.push(place);
}

function gatherPoint(field: Field, navMesh: NavMesh, ground: FreeGround, fit: Fit): void {
  const packing = fit.packing!;
  const { search, points } = packing;
  const { way, pitch, work } = search;
  const point = packing.area >= 0 && packing.tries-- >= 0 ? nextSpot(navMesh, search) : undefined;
  ground.work += search.work - work;
  if (point) {
    if (!ground.isFree(point, pitch)) return;
    points.push(point);
    packing.area -= square(pitch);
    return;
  }
  points.sort((a, b) => (b.x - a.x) * way.x + (b.y - a.y) * way.y).reverse();
  const own = new Set(fit.own);
  packing.comers = fit.site.layout.rowsOfBand
    .flatMap((band, id) =>
      band
        .filter((row) => own.has(row))
        .map((row) => ({ id, left: distance(positionOf(field, row), fit.entry) })),
    )
    .sort((a, b) => a.left - b.left)
    .map(({ id }) => id)
    .reverse();
  ground.work += points.length / 4 + own.size;
}
