import { hypot } from '../../math/scalar.ts';
import type { UnitColumns } from '../../world/unit-columns.ts';
import { placesOf, type ShapeFunctions } from './shapes/places.ts';
import { TIGHTEST } from './shapes/ranks.ts';
import type { Band, Formation } from './shapes/shape.ts';

/** Default distances between centres, in radii. */
const SPACING = 3;
const CLUSTER_SPACING = 2.4;
/** Units within this ratio of size share ranks. */
const SIZE_TOLERANCE = 1.3;

/** Places as offsets from an anchor. */
export interface Offsets {
  readonly right: Float64Array;
  readonly forward: Float64Array;
}

/** A formation worked out for particular members. It never changes once made. */
export interface Layout extends Offsets {
  readonly bands: readonly Band[];
  /** For each band, its members' rows and its places. */
  readonly rowsOfBand: readonly (readonly number[])[];
  readonly placesOfBand: readonly (readonly number[])[];
  readonly bandOfPlace: Int32Array;
  /** The direction in which each place's rank runs, or zero for a place that stands alone. */
  readonly rankRight: Float64Array;
  readonly rankForward: Float64Array;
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
}

export interface LayoutSource {
  readonly units: UnitColumns;
  readonly shapes: ShapeFunctions;
  nameOf(row: number): string;
}

export function layOut(source: LayoutSource, rows: readonly number[], formation: Formation): Layout {
  const { bands, rowsOfBand } = sortIntoBands(source, rows, formation);
  const places = placesOf(formation, bands, source.shapes);
  const right = new Float64Array(places.length);
  const forward = new Float64Array(places.length);
  const rankRight = new Float64Array(places.length);
  const rankForward = new Float64Array(places.length);
  const bandOfPlace = new Int32Array(places.length);
  const placesOfBand = bands.map((): number[] => []);
  let [minRight, maxRight, halfDepth, extent] = [Infinity, -Infinity, 0, 0];
  places.forEach(({ x, y, band }, place) => {
    right[place] = x;
    forward[place] = y;
    // Shapes list their places rank by rank.
    const next = places[place + 1];
    const apart = next ? hypot(next.x - x, next.y - y) : 0;
    if (apart > 0 && apart < 2 * band.spacing) {
      rankRight[place] = (next.x - x) / apart;
      rankForward[place] = (next.y - y) / apart;
    }
    bandOfPlace[place] = band.id;
    placesOfBand[band.id].push(place);
    minRight = Math.min(minRight, x);
    maxRight = Math.max(maxRight, x);
    halfDepth = Math.max(halfDepth, Math.abs(y));
    extent = Math.max(extent, hypot(x, y));
  });
  return {
    right,
    forward,
    rankRight,
    rankForward,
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
    slowestSpeed: rows.reduce((least, row) => Math.min(least, source.units.topSpeed[row]), Infinity),
    spacing: Math.max(...bands.map((band) => band.spacing)),
    isRound: formation.shape === 'circle' || formation.shape === 'cluster',
  };
}

/** Bands come in the order in which they stand: by role if the style is ranked, then the largest first. */
function sortIntoBands(
  source: LayoutSource,
  rows: readonly number[],
  formation: Formation,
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
  const natural = formation.shape === 'cluster' ? CLUSTER_SPACING : SPACING;
  const radiiApart = formation.spacing ? Math.max(TIGHTEST, formation.spacing / largest) : natural;
  const bands = rowsOfBand.map((members, id) => {
    const size = members.reduce((most, row) => Math.max(most, radius[row]), 0);
    return { id, count: members.length, radius: size, spacing: size * radiiApart, part: partOf(members[0]) };
  });
  return { bands, rowsOfBand };
}
