import RBush from 'rbush';
import type { Box } from '../../math/vector.ts';
import { queryFor } from '../box-tree.ts';
import { EdgeList } from './edge-list.ts';
import { edgesOfRing, reversed } from './edge-repair.ts';
import { type Obstacle, ObstacleIndex } from './obstacle-index.ts';
import type { Outline, Surroundings } from './outline.ts';
import { areaContains, cornersOf, growBox } from './shape.ts';
import { isBarred } from './surfaces.ts';
import { cornerCoordinates, triangulate } from './triangulate.ts';
import { isSameWall, type Wall } from './wall-list.ts';

export type { Obstacle };

const NONE: readonly never[] = [];

interface IndexNode {
  leaf: boolean;
  children: unknown[];
}

function copyNode(node: IndexNode): IndexNode {
  return { ...node, children: node.leaf ? [...node.children] : (node.children as IndexNode[]).map(copyNode) };
}

/** The solid ground as bodies meet it. With no outline it is open and has no bounds. */
export class Terrain {
  private readonly index = new RBush<Wall>();
  private readonly indexed = new ObstacleIndex();

  constructor(private outline: Outline<Obstacle> | undefined) {
    this.index.load(this.walls);
  }

  /** @internal One that can be changed apart from this. It is far quicker than indexing the walls again. */
  copy(): Terrain {
    const copy = new Terrain(undefined);
    copy.outline = this.outline;
    copy.index.fromJSON(copyNode(this.index.toJSON()));
    return copy;
  }

  /** @internal How far walls may have moved when they were snapped. */
  get tolerance(): number {
    return this.outline?.lattice.tolerance ?? 0;
  }

  get bounds(): Box | undefined {
    return this.outline?.lattice.bounds;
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
    const walls = this.index.search(queryFor(box));
    return walls.length > 1 ? walls.sort((a, b) => a.id - b.id) : walls;
  }

  isOpen(x: number, y: number): boolean {
    if (!this.outline) return true;
    const { minX, minY, maxX, maxY } = this.bounds!;
    if (!(x >= minX && x < maxX && y >= minY && y < maxY)) return false;
    const { grid, barring } = this.outline;
    if (
      grid?.isOpen(Math.floor((x - minX) / grid.cellSize), Math.floor((y - minY) / grid.cellSize)) === false
    )
      return false;
    return !this.obstacleAt(x, y) && !(barring && isBarred(barring, x, y));
  }

  obstacleAt(x: number, y: number): Obstacle | undefined {
    if (this.obstacles.length === 0) return undefined;
    return this.obstacleIndex()
      .near({ minX: x, minY: y, maxX: x, maxY: y })
      .findLast((obstacle) => areaContains(obstacle, x, y));
  }

  /** @internal For its own obstacles, or for those that an edit is about to give it. It holds until the next call. */
  obstacleIndex(obstacles: readonly Obstacle[] = this.obstacles): ObstacleIndex {
    return this.indexed.moveTo(obstacles);
  }

  /** @internal For an edit that gives `outline` these obstacles. */
  surroundingsFor(outline: Outline, obstacles: readonly Obstacle[]): Partial<Surroundings> {
    return {
      wallsNear: outline.wallList === this.outline?.wallList ? (box) => this.wallsNear(box) : undefined,
      obstaclesNear: (box) => this.obstacleIndex(obstacles).near(box),
    };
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
    const [before, { wallList }] = [this.outline!.wallList, outline];
    this.outline = outline;
    if (wallList === before) return;
    const { removed, added } = wallList.changeSince(before);
    if (4 * removed.length > wallList.length) this.index.clear().load(outline.walls);
    else {
      for (const wall of removed) this.index.remove(wall, isSameWall);
      for (const wall of added) this.index.insert(wall);
    }
  }
}
