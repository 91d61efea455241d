import { Clipper, FillRule } from 'clipper2-ts';
import { hypot } from '../../math/scalar.ts';
import type { Segment } from '../../math/segment.ts';
import { type Box, boxAround, boxesTouch, type Pair } from '../../math/vector.ts';
import { InputError } from '../input-error.ts';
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
import { boundaryOf, triangulate } from './triangulate.ts';

const MAX_WALLS = 500_000;

/** A straight piece of the edge of open ground, with its bounding box. */
export interface Wall extends Readonly<Segment>, Readonly<Box> {
  /** The unit normal, which points to open ground. */
  readonly nx: number;
  readonly ny: number;
  /** Rises with each wall made, and gives walls an order that does not depend on any index. */
  readonly id: number;
}

/** The part of a map that never changes: a size or a grid. */
export interface Base {
  size?: Pair;
  grid?: readonly string[];
  origin?: Pair;
  cellSize?: number;
}

/** The walls round open ground. It never changes: an edit gives a new outline that shares most walls. */
export class Outline<Solid extends Area = Area> {
  private constructor(
    readonly lattice: Lattice,
    readonly grid: Grid | undefined,
    readonly obstacles: readonly Solid[],
    /** Bare edges until someone asks for walls, which take many times the room and which paths do not need. */
    private sides: EdgeList | readonly Wall[],
  ) {}

  static of<Solid extends Area>(base: Base, obstacles: readonly Solid[]): Outline<Solid> {
    const { origin: [minX, minY] = [0, 0], cellSize = 1 } = base;
    const grid = base.grid && new Grid(base.grid, cellSize);
    const [width, height] = grid ? [grid.columns * cellSize, grid.rows * cellSize] : base.size!;
    const lattice = new Lattice({ minX, minY, maxX: minX + width, maxY: minY + height }, cellSize);
    const bare = new Outline(lattice, grid, obstacles, []);
    return new Outline(lattice, grid, obstacles, withinLimit(bare.trace([lattice.bounds])));
  }

  /** In order of id. */
  get walls(): readonly Wall[] {
    if (this.sides instanceof EdgeList)
      this.sides = this.sides.map((edge, id) => wallOf(edge, this.lattice, id));
    return this.sides;
  }

  /** The walls on the lattice, in the same order. */
  get edges(): EdgeList {
    const { sides, lattice } = this;
    return sides instanceof EdgeList ? sides : EdgeList.of(sides.map((wall) => lattice.snapSegment(wall)));
  }

  /** The outline for a new list of obstacles, which differs from this one's only inside `changed`. */
  withObstacles<Other extends Area>(obstacles: readonly Other[], changed: readonly Box[]): Outline<Other> {
    const { lattice } = this;
    const next = new Outline(lattice, this.grid, obstacles, this.walls);
    const box = boxAround(changed.flatMap(cornersOf), 2 * lattice.tolerance);
    const latticeBox = lattice.snapBox(box);
    const isTouched = (edge: Segment): boolean => boxesTouch(boxOfSegment(edge), latticeBox);

    // Any wall that reaches the box is traced again, so the windows must hold the whole of each.
    const nearBox = growBox(box, lattice.step);
    const old = this.walls.filter(
      (wall) => boxesTouch(wall, nearBox) && isTouched(lattice.snapSegment(wall)),
    );
    const sticksOut = ({ minX, minY, maxX, maxY }: Box): boolean =>
      minX < box.minX || minY < box.minY || maxX > box.maxX || maxY > box.maxY;
    const windows = [box, ...old.filter(sticksOut)].map((window) => growBox(window, lattice.tolerance));
    const traced = next.trace(windows).segments().filter(isTouched);

    // Rounding can shift a traced wall so that it misses, or crosses, one that stays. Then all are traced.
    const around = boxAround(windows.flatMap(cornersOf));
    const staying = this.walls
      .filter((wall) => boxesTouch(wall, around) && windows.some((window) => boxesTouch(wall, window)))
      .map((wall) => lattice.snapSegment(wall))
      .filter((edge) => !isTouched(edge));
    const undone = old.map((wall) => reversed(lattice.snapSegment(wall)));
    return isClosed([...traced, ...undone]) && isUntangled([...traced, ...staying])
      ? next.withEdges(old, traced)
      : next.withEdges(this.walls, next.trace([lattice.bounds]).segments());
  }

  /** The lattice edges round open ground. Only those that lie wholly inside the windows are sure. */
  private trace(windows: readonly Box[]): EdgeList {
    const { lattice, grid } = this;
    const window = boxAround(windows.flatMap(cornersOf), grid?.cellSize);
    let base = EdgeList.of(edgesOfRing(cornersOf(lattice.extent)));
    if (grid) {
      const scale = grid.cellSize / lattice.step;
      const { minX, minY, maxX, maxY } = lattice.snapBox(window);
      const cells = { minX: minX / scale, minY: minY / scale, maxX: maxX / scale, maxY: maxY / scale };
      base = withinLimit(grid.trace(cells, scale, MAX_WALLS));
    }
    const solids = this.obstacles
      .filter(({ box }) => boxesTouch(box, window) && windows.some((part) => boxesTouch(box, part)))
      .flatMap((area) => solidRings(area, lattice));
    if (solids.length === 0) return base;

    refuseTangle(solids.flatMap(edgesOfRing));
    const rings = Clipper.difference(ringsOf(base.segments()), solids, FillRule.Positive);
    const untangled = EdgeList.of(untangle(withinLimit(rings.flatMap(edgesOfRing))));
    // The triangles settle which side of each untangled edge is open, and drop edges that cancel.
    return EdgeList.of(joinStraightRuns(boundaryOf(triangulate(untangled))));
  }

  /** Replaces some walls with lattice edges. A wall that is among the edges stays the same object. */
  private withEdges(old: readonly Wall[], edges: readonly Segment[]): Outline<Solid> {
    const { lattice } = this;
    const gone = new Map(old.map((wall) => [edgeKey(lattice.snapSegment(wall)), wall]));
    const fresh = edges.filter((edge) => !gone.delete(edgeKey(edge)));
    const goneWalls = new Set(gone.values());
    const firstId = (this.walls.at(-1)?.id ?? -1) + 1;
    const walls = this.walls
      .filter((wall) => !goneWalls.has(wall))
      .concat(fresh.map((edge, index) => wallOf(edge, lattice, firstId + index)));
    return new Outline(lattice, this.grid, this.obstacles, withinLimit(walls));
  }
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

/** The walls that only one of two related outlines has. */
export function compareWalls(before: Outline, after: Outline): { removed: Wall[]; added: Wall[] } {
  const removed: Wall[] = [];
  const added: Wall[] = [];
  let index = 0;
  for (const wall of before.walls) {
    while (index < after.walls.length && after.walls[index].id < wall.id) added.push(after.walls[index++]);
    if (after.walls[index] === wall) index++;
    else removed.push(wall);
  }
  return { removed, added: added.concat(after.walls.slice(index)) };
}
