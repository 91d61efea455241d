// In a courtyard or a ring of guards there is no lane behind the front, so whoever stopped first would shut out the rest.
import { lengthOf } from '../../../math/polyline.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import type { DiscMesh } from '../../navigation/crowds/disc-mesh.ts';
import { pathAmongDiscs } from '../../navigation/crowds/disc-path.ts';
import { type Field, positionOf } from '../field.ts';
import type { Spot } from './spots.ts';

/** Radii within which a spot is part of the same pocket as one that has no lane. */
const ADJOINING = 3;

/** Swaps the spots in each pocket, so that the first to come go furthest in. Returns how many ways it has measured. */
export function fillPocketsFromInside(
  field: Field,
  mesh: DiscMesh,
  radius: number,
  dealt: Map<number, Spot>,
): number {
  let ways = 0;
  const walk = (from: Vec2, { door }: Spot): number => {
    ways++;
    return lengthOf(pathAmongDiscs(mesh, from, door, radius));
  };
  for (const pocket of pocketsAmong([...dealt], radius)) {
    const [last] = sortedBy(pocket, ([row, spot]) => -walk(positionOf(field, row), spot))[0];
    const spots = sortedBy(pocket, ([, spot]) => -walk(positionOf(field, last), spot));
    const [[, end], [, mouth]] = [spots[0], spots.at(-1)!];
    const depth = walk(mouth.door, end);
    const rows = sortedBy(pocket, ([row]) => {
      const left = walk(positionOf(field, row), end);
      return left < depth ? left : depth + walk(positionOf(field, row), mouth);
    });
    rows.forEach(([row], at) => dealt.set(row, spots[at][1]));
  }
  return ways;
}

function pocketsAmong(claims: readonly [number, Spot][], radius: number): [number, Spot][][] {
  const isCramped = ([, { lane }]: [number, Spot]): boolean =>
    !lane || claims.some(([, other]) => distance(lane, other) < 2 * radius);
  const adjoin = ([, a]: [number, Spot], [, b]: [number, Spot]): boolean =>
    a.region === b.region && distance(a, b) < ADJOINING * radius;
  const cramped = claims.filter(isCramped);
  const left = new Set(claims.filter((claim) => cramped.some((other) => adjoin(claim, other))));
  const pockets: [number, Spot][][] = [];
  for (const first of left) {
    left.delete(first);
    const pocket = [first];
    for (const claim of pocket)
      for (const other of left) if (adjoin(claim, other) && left.delete(other)) pocket.push(other);
    if (pocket.length > 1) pockets.push(pocket);
  }
  return pockets;
}

function sortedBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, size: measure(item) }))
    .sort((a, b) => a.size - b.size)
    .map(({ item }) => item);
}
