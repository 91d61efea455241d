import { hypot } from '../../math/scalar.ts';
import type { Segment } from '../../math/segment.ts';
import { type Box, boxAround, boxesTouch, type Pair } from '../../math/vector.ts';
import { InputError } from '../input-error.ts';
import { subtract } from './clip.ts';
import { EdgeList } from './edge-list.ts';
import {
  edgeKey,
  edgesOfRing,
  isClosed,
  isUntangled,
  joinStraightRuns,
  refuseTangle,
  reversed,
  ringsOf,
  untangle,
} from './edge-repair.ts';
import { Grid } from './grid.ts';
import { boxOfSegment, Lattice } from './lattice.ts';
import { type Area, cornersOf, growBox } from './shape.ts';
import { solidRings } from './solid.ts';
import { barredRings, type BarredGround } from './surfaces.ts';
import { boundaryOf, triangulate } from './triangulate.ts';
import { type Wall, WallList } from './wall-list.ts';

const MAX_WALLS = 500_000;

/** Indexes that spare an edit from looking at the whole map. Each finds what touches a box, in the order of its list. */
export interface Surroundings {
  /** As they were before the edit. */
  wallsNear(box: Box): readonly Wall[];
  /** As they are after it. */
  obstaclesNear(box: Box): readonly Area[];
}

/** The part of a map that never changes: a size or a grid. */
export interface Base {
  size?: Pair;
  grid?: readonly string[];
  origin?: Pair;
  cellSize?: number;
}

export function boundsOf({ size, grid, origin: [minX, minY] = [0, 0], cellSize = 1 }: Base): Box {
  const [width, height] = grid ? [grid[0].length * cellSize, grid.length * cellSize] : size!;
  return { minX, minY, maxX: minX + width, maxY: minY + height };
}

/** The walls round open ground. It never changes: an edit gives a new outline that shares most walls. */
export class Outline<Solid extends Area = Area> {
  private constructor(
    readonly lattice: Lattice,
    readonly grid: Grid | undefined,
    readonly obstacles: readonly Solid[],
    /** Bare edges until someone asks for walls, which take many times the room and which paths do not need. */
    private sides: EdgeList | WallList,
    /** Ground that is solid because of its surface. */
    readonly barring: BarredGround | undefined,
  ) {}

  static of<Solid extends Area>(base: Base, obstacles: readonly Solid[]): Outline<Solid> {
    return Outline.blank(base).retraced(obstacles);
  }

  /** A map whose walls have yet to be traced. */
  static blank(base: Base): Outline<never> {
    const { cellSize = 1 } = base;
    const grid = base.grid && new Grid(base.grid, cellSize);
    return new Outline(new Lattice(boundsOf(base), cellSize), grid, [], WallList.of([]), undefined);
  }

  /**
   * The same map with any other solids. `barredCells` are its rows with just the barred ground blocked as well, if
   * they are at hand. They are traced several times quicker than patches are cut out.
   */
  retraced<Other extends Area>(
    obstacles: readonly Other[],
    barring?: BarredGround,
    barredCells?: readonly string[],
  ): Outline<Other> {
    const { lattice, grid } = this;
    const tracer = barredCells
      ? new Outline(lattice, new Grid(barredCells, grid!.cellSize), obstacles, this.sides, undefined)
      : new Outline(lattice, grid, obstacles, this.sides, barring);
    return new Outline(lattice, grid, obstacles, withinLimit(tracer.trace([lattice.bounds])), barring);
  }

  get wallList(): WallList {
    if (this.sides instanceof EdgeList)
      this.sides = WallList.of(this.sides.map((edge, id) => wallOf(edge, this.lattice, id)));
    return this.sides;
  }

  /** In order of id. */
  get walls(): readonly Wall[] {
    return this.wallList.all;
  }

  /** The walls on the lattice, in the same order. */
  get edges(): EdgeList {
    const { sides, lattice } = this;
    return sides instanceof EdgeList
      ? sides
      : EdgeList.of(sides.all.map((wall) => lattice.snapSegment(wall)));
  }

  /**
   * The outline for a new list of obstacles, which differs from this one's only inside `changed`.
   * If no wall changes, `wallList` is the same.
   */
  withObstacles<Other extends Area>(obstacles: readonly Other[], changed: readonly Box[]): Outline<Other> {
    return this.withSolids(obstacles, this.barring, changed);
  }

