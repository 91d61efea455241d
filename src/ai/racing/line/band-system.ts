/**
 * A sum of squares to minimise, in which each unknown is tied only to those less than `reach` from it, in a
 * row or on a ring. Its matrix is a band, with two corners if on a ring, so the work goes with its size.
 */
export class BandSystem {
  /** The right-hand side, and after `solve` the answer. */
  readonly vector: Float64Array;
  /** The lower triangle, row by row, each from its first column that can be other than zero. */
  private readonly cells: Float64Array;
  private readonly firstColumn: Int32Array;
  /** Where column 0 of each row would be in `cells`. */
  private readonly rowOrigin: Int32Array;

  constructor(
    readonly size: number,
    reach: number,
    shape: 'row' | 'ring',
  ) {
    this.vector = new Float64Array(size);
    this.firstColumn = new Int32Array(size);
    this.rowOrigin = new Int32Array(size);
    let used = 0;
    for (let row = 0; row < size; row++) {
      this.firstColumn[row] = shape === 'ring' && row + reach > size ? 0 : Math.max(0, row + 1 - reach);
      this.rowOrigin[row] = used - this.firstColumn[row];
      used += row + 1 - this.firstColumn[row];
    }
    this.cells = new Float64Array(used);
  }

  /** Empties it, or makes it the same as another of its shape. */
  reset(like?: BandSystem): void {
    if (like) {
      this.cells.set(like.cells);
      this.vector.set(like.vector);
    } else {
      this.cells.fill(0);
      this.vector.fill(0);
    }
  }

  /** Adds `pull × t + stiffness × t² / 2`, where `t` is the sum of the unknowns from `first` on, times `slopes`. */
  add(first: number, slopes: Float64Array, pull: number, stiffness: number): void {
    const { size, vector, cells, rowOrigin } = this;
    for (let row = 0; row < slopes.length; row++) {
      if (slopes[row] === 0) continue;
      const unknown = first + row < size ? first + row : first + row - size;
      const scaled = stiffness * slopes[row];
      vector[unknown] -= pull * slopes[row];
      for (let column = 0; column <= row; column++) {
        const other = first + column < size ? first + column : first + column - size;
        cells[unknown > other ? rowOrigin[unknown] + other : rowOrigin[other] + unknown] +=
          scaled * slopes[column];
      }
    }
  }

  /** Solves in place, by Cholesky's method. */
  solve(): void {
    const { size, cells, vector, firstColumn, rowOrigin } = this;
    for (let row = 0; row < size; row++) {
      const origin = rowOrigin[row];
      let pivot = cells[origin + row];
      let rest = vector[row];
      for (let column = firstColumn[row]; column < row; column++) {
        const above = rowOrigin[column];
        let sum = cells[origin + column];
        for (let inner = Math.max(firstColumn[row], firstColumn[column]); inner < column; inner++) {
          sum -= cells[origin + inner] * cells[above + inner];
        }
        // The corner rows fade along the ring, and arithmetic on denormal numbers is slow.
        const factor = Math.abs(sum) < 1e-100 ? 0 : sum / cells[above + column];
        cells[origin + column] = factor;
        pivot -= factor * factor;
        rest -= factor * vector[column];
      }
      // Rounding can eat a whole pivot when constraints are very stiff.
      cells[origin + row] = Math.sqrt(Math.max(pivot, 1e-13 * cells[origin + row]));
      vector[row] = rest / cells[origin + row];
    }
    for (let row = size - 1; row >= 0; row--) {
      const origin = rowOrigin[row];
      const answer = (vector[row] /= cells[origin + row]);
      for (let column = firstColumn[row]; column < row; column++)
        vector[column] -= cells[origin + column] * answer;
    }
  }
}
