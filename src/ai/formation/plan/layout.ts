import { hypot } from '../../../math/scalar.ts';
import { constant } from '../../../world/plain-data.ts';
import type { UnitColumns } from '../../../world/unit-columns.ts';
import { placesOf, type ShapeFunctions } from '../shapes/places.ts';
import { TIGHTEST } from '../shapes/ranks.ts';
import type { Band, Formation } from '../shapes/shape.ts';
import { CLUSTER_SPACING, SIZE_TOLERANCE, SPACING } from '../tuning.ts';

const CLUSTER: Formation = { shape: 'cluster' };

/** Places as offsets from an anchor. */
export interface Offsets {
  readonly right: Float64Array;
  readonly forward: Float64Array;
}

/** For each place, the first and last of its rank. A slot, which its member owns, is a rank of one. */
export interface Ranks {
  readonly first: Int32Array;
  readonly last: Int32Array;
}

/** A formation worked out for particular members. It never changes once made. */
export interface Layout extends Offsets {
  readonly bands: readonly Band[];
  /** For each band, its members' rows and its places. */
  readonly rowsOfBand: readonly (readonly number[])[];
  readonly placesOfBand: readonly (readonly number[])[];
  readonly bandOfPlace: Int32Array;
  readonly ranks: Ranks;
  readonly minRight: number;
  readonly maxRight: number;
  /** Between the centres of the outermost places. */
  readonly frontage: number;
  /** From the anchor to the foremost or rearmost place, whichever is further. */
  readonly halfDepth: number;
  /** How far the furthest place is from the anchor. */
  readonly extent: number;
  readonly largestRadius: number;
  readonly slowestSpeed: number;
  readonly spacing: number;
  /** It looks the same from every side, so it need not wheel. */
  readonly isRound: boolean;
  /** Places that have no room are drawn inward. Not for vehicles, which would shunt for long along the walls. */
  readonly flattens: boolean;
}

export interface LayoutSource {
  readonly units: UnitColumns;
  readonly shapes: ShapeFunctions;
  nameOf(row: number): string;
}

export function layOut(
  source: LayoutSource,
  rows: readonly number[],
  formation: Formation = CLUSTER,
): Layout {
  // Vehicles cannot sidle along a rank, and need room to manoeuvre.
  const hasVehicles = rows.some((row) => source.units.turnRadius[row] > 0);
  const { bands, rowsOfBand } = sortIntoBands(source, rows, formation, hasVehicles);
  const places = placesOf(formation, bands, source.shapes);
  const right = new Float64Array(places.length);
  const forward = new Float64Array(places.length);
  const ranks = { first: new Int32Array(places.length), last: new Int32Array(places.length) };
  const bandOfPlace = new Int32Array(places.length);
  const placesOfBand = bands.map((): number[] => []);
  let [minRight, maxRight, halfDepth, extent] = [Infinity, -Infinity, 0, 0];
  places.forEach(({ x, y, band, joinsRank }, place) => {
    right[place] = x;
    forward[place] = y;
    ranks.first[place] =
      joinsRank && formation.style !== 'ranked' && !hasVehicles ? ranks.first[place - 1] : place;
    bandOfPlace[place] = band.id;
    placesOfBand[band.id].push(place);
    minRight = Math.min(minRight, x);
    maxRight = Math.max(maxRight, x);
    halfDepth = Math.max(halfDepth, Math.abs(y));
    extent = Math.max(extent, hypot(x, y));
  });
  for (let place = places.length - 1; place >= 0; place--)
    ranks.last[place] = ranks.first[place + 1] === ranks.first[place] ? ranks.last[place + 1] : place;
  return constant({
    right,
    forward,
    ranks,
    bands,
    rowsOfBand,
    placesOfBand,
    bandOfPlace,
    minRight,
    maxRight,
    frontage: maxRight - minRight,
    halfDepth,
    extent,
    largestRadius: Math.max(...bands.map((band) => band.radius)),
    slowestSpeed: slowestOf(source, rows),
    spacing: Math.max(...bands.map((band) => band.spacing)),
    isRound: formation.shape === 'circle' || formation.shape === 'cluster',
    flattens: formation.shape === 'circle' && !hasVehicles,
  });
}

/** Bands come in the order in which they stand: by role if the style is ranked, then the largest first. */
function sortIntoBands(
  source: LayoutSource,
  rows: readonly number[],
  formation: Formation,
  isRoomy: boolean,
): Pick<Layout, 'bands' | 'rowsOfBand'> {
  const { radius, role } = source.units;
  const largest = rows.reduce((most, row) => Math.max(most, radius[row]), 0);
  const partNames = formation.shape === 'compound' ? formation.parts.map((part) => part.units) : [];
  const partOf = (row: number): number => (partNames.length > 0 ? partNames.indexOf(source.nameOf(row)) : -1);

  const byKey = new Map<number, number[]>();
  for (const row of rows) {
    let sizeClass = 0;
    for (let size = largest / SIZE_TOLERANCE; radius[row] < size; size /= SIZE_TOLERANCE) sizeClass++;
    const key = ((partOf(row) + 1) * 8 + (formation.style === 'ranked' ? role[row] : 0)) * 4096 + sizeClass;
    if (byKey.has(key)) byKey.get(key)!.push(row);
    else byKey.set(key, [row]);
  }

  const rowsOfBand = [...byKey].sort(([a], [b]) => a - b).map(([, members]) => members);
  const natural = formation.shape === 'cluster' && !isRoomy ? CLUSTER_SPACING : SPACING;
  const radiiApart = formation.spacing ? Math.max(TIGHTEST, formation.spacing / largest) : natural;
  const bands = rowsOfBand.map((members, id) => {
    const size = members.reduce((most, row) => Math.max(most, radius[row]), 0);
    return { id, count: members.length, radius: size, spacing: size * radiiApart, part: partOf(members[0]) };
  });
  return { bands, rowsOfBand };
}

/** Of those who can move. Only a preview asks about none, and any speed does for that. */
function slowestOf({ units }: LayoutSource, rows: readonly number[]): number {
  const least = rows.reduce((slowest, row) => Math.min(slowest, units.speed[row] || Infinity), Infinity);
  return least === Infinity ? 1 : least;
}
