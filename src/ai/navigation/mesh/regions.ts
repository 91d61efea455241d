import { triangleOf } from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';

/** A sort key holds a portal's width above this many bits of its number. */
const EDGE_BITS = 0x800000;
const WIDTH_LEVELS = 0x20000000;

/**
 * Tells which triangles are joined for a body of any width, without a search. Triangles are merged through
 * the widest portals first, and each merge remembers its width, so a lookup climbs only the merges that fit.
 */
export class Regions {
  private readonly parents: Int32Array;
  private readonly mergeWidths: Float64Array;

  constructor(triangleCount: number) {
    this.parents = new Int32Array(triangleCount);
    this.mergeWidths = new Float64Array(triangleCount).fill(-Infinity);
  }

  *fill(twins: Int32Array, widths: Float64Array, widest: number): Sliced<void> {
    let count = 0;
    const keys = new Float64Array(twins.length >> 1);
    yield* inSlices(twins.length, 0.01, (edge) => {
      if (twins[edge] > edge)
        keys[count++] = Math.floor((1 - widths[edge] / widest) * WIDTH_LEVELS) * EDGE_BITS + edge;
    });
    keys.subarray(0, count).sort();
    yield 0.1 * count;

    const sizes = new Int32Array(this.parents.length).fill(1);
    yield* inSlices(count, 0.06, (index) => {
      const edge = keys[index] - Math.floor(keys[index] / EDGE_BITS) * EDGE_BITS;
      const a = this.of(triangleOf(edge), 0);
      const b = this.of(triangleOf(twins[edge]), 0);
      if (a === b) return;
      const larger = sizes[a] < sizes[b] ? b : a;
      const smaller = a + b - larger;
      this.parents[smaller] = larger;
      this.mergeWidths[smaller] = widths[edge];
      sizes[larger] += sizes[smaller];
    });
  }

  /** A number shared by just those triangles that are joined by portals of at least this width. */
  of(triangle: number, width: number): number {
    let root = triangle;
    while (this.mergeWidths[root] >= width) root = this.parents[root];
    return root;
  }
}
