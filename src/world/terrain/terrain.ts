import RBush from 'rbush';
import type { Box } from '../../math/vector.ts';
import { EdgeList } from './edge-list.ts';
import { edgesOfRing, reversed } from './edge-repair.ts';
import { compareWalls, type Outline, type Wall } from './outline.ts';
import { type Area, areaContains, cornersOf, growBox, type Shape } from './shape.ts';
import { cornerCoordinates, triangulate } from './triangulate.ts';

export interface Obstacle extends Area {
  readonly name: string;
  readonly shape: Shape;
}

const NONE: readonly never[] = [];

class AreaIndex<Item extends Area> extends RBush<Item> {
  override toBBox(item: Item): Box {
    return item.box;
  }
  override compareMinX(a: Item, b: Item): number {
    return a.box.minX - b.box.minX;
  }
  override compareMinY(a: Item, b: Item): number {
    return a.box.minY - b.box.minY;
  }
}

/** Finds the areas under a point. Where several overlap, the last in the list is on top. */
export class AreaFinder<Item extends Area> {
  private readonly index: AreaIndex<Area & { order: number }>;

  constructor(readonly items: readonly Item[]) {
    this.index = new AreaIndex<Area & { order: number }>().load(
      items.map(({ polygon, box }, order) => ({ polygon, box, order })),
    );
  }

  at(x: number, y: number): Item | undefined {
    if (this.items.length === 0) return undefined;
    let top = -1;
    for (const area of this.index.search({ minX: x, minY: y, maxX: x, maxY: y }))
      if (area.order > top && areaContains(area, x, y)) top = area.order;
    return top < 0 ? undefined : this.items[top];
  }
}

/** The solid ground as bodies meet it. With no outline it is open and has no bounds. */
export class Terrain {
  readonly bounds: Box | undefined;
  private readonly index = new RBush<Wall>();
  private finder?: AreaFinder<Obstacle>;

  constructor(private outline: Outline<Obstacle> | undefined) {
    this.bounds = outline?.lattice.bounds;
    this.index.load(this.walls);
  }

  /** A new array after every change, and the same one until then. */
  get walls(): readonly Wall[] {
    return this.outline?.walls ?? NONE;
  }

  get obstacles(): readonly Obstacle[] {
    return this.outline?.obstacles ?? NONE;
  }

  /** The walls whose bounding boxes touch the box, in an order that depends on the walls alone. */
  wallsNear(box: Box): Wall[] {
    const walls = this.index.search(box);
    return walls.length > 1 ? walls.sort((a, b) => a.id - b.id) : walls;
  }

  isOpen(x: number, y: number): boolean {
    if (!this.outline) return true;
    const { minX, minY, maxX, maxY } = this.bounds!;
    if (!(x >= minX && x < maxX && y >= minY && y < maxY)) return false;
    const { grid } = this.outline;
    if (
      grid?.isOpen(Math.floor((x - minX) / grid.cellSize), Math.floor((y - minY) / grid.cellSize)) === false
    )
      return false;
    return !this.obstacleAt(x, y);
  }

  obstacleAt(x: number, y: number): Obstacle | undefined {
    if (this.finder?.items !== this.obstacles) this.finder = new AreaFinder(this.obstacles);
    return this.finder.at(x, y);
  }

  /** Triangles that fill the blocked ground inside the bounds: the x and y of three corners for each. */
  solidTriangles(): Float64Array {
    if (!this.outline) return new Float64Array();
    const { lattice } = this.outline;
    const frame = edgesOfRing(cornersOf(growBox(lattice.extent, 1)));
    const solid = triangulate(EdgeList.of(this.outline.edges.map(reversed).concat(frame)));
    return cornerCoordinates({ ...solid, points: lattice.worldPoints(solid.points) });
  }

  /** Moves to a later or earlier state of the same map. */
  setOutline(outline: Outline<Obstacle>): void {
    if (outline === this.outline) return;
    const { removed, added } = compareWalls(this.outline!, outline);
    this.outline = outline;
    if (4 * removed.length > outline.walls.length) this.index.clear().load(outline.walls);
    else {
      for (const wall of removed) this.index.remove(wall);
      for (const wall of added) this.index.insert(wall);
    }
  }
}