  /** Likewise, when the barred ground may differ too. */
  withSolids<Other extends Area>(
    obstacles: readonly Other[],
    barring: BarredGround | undefined,
    changed: readonly Box[],
    {
      wallsNear = (box) => this.walls.filter((wall) => boxesTouch(wall, box)),
      obstaclesNear,
    }: Partial<Surroundings> = {},
  ): Outline<Other> {
    const { lattice } = this;
    const next = new Outline(lattice, this.grid, obstacles, this.wallList, barring);
    const box = boxAround(changed.flatMap(cornersOf), 2 * lattice.tolerance);
    const latticeBox = lattice.snapBox(box);
    const isTouched = (edge: Segment): boolean => reaches(edge, latticeBox);

    // Any wall that reaches the box is traced again, so the windows must hold the whole of each.
    const old = wallsNear(growBox(box, lattice.step)).filter((wall) => isTouched(lattice.snapSegment(wall)));
    const sticksOut = ({ minX, minY, maxX, maxY }: Box): boolean =>
      minX < box.minX || minY < box.minY || maxX > box.maxX || maxY > box.maxY;
    const windows = [box, ...old.filter(sticksOut)].map((window) => growBox(window, lattice.tolerance));
    const around = boxAround(windows.flatMap(cornersOf));
    const traced = next.trace(windows, obstaclesNear?.(around)).segments().filter(isTouched);

    // Rounding can shift a traced wall so that it misses, or crosses, one that stays. Then all are traced.
    const staying = wallsNear(around)
      .filter((wall) => windows.some((window) => boxesTouch(wall, window)))
      .map((wall) => lattice.snapSegment(wall))
      .filter((edge) => !isTouched(edge));
    const undone = old.map((wall) => reversed(lattice.snapSegment(wall)));
    return isClosed([...traced, ...undone]) && isUntangled([...traced, ...staying])
      ? next.withEdges(old, traced)
      : next.withEdges(this.walls, next.trace([lattice.bounds]).segments());
  }

  /** An outline of the same map whose walls are known. A map with no grid may have been given other `bounds`. */
  withWalls<Other extends Area>(
    obstacles: readonly Other[],
    walls: WallList,
    bounds?: Box,
    barring?: BarredGround,
  ): Outline<Other> {
    return new Outline(bounds ? new Lattice(bounds, 1) : this.lattice, this.grid, obstacles, walls, barring);
  }

  /** The lattice edges round open ground. Only those that lie wholly inside the windows are sure. */
  private trace(windows: readonly Box[], obstacles: readonly Area[] = this.obstacles): EdgeList {
    const { lattice, grid } = this;
    const window = boxAround(windows.flatMap(cornersOf), grid?.cellSize);
    let base = EdgeList.of(edgesOfRing(cornersOf(lattice.extent)));
    if (grid) {
      const scale = grid.cellSize / lattice.step;
      const { minX, minY, maxX, maxY } = lattice.snapBox(window);
      const cells = { minX: minX / scale, minY: minY / scale, maxX: maxX / scale, maxY: maxY / scale };
      base = withinLimit(grid.trace(cells, scale, MAX_WALLS));
    }
    const solids = obstacles
      .filter(({ box }) => boxesTouch(box, window) && windows.some((part) => boxesTouch(box, part)))
      .flatMap((area) => solidRings(area, lattice))
      .concat(this.barring ? barredRings(this.barring, lattice, windows) : []);
    if (solids.length === 0) return base;

    refuseTangle(solids.flatMap(edgesOfRing));
    const rings = subtract(ringsOf(base.segments()), solids);
    const untangled = EdgeList.of(untangle(withinLimit(rings.flatMap(edgesOfRing))));
    // The triangles settle which side of each untangled edge is open, and drop edges that cancel.
    return EdgeList.of(joinStraightRuns(boundaryOf(triangulate(untangled))));
  }

  /** Replaces some walls with lattice edges. A wall that is among the edges stays the same object. */
  private withEdges(old: readonly Wall[], edges: readonly Segment[]): Outline<Solid> {
    const { lattice } = this;
    const gone = new Map(old.map((wall) => [edgeKey(lattice.snapSegment(wall)), wall]));
    const fresh = edges.filter((edge) => !gone.delete(edgeKey(edge)));
    if (fresh.length + gone.size === 0) return this;
    const { wallList } = this;
    const added = fresh.map((edge, index) => wallOf(edge, lattice, wallList.nextId + index));
    const walls = wallList.after({ removed: [...gone.values()], added });
    return new Outline(lattice, this.grid, this.obstacles, withinLimit(walls), this.barring);
  }
}

/** Not by its bounding box alone, which for a side of an isometric map holds a quarter of the ground. */
function reaches(edge: Segment, box: Box): boolean {
  if (!boxesTouch(boxOfSegment(edge), box)) return false;
  const { ax, ay, bx, by } = edge;
  const sides = cornersOf(box).map(({ x, y }) => (bx - ax) * (y - ay) - (by - ay) * (x - ax));
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
}

function withinLimit<Edges extends { length: number }>(edges: Edges): Edges {
  if (edges.length > MAX_WALLS)
    throw new InputError(`the map's outline has over ${MAX_WALLS} walls, the limit`);
  return edges;
}

function wallOf(edge: Segment, lattice: Lattice, id: number): Wall {
  const ax = lattice.worldX(edge.ax);
  const ay = lattice.worldY(edge.ay);
  const bx = lattice.worldX(edge.bx);
  const by = lattice.worldY(edge.by);
  const length = hypot(edge.bx - edge.ax, edge.by - edge.ay);
  const nx = (edge.ay - edge.by) / length;
  const ny = (edge.bx - edge.ax) / length;
  const { minX, minY, maxX, maxY } = boxOfSegment({ ax, ay, bx, by });
  return { ax, ay, bx, by, nx, ny, minX, minY, maxX, maxY, id };
}

export { isSameWall, type Wall } from './wall-list.ts';
