export const HILBERT_SIDE = 1 << 12;

/** How far along a Hilbert curve the cell (x, y) lies. Cells close on the curve are close on the ground. */
export function hilbertIndex(x: number, y: number): number {
  let index = 0;
  for (let bit = 11; bit >= 0; bit--) {
    const right = (x >> bit) & 1;
    const down = (y >> bit) & 1;
    index = (index << 2) | ((3 * right) ^ down);
    // Mirrors and transposes the quadrant with masks: branches here would be mispredicted half the time.
    const upper = down - 1;
    const mirror = upper & -right;
    const swap = (x ^ y) & upper;
    x ^= mirror ^ swap;
    y ^= mirror ^ swap;
  }
  return index;
}
