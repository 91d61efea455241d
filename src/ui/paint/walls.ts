import { createRandom, nextBetween } from '../../math/random.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { boxAround, type Vec2 } from '../../math/vector.ts';
import { Outline, type Wall } from '../../world/terrain/outline.ts';
import { growBox } from '../../world/terrain/shape.ts';
import { type Obstacle, Terrain } from '../../world/terrain/terrain.ts';
import { ROCK, TUFT } from '../art/scenery-sprites.ts';
import { faded, mixed } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { forEachTriangle } from './shapes.ts';

/** Up to this many walls, a whole map is triangulated again within a frame. */
const QUICK_WALLS = 1500;
const WEATHER_MARKS = 500;

/** Blocked ground, ready to draw. */
export interface WallPicture {
  solid: Float64Array;
  /** Without the map's own border. */
  walls: Wall[];
  obstacles: ReadonlySet<Obstacle>;
}

const known = new WeakMap<Terrain, { walls: readonly Wall[]; wallPictures: WallPicture[] }>();

export function wallPictureOf(terrain: Terrain): WallPicture {
  const bounds = terrain.bounds!;
  const { minX, minY, maxX, maxY } = growBox(bounds, -(bounds.maxX - bounds.minX) / 1e5);
  const walls = terrain.walls.filter(
    (wall) => wall.maxX > minX && wall.minX < maxX && wall.maxY > minY && wall.minY < maxY,
  );
  return { solid: terrain.solidTriangles(), walls, obstacles: new Set(terrain.obstacles) };
}

/** The whole terrain; or for a large map, what it was, and then the obstacles added since. */
export function wallPicturesOf(terrain: Terrain): WallPicture[] {
  const { bounds, walls, obstacles } = terrain;
  const last = known.get(terrain);
  if (!bounds || last?.walls === walls) return last?.wallPictures ?? [];
  const base = last?.wallPictures[0];
  const added = obstacles.filter((obstacle) => !base?.obstacles.has(obstacle));
  const onlyAdded = base?.obstacles.size === obstacles.length - added.length;
  const { minX, minY, maxX, maxY } = bounds;
  const wallPictures =
    onlyAdded && walls.length > QUICK_WALLS
      ? [
          base,
          wallPictureOf(
            new Terrain(Outline.of({ origin: [minX, minY], size: [maxX - minX, maxY - minY] }, added)),
          ),
        ]
      : [wallPictureOf(terrain)];
  known.set(terrain, { walls, wallPictures });
  return wallPictures;
}

/** Walls look `height` tall. Their south faces are drawn inside their outline, so no unit seems to be in one. */
export function paintWalls(mesh: QuadMesh, wallPicture: WallPicture, height: number, pixel: number): void {
  const walls = wallPicture.walls.map(({ ax, ay, bx, by, nx, ny }) => ({
    a: { x: ax, y: ay },
    b: { x: bx, y: by },
    nx,
    ny,
  }));
  const top = ({ x, y }: Vec2): Vec2 => ({ x, y: y - height });
  const cast = ({ x, y }: Vec2): Vec2 => ({ x: x + height * 1.1, y: y + height * 0.8 });
  const rim = Math.max(pixel, height / 6);
  if (height > pixel / 2) {
    for (const { a, b, nx, ny } of walls)
      if (nx * 1.1 + ny * 0.8 > 0) mesh.quad(a, b, cast(b), cast(a), PALETTE.shadow);
  }
  forEachTriangle(wallPicture.solid, (a, b, c) => mesh.triangle(a, b, c, PALETTE.stone));
  // From far off a wall's height is under a pixel, and a large map has tens of thousands of walls.
  if (height <= pixel / 2) return;
  for (const { a, b, ny } of walls) if (ny <= 0) mesh.line(a, b, rim, PALETTE.stoneRim);
  for (const { a, b, nx, ny } of walls) {
    if (ny <= 0) continue;
    const face = mixed(PALETTE.stoneFace, PALETTE.ink, 0.12 * (nx + 1));
    mesh.quad(a, b, top(b), top(a), face);
    if (nx !== 0) mesh.line(a, b, pixel, face);
    mesh.line(top(a), top(b), rim, PALETTE.stoneRim);
  }
}

/** Stones and scrub on the tops of broad walls, which would be blank without them. */
export function paintWeathering(mesh: QuadMesh, terrain: Terrain, height: number): void {
  const { minX, minY, maxX, maxY } = terrain.bounds!;
  const random = createRandom(2);
  for (let mark = 0; mark < WEATHER_MARKS; mark++) {
    const [x, y] = [nextBetween(random, minX, maxX), nextBetween(random, minY, maxY)];
    const size = height * nextBetween(random, 0.5, 1.3);
    const isNear = (wall: Wall): boolean => distanceToSegment(wall, x, y) < size + height;
    if (terrain.isOpen(x, y) || terrain.wallsNear(boxAround([{ x, y }], size + height)).some(isNear))
      continue;
    if (mark % 3 === 0) mesh.sprite(ROCK, x, y, size, 0, faded(PALETTE.stoneRim, 0.8));
    else mesh.sprite(TUFT, x, y, size * 0.7, 0, faded(PALETTE.stoneFace, 0.4));
  }
}
