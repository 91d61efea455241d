import type { Vec2 } from '../../../math/vector.ts';
import { cos, sin, TAU } from '../../../math/trig.ts';
import { type Band, groundArea, headCount, type Place } from './shape.ts';

interface RingShape {
  holds(size: number, spacing: number): number;
  point(size: number, index: number, count: number): Vec2;
}

const ROUND: RingShape = {
  holds: (size, spacing) => Math.floor((TAU * size) / spacing + 1e-6),
  point: (size, index, count) => ({
    x: size * sin((TAU * index) / count),
    y: size * cos((TAU * index) / count),
  }),
};

const SQUARE: RingShape = {
  holds: (size, spacing) => 4 * Math.floor((2 * size) / spacing + 1e-6),
  point(size, index, count) {
    // Each side starts on its corner, so the corners stay sharp whatever the count.
    const side = Math.floor((4 * index) / count);
    const first = Math.ceil((side * count) / 4);
    const along = size * ((2 * (index - first)) / (Math.ceil(((side + 1) * count) / 4) - first) - 1);
    return [
      { x: along, y: size },
      { x: size, y: -along },
      { x: -along, y: -size },
      { x: -size, y: along },
    ][side];
  },
};

/** A size that was asked for is manned first. Otherwise rings share the shortfall, and a solid has no hole. */
type Fill = 'outerFirst' | 'even' | 'solid';

interface Ring {
  size: number;
  holds: number;
}

/** The rings that each band needs, going inward from `outer`, or nothing if they do not fit. */
function ringsWithin(
  outer: number,
  bands: readonly Band[],
  outline: RingShape,
  isSolid: boolean,
): Ring[][] | undefined {
  let edge = outer + bands[0].spacing / 2;
  const rings = bands.map((): Ring[] => []);
  for (const [index, band] of bands.entries()) {
    const fillsCentre = isSolid && index === bands.length - 1;
    for (
      let left = band.count;
      left > 0 || (fillsCentre && edge > band.spacing * 0.499);
      edge -= band.spacing
    ) {
      const size = edge - band.spacing / 2;
      if (size < -1e-6 * band.spacing) return undefined;
      const ring =
        size < band.spacing * 0.499
          ? { size: 0, holds: 1 }
          : { size, holds: Math.max(1, outline.holds(size, band.spacing)) };
      rings[index].push(ring);
      left -= ring.holds;
    }
  }
  return rings;
}

/** Further rings go inside the first. Only when that is full does the outline grow, by `growth` at a time. */
function fillRings(
  bands: readonly Band[],
  outline: RingShape,
  size: number,
  growth: number,
  fill: Fill,
): Place[] {
  const isSolid = fill === 'solid';
  if (headCount(bands) === 1) return [{ x: 0, y: 0, band: bands[0] }];
  let rings = ringsWithin(size, bands, outline, isSolid);
  for (let step = 1; !rings; step++) rings = ringsWithin(size + step * growth, bands, outline, isSolid);

  const places: Place[] = [];
  for (const [index, band] of bands.entries()) {
    let left = band.count;
    let room = rings[index].reduce((sum, ring) => sum + ring.holds, 0);
    for (const ring of rings[index]) {
      const count =
        fill === 'outerFirst' ? Math.min(left, ring.holds) : Math.round((left * ring.holds) / room);
      for (let at = 0; at < count; at++) {
        const { x, y } = outline.point(ring.size, at, count);
        places.push({ x, y, band, joinsRank: at > 0 });
      }
      left -= count;
      room -= ring.holds;
    }
  }
  return places;
}

/** The length of the outermost ring when none is asked for: one ring for a few, more for many. */
function naturalPerimeter(bands: readonly Band[]): number {
  const count = headCount(bands);
  const rings = Math.ceil(Math.sqrt(count / 40));
  return (Math.sqrt(groundArea(bands) * count) / rings + 4 * (rings - 1) * bands[0].spacing) * 1.001;
}

export function circle(bands: readonly Band[], radius?: number): Place[] {
  return fillRings(
    bands,
    ROUND,
    radius ?? naturalPerimeter(bands) / TAU,
    bands[0].spacing,
    radius ? 'outerFirst' : 'even',
  );
}

/** A hollow square. */
export function box(bands: readonly Band[], width?: number): Place[] {
  const { spacing } = bands[0];
  const side = width ?? Math.ceil(naturalPerimeter(bands) / 4 / spacing - 0.05) * spacing;
  return fillRings(bands, SQUARE, side / 2, spacing / 2, width ? 'outerFirst' : 'even');
}

/** The smallest disc that holds everyone. */
export function cluster(bands: readonly Band[]): Place[] {
  return fillRings(bands, ROUND, 0, bands[0].spacing / 4, 'solid');
}
