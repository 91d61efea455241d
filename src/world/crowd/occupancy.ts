const CELL_RANGE = 1 << 14;

interface Disc {
  x: number;
  y: number;
  radius: number;
  next: Disc | undefined;
}

/** Discs that claim ground while places are being handed out, one after another. */
export class Occupancy {
  private readonly cells = new Map<number, Disc>();

  /** `cellSize` only sets the speed. About the size of the discs asked about is best. */
  constructor(private readonly cellSize: number) {}

  add(x: number, y: number, radius: number): void {
    this.someCell(x, y, radius, (key) => {
      this.cells.set(key, { x, y, radius, next: this.cells.get(key) });
      return false;
    });
  }

  isFree(x: number, y: number, radius: number): boolean {
    return !this.someCell(x, y, radius, (key) => {
      for (let disc = this.cells.get(key); disc; disc = disc.next) {
        const apart = disc.radius + radius;
        if ((disc.x - x) * (disc.x - x) + (disc.y - y) * (disc.y - y) < apart * apart) return true;
      }
      return false;
    });
  }

  private someCell(x: number, y: number, radius: number, test: (key: number) => boolean): boolean {
    const size = this.cellSize;
    for (let column = Math.floor((x - radius) / size); column * size <= x + radius; column++) {
      for (let row = Math.floor((y - radius) / size); row * size <= y + radius; row++) {
        // Far cells share a key, which costs a few tests and keeps keys small integers.
        if (test((column & (CELL_RANGE - 1)) * CELL_RANGE + (row & (CELL_RANGE - 1)))) return true;
      }
    }
    return false;
  }
}
