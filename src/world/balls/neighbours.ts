import { hypot, square } from '../../math/scalar.ts';
import { distanceToSegment, type Segment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';
import { BoxTree } from '../box-tree.ts';
import type { Ball } from './ball.ts';

/** The walls that come within `reach` of a point, and maybe others, always in the same order. */
export type WallFinder = (x: number, y: number, reach: number) => readonly Segment[];

/** A ball's lists hold while it stays within `margin` of where it was when they were made. */
interface Home extends Box {
  index: number;
  x: number;
  y: number;
  margin: number;
  reach: number;
}

/** Lists last for about this many ticks of the fastest ball's motion. */
const TICKS_AHEAD = 6;
/** In radii. */
const MARGINS = { least: 0.5, most: 2 };

/**
 * What each ball may touch soon. The lists are in a fixed order and only ever too long, so the moment at which
 * they are made again changes no result.
 */
export class BallNeighbours {
  /** Two balls for each pair. */
  pairs: Ball[] = [];
  besideWalls: { ball: Ball; walls: Segment[] }[] = [];
  private homes: Home[] = [];
  private balls?: readonly Ball[];

  constructor(private readonly wallsNear: WallFinder) {}

  forget(): void {
    this.balls = undefined;
  }

  update(balls: readonly Ball[], dt: number): void {
    if (balls !== this.balls || this.anyStrayed(balls)) this.rebuild(balls, dt);
  }

  private anyStrayed(balls: readonly Ball[]): boolean {
    for (let index = 0; index < balls.length; index++) {
      const home = this.homes[index];
      if (square(balls[index].x - home.x) + square(balls[index].y - home.y) > square(home.margin))
        return true;
    }
    return false;
  }

  private rebuild(balls: readonly Ball[], dt: number): void {
    const travel = TICKS_AHEAD * dt * balls.reduce((most, { vx, vy }) => Math.max(most, hypot(vx, vy)), 0);
    const homes = balls.map(({ x, y, radius }, index): Home => {
      const margin = Math.min(MARGINS.most * radius, Math.max(MARGINS.least * radius, travel));
      const reach = radius + margin;
      return {
        minX: x - reach,
        minY: y - reach,
        maxX: x + reach,
        maxY: y + reach,
        index,
        x,
        y,
        margin,
        reach,
      };
    });
    const tree = new BoxTree(homes);
    this.pairs = [];
    this.besideWalls = [];
    for (const home of homes) {
      const { index, x, y, reach } = home;
      const near = tree
        .search(home)
        .filter((other) => other.index > index && hypot(other.x - x, other.y - y) < reach + other.reach);
      for (const other of near.sort((a, b) => a.index - b.index))
        this.pairs.push(balls[index], balls[other.index]);
      const walls = this.wallsNear(x, y, reach).filter((wall) => distanceToSegment(wall, x, y) < reach);
      if (walls.length > 0) this.besideWalls.push({ ball: balls[index], walls });
    }
    this.homes = homes;
    this.balls = balls;
  }
}
