// Who gets which spot.
import FlatQueue from 'flatqueue';
import { distance } from '../../../math/vector.ts';
import type { DiscTree } from '../../../world/crowd/disc-tree.ts';
import type { FreeRegion } from '../../navigation/crowds/disc-mesh.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import type { Spot } from './spots.ts';
import { LOYALTY } from './tuning.ts';

/** The nearest pair of a spot and a seeker first, and so on. Returns the spots by row. */
export function deal(
  field: Field,
  spots: readonly Spot[],
  holders: ReadonlyMap<Spot, number>,
  regions: ReadonlyMap<number, FreeRegion>,
  tree: DiscTree,
): Map<number, Spot> {
  const dealt = new Map<number, Spot>();
  const bids = new FlatQueue<[Spot, number]>();
  const reached = new Set(regions.values());
  const bid = (spot: Spot): void => {
    const isFree = (row: number): boolean => !dealt.has(row) && regions.get(row) === spot.region;
    const holder = holders.get(spot);
    const held = holder !== undefined && isFree(holder) ? bidOf(field, holder, spot) : Infinity;
    const rival = tree.nearest(spot.x, spot.y, held, isFree);
    const apart = rival < 0 ? Infinity : distance(spot, positionOf(field, rival));
    // Behind a wall, a rival is not as near as it seems. Whoever set off round it would lose the spot to the next.
    const isOutbid =
      apart < held &&
      (held === Infinity || groundOf(field, rival).navMesh.lineOfSight(positionOf(field, rival), spot));
    if (isOutbid) bids.push([spot, rival], apart);
    else if (held < Infinity) bids.push([spot, holder!], held);
  };
  for (const spot of spots) if (reached.has(spot.region)) bid(spot);
  while (bids.length > 0 && dealt.size < regions.size) {
    const [spot, row] = bids.pop()!;
    if (dealt.has(row)) bid(spot);
    else dealt.set(row, spot);
  }
  return dealt;
}

/** For its own spot. A vehicle is never outbid, since it would have to begin its manoeuvre again. */
function bidOf(field: Field, row: number, spot: Spot): number {
  return field.units.turnRadius[row] > 0 ? 0 : LOYALTY * distance(spot, positionOf(field, row));
}

/** Deals the new spots again so that the first to come go furthest. Nobody can pass a vehicle that is parking. */
export function fillFromFarEnd(
  field: Field,
  dealt: Map<number, Spot>,
  holders: ReadonlyMap<Spot, number>,
  lead: number,
): void {
  const apart = (spot: Spot, row: number): number => distance(spot, positionOf(field, row));
  const fresh = [...dealt].filter(([row, spot]) => holders.get(spot) !== row);
  const left = new Map(fresh);
  for (const spot of [...left.values()].sort((a, b) => apart(b, lead) - apart(a, lead))) {
    const able = [...left.keys()].filter((row) => left.get(row)!.region === spot.region);
    const nearest = able.reduce((a, b) => (apart(spot, b) < apart(spot, a) ? b : a));
    left.delete(nearest);
    dealt.set(nearest, spot);
  }
}
