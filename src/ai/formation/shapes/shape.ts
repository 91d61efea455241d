import type { Pair } from '../../../math/vector.ts';

/** Points are `[right, forward]` from the formation's centre, as its members see it. */
export type SimpleShape =
  | { shape: 'line'; width?: number; ranks?: number }
  | { shape: 'circle'; radius?: number }
  | { shape: 'column'; width?: number; files?: number }
  | { shape: 'wedge' | 'box' | 'arrow'; width?: number }
  | { shape: 'cluster' }
  | { shape: 'curve'; points: readonly Pair[]; closed?: boolean }
  | { shape: 'bezier'; points: readonly Pair[] }
  | { shape: 'slots'; points: readonly Pair[] }
  | { shape: 'custom'; name: string; width?: number };

export type CompoundPart = SimpleShape & { offset?: Pair; count?: number; units?: string; leader?: boolean };

export type Formation = (SimpleShape | { shape: 'compound'; parts: readonly CompoundPart[] }) & {
  facing?: Pair;
  spacing?: number;
  style?: 'organic' | 'ranked';
  loose?: boolean;
};

export function partsOf(formation: Formation): readonly CompoundPart[] {
  return formation.shape === 'compound' ? formation.parts : [formation];
}

/** A user's own shape: a place for each of `count` units, front first. */
export type ShapeFunction = (request: { count: number; spacing: number; width?: number }) => readonly Pair[];

/** Members who may take each other's places: alike in size and, where it matters, in role and subgroup. */
export interface Band {
  readonly id: number;
  readonly count: number;
  readonly radius: number;
  readonly spacing: number;
  /** The index of the compound part that named these members, or -1. */
  readonly part: number;
}

/** `x` is to the right and `y` is forward. */
export interface Place {
  x: number;
  y: number;
  readonly band: Band;
  /** It carries on the rank of the place before it. */
  joinsRank?: boolean;
}

export function headCount(bands: readonly Band[]): number {
  return bands.reduce((sum, band) => sum + band.count, 0);
}

/** The ground that the bands cover at their spacing. */
export function groundArea(bands: readonly Band[]): number {
  return bands.reduce((sum, band) => sum + band.count * band.spacing * band.spacing, 0);
}

/** The first `count` members, and the rest. */
export function splitBands(bands: readonly Band[], count: number): [Band[], Band[]] {
  const parts: [Band[], Band[]] = [[], []];
  let left = count;
  for (const band of bands) {
    const taken = Math.min(left, band.count);
    if (taken > 0) parts[0].push({ ...band, count: taken });
    if (taken < band.count) parts[1].push({ ...band, count: band.count - taken });
    left -= taken;
  }
  return parts;
}

export function shifted(places: Place[], x: number, y: number): Place[] {
  for (const place of places) {
    place.x += x;
    place.y += y;
  }
  return places;
}

export function centred(places: Place[]): Place[] {
  const mean = (axis: 'x' | 'y'): number =>
    places.reduce((sum, place) => sum + place[axis], 0) / places.length;
  return shifted(places, -mean('x'), -mean('y'));
}

/** `front`, with `back` moved to stand `gap` spacings behind it. */
export function stacked(front: Place[], back: Place[], gap: number = 1): Place[] {
  if (front.length === 0) return back;
  const rear = front.reduce((least, { y, band }) => Math.min(least, y - (gap * band.spacing) / 2), Infinity);
  const head = back.reduce((most, { y, band }) => Math.max(most, y + (gap * band.spacing) / 2), -Infinity);
  return front.concat(shifted(back, 0, rear - head));
}
