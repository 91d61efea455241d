import { type Band, centred, groundArea, headCount, type Place } from './shape.ts';

/** A rank of exactly N spacings must hold N + 1 units at any scale, whatever the rounding. */
const ROUNDING = 1e-6;
/** Units never stand closer than this many radii, centre to centre. */
export const TIGHTEST = 2.1;

interface Rank {
  /** How many it holds when full. */
  holds: number;
  pitch: number;
}

/** Fills ranks from the front. Each band starts a new rank, and a rank that is not full is centred. */
function fillRanks(bands: readonly Band[], rankAt: (depth: number, band: Band) => Rank): Place[] {
  const places: Place[] = [];
  let depth = -bands[0].spacing / 2;
  for (const band of bands) {
    for (let left = band.count; left > 0; depth += band.spacing) {
      const middle = depth + band.spacing / 2;
      const { holds, pitch } = rankAt(middle, band);
      const count = Math.min(left, holds);
      for (let file = 0; file < count; file++)
        places.push({ x: (file - (count - 1) / 2) * pitch, y: -middle, band, joinsRank: file > 0 });
      left -= count;
    }
  }
  return centred(places);
}

function rankOfWidth(width: number, spacing: number): Rank {
  const gaps = Math.floor(width / spacing + ROUNDING);
  return { holds: gaps + 1, pitch: gaps > 0 ? width / gaps : 0 };
}

function widestSpacing(bands: readonly Band[]): number {
  return Math.max(...bands.map((band) => band.spacing));
}

export function line(bands: readonly Band[], width?: number, ranks?: number): Place[] {
  const count = headCount(bands);
  const spacing = Math.sqrt(groundArea(bands) / count);
  const files = Math.ceil(count / (ranks ?? Math.max(1, Math.round(Math.sqrt(count / 5)))));
  const frontage = ranks && files === 1 ? 0 : (width ?? (files - 1) * spacing);
  // Too few to fill the frontage spread out over it, and so do those who are to make several ranks.
  const longest = Math.max(...bands.map((band) => (band.count - 1) * band.spacing));
  const stretch = ranks ? frontage / ((files - 1) * spacing || 1) : Math.max(1, frontage / (longest || 1));
  return fillRanks(bands, (_, band) => {
    const pitch = Math.max(band.spacing * stretch, TIGHTEST * band.radius);
    return rankOfWidth(frontage, pitch);
  });
}

export function column(bands: readonly Band[], width?: number, files?: number): Place[] {
  const abreast = files ?? Math.max(2, Math.round(Math.sqrt(headCount(bands) / 6)));
  const frontage = width ?? (abreast - 1) * widestSpacing(bands);
  return fillRanks(bands, (_, band) => {
    const pitch = files && files > 1 && width ? width / (files - 1) : band.spacing;
    return rankOfWidth(frontage, Math.max(pitch, TIGHTEST * band.radius));
  });
}

/** A filled triangle, point first. Once it is `width` wide, further ranks are no wider. */
export function wedge(bands: readonly Band[], width?: number): Place[] {
  const naturalBase = Math.max(
    Math.sqrt(2 * groundArea(bands)) - 1.5 * widestSpacing(bands),
    widestSpacing(bands),
  );
  const stretch = Math.max(1, (width ?? 0) / naturalBase);
  return fillRanks(bands, (depth, band) => ({
    holds: rankOfWidth(Math.min(depth, width ?? Infinity), band.spacing).holds,
    pitch: band.spacing * stretch,
  }));
}
