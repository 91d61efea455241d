import type { Segment } from '../../math/segment.ts';

/** Lattice edges packed into one array, because a large map has too many to make an object of each. */
export class EdgeList {
  length = 0;
  /** The x and y of the start and then the end of each edge in turn. */
  private store = new Int32Array(64);

  static of(segments: readonly Segment[]): EdgeList {
    const list = new EdgeList();
    for (const { ax, ay, bx, by } of segments) list.add(ax, ay, bx, by);
    return list;
  }

  add(ax: number, ay: number, bx: number, by: number): void {
    const at = 4 * this.length++;
    if (at === this.store.length) {
      const grown = new Int32Array(2 * at);
      grown.set(this.store);
      this.store = grown;
    }
    const { store } = this;
    store[at] = ax;
    store[at + 1] = ay;
    store[at + 2] = bx;
    store[at + 3] = by;
  }

  map<Result>(convert: (edge: Segment, index: number) => Result): Result[] {
    const { store } = this;
    const results: Result[] = [];
    for (let at = 0; at < 4 * this.length; at += 4)
      results.push(
        convert({ ax: store[at], ay: store[at + 1], bx: store[at + 2], by: store[at + 3] }, at / 4),
      );
    return results;
  }

  segments(): Segment[] {
    return this.map((edge) => edge);
  }

  /** Numbers the distinct points. `ends` has the vertex at the start and then the end of each edge. */
  vertices(): { points: Int32Array; ends: Int32Array } {
    const { store } = this;
    const points = new Int32Array(4 * this.length);
    const ends = new Int32Array(2 * this.length);
    // An open hash table of vertices, each plus 1. A Map would box every key and take ten times the room.
    const shift = Math.clz32(ends.length);
    const slots = new Int32Array(1 << (32 - shift));
    let count = 0;
    for (let end = 0; end < ends.length; end++) {
      const x = store[2 * end];
      const y = store[2 * end + 1];
      let slot = Math.imul(Math.imul(x ^ (x >> 13), 0x2c1b3c6d) ^ y ^ (y >> 13), 0x297a2d39) >>> shift;
      while (slots[slot] > 0 && (points[2 * slots[slot] - 2] !== x || points[2 * slots[slot] - 1] !== y))
        slot = (slot + 1) % slots.length;
      if (slots[slot] === 0) {
        points[2 * count] = x;
        points[2 * count + 1] = y;
        slots[slot] = ++count;
      }
      ends[end] = slots[slot] - 1;
    }
    return { points: points.subarray(0, 2 * count), ends };
  }
}
