// The judge's own account of the ground, which shares nothing with the navmesh.

/** Metres between the nodes of the grid. */
export const STEP = 0.25;
/** Clearance is known up to this, which is more than any radius in play. */
const FARTHEST = 1.75;

export type Point = readonly number[];
type Polygon = readonly Point[];

export const apart = (a: Point, b: Point): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

export function cornersOf({ rect, polygon }: { rect?: readonly number[]; polygon?: Polygon }): Polygon {
  if (polygon) return polygon;
  const [x, y, width, height] = rect;
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/** 0 inside. The polygon is convex, and clockwise on screen. */
export function distanceTo(polygon: Polygon, x: number, y: number): number {
  let least = Infinity;
  let isInside = true;
  for (let at = 0, from = polygon[polygon.length - 1]; at < polygon.length; from = polygon[at++]) {
    const dx = polygon[at][0] - from[0];
    const dy = polygon[at][1] - from[1];
    const u = x - from[0];
    const v = y - from[1];
    if (dx * v - dy * u < 0) isInside = false;
    const share = Math.max(0, Math.min(1, (u * dx + v * dy) / (dx * dx + dy * dy)));
    least = Math.min(least, (u - share * dx) ** 2 + (v - share * dy) ** 2);
  }
  return isInside ? 0 : Math.sqrt(least);
}

/** The blocked cells of a grid as rects: runs along each row, grown down while the next row has the same. */
function rectsOf(grid: readonly string[]): { rect: number[] }[] {
  const rects = [];
  const open = new Map();
  grid.forEach((row, y) => {
    for (const { index, 0: run } of row.matchAll(/[^.GS]+/g)) {
      const key = `${index} ${run.length}`;
      const above = open.get(key);
      if (above && above[1] + above[3] === y) above[3]++;
      else rects.push({ rect: open.set(key, [index, y, run.length, 1]).get(key) });
    }
  });
  return rects;
}

/** Walls at one moment, with each node's distance to the nearest. Never changed once made. */
export class Walls {
  readonly columns: number;
  readonly clearance: Float32Array;
  private readonly nearest: Uint16Array;
  private readonly polygons: Polygon[];
  private readonly masks = new Map<number, Uint8Array>();

  static of({ size, grid, obstacles = [] }): Walls {
    const [width, height] = size ?? [grid[0].length, grid.length];
    const border = [
      [-1, -1, width + 2, 1],
      [-1, height, width + 2, 1],
      [-1, 0, 1, height],
      [width, 0, 1, height],
    ].map((rect) => ({ rect }));
    return new Walls(width, height, [...border, ...rectsOf(grid ?? []), ...obstacles].map(cornersOf));
  }

  private constructor(
    readonly width: number,
    readonly height: number,
    added: readonly Polygon[],
    base?: Walls,
  ) {
    this.columns = width / STEP + 1;
    const nodes = this.columns * (height / STEP + 1);
    this.clearance = base?.clearance.slice() ?? new Float32Array(nodes).fill(FARTHEST);
    this.nearest = base?.nearest.slice() ?? new Uint16Array(nodes);
    this.polygons = [...(base?.polygons ?? [])];
    for (const polygon of added) this.stamp(polygon);
  }

  with(polygons: readonly Polygon[]): Walls {
    return new Walls(this.width, this.height, polygons, this);
  }

  /** The nearest node on the map. */
  nodeAt(x: number, y: number): number {
    const column = Math.round(Math.max(0, Math.min(this.width, x)) / STEP);
    return Math.round(Math.max(0, Math.min(this.height, y)) / STEP) * this.columns + column;
  }

  pointOf(node: number): Point {
    return [(node % this.columns) * STEP, Math.floor(node / this.columns) * STEP];
  }

  /** The share of its radius by which a disc is in a wall. */
  depthOf(x: number, y: number, radius: number): number {
    if (this.clearance[this.nodeAt(x, y)] > radius + STEP) return 0;
    let least = radius;
    for (let corner = 0; corner < 4; corner++) {
      const node = this.nodeAt(x + STEP * ((corner & 1) - 0.5), y + STEP * ((corner >> 1) - 0.5));
      least = Math.min(least, distanceTo(this.polygons[this.nearest[node]], x, y));
    }
    return x < 0 || y < 0 || x > this.width || y > this.height ? 1 : 1 - least / radius;
  }

  /** A fresh array: 1 at each node that is `room` or more from every wall and `gap` from every disc, else 0. */
  mask(room: number, discs: readonly Point[] = [], gap: number = room): Uint8Array {
    const { clearance, columns } = this;
    if (!this.masks.has(room)) {
      const open = new Uint8Array(clearance.length);
      for (let node = 0; node < open.length; node++) open[node] = clearance[node] >= room ? 1 : 0;
      this.masks.set(room, open);
    }
    const mask = this.masks.get(room).slice();
    for (const [x, y, radius] of discs) {
      const reach = radius + gap;
      const last = Math.min(this.height, y + reach) / STEP;
      for (let row = Math.max(0, Math.ceil((y - reach) / STEP)); row <= last; row++) {
        const half = Math.sqrt(Math.max(0, reach ** 2 - (row * STEP - y) ** 2));
        const end = row * columns + Math.min(columns - 1, Math.floor((x + half) / STEP));
        for (let node = row * columns + Math.max(0, Math.ceil((x - half) / STEP)); node <= end; node++)
          mask[node] = 0;
      }
    }
    return mask;
  }

  private stamp(polygon: Polygon): void {
    const { columns, clearance, nearest } = this;
    const index = this.polygons.push(polygon) - 1;
    const [xs, ys] = [0, 1].map((axis) => polygon.map((corner) => corner[axis]));
    const first = this.nodeAt(Math.min(...xs) - FARTHEST, Math.min(...ys) - FARTHEST);
    const last = this.nodeAt(Math.max(...xs) + FARTHEST, Math.max(...ys) + FARTHEST);
    for (let row = Math.floor(first / columns); row * columns <= last; row++) {
      for (let column = first % columns; column <= last % columns; column++) {
        const node = row * columns + column;
        if (clearance[node] === 0) continue;
        const distance = distanceTo(polygon, column * STEP, row * STEP);
        if (distance >= clearance[node]) continue;
        clearance[node] = distance;
        nearest[node] = index;
      }
    }
  }
}
