import { square } from '../../math/scalar.ts';

const CELL_RANGE = 1 << 14;

interface TakenDisc {
  x: number;
  y: number;
  radius: number;
  next: TakenDisc | undefined;
}

/** Discs that claim ground while places are being handed out, one after another. */
export class Occupancy {
  private readonly cells = new Map<number, TakenDisc>();

  /** `cellSize` only sets the speed. About the size of the discs asked about is best. */
  constructor(private readonly cellSize: number) {}

  add(x: number, y: number, radius: number): void {
    const size = this.cellSize;
    for (let column = Math.floor((x - radius) / size); column * size <= x + radius; column++) {
      for (let row = Math.floor((y - radius) / size); row * size <= y + radius; row++) {
        this.cells.set(keyOf(column, row), { x, y, radius, next: this.cells.get(keyOf(column, row)) });
      }
    }
  }

  clear(): void {
    this.cells.clear();
  }

  isFree(x: number, y: number, radius: number): boolean {
    const size = this.cellSize;
    for (let column = Math.floor((x - radius) / size); column * size <= x + radius; column++) {
      for (let row = Math.floor((y - radius) / size); row * size <= y + radius; row++) {
        for (let disc = this.cells.get(keyOf(column, row)); disc; disc = disc.next) {
          if (square(disc.x - x) + square(disc.y - y) < square(disc.radius + radius)) return false;
        }
      }
    }
    return true;
  }
}

/** Far cells share a key, which costs a few tests and keeps keys small integers. */
function keyOf(column: number, row: number): number {
  return (column & (CELL_RANGE - 1)) * CELL_RANGE + (row & (CELL_RANGE - 1));
}
