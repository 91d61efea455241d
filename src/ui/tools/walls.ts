import { boxAround, distance, fromPair, type Vec2 } from '../../math/vector.ts';
import type { Shape } from '../../world/terrain/shape.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { faded } from '../gfx/colour.ts';
import type { Mesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import { fillPolygon } from '../paint/shapes.ts';
import type { Workbench } from '../workbench.ts';
import { eraseWallAt } from './erase.ts';
import { freshName, tidy } from './picking.ts';

/** A freehand outline gets a corner each time that the pointer has moved this far. */
const CORNER_PIXELS = 14;

/** Draws obstacles as boxes or freehand, moves them by dragging, and deletes them on a right click. */
export class WallTool implements Tool {
  private pointer?: Vec2;

  constructor(
    private readonly bench: Workbench,
    private readonly freehand: boolean,
  ) {}

  press({ at, secondary }: Press): Gesture | undefined {
    const obstacle = this.bench.sim.ground.terrain.obstacleAt(at.x, at.y);
    if (secondary) return obstacle && { finish: () => eraseWallAt(this.bench, at) };
    return obstacle ? this.carry(obstacle, at) : this.draw(at);
  }

  erase(): void {
    if (this.pointer) eraseWallAt(this.bench, this.pointer);
  }

  paint(mesh: Mesh, pointer: Vec2 | undefined): void {
    this.pointer = pointer;
    const obstacle = pointer && this.bench.sim.ground.terrain.obstacleAt(pointer.x, pointer.y);
    if (obstacle) this.paintOutline(mesh, obstacle.polygon);
  }

  private paintOutline(mesh: Mesh, polygon: readonly Vec2[]): void {
    fillPolygon(mesh, polygon, faded(PALETTE.amber, 0.35));
    mesh.polyline(polygon, 2 * this.bench.camera.pixel, PALETTE.amber, true);
  }

  private carry({ name, polygon }: Obstacle, start: Vec2): Gesture {
    const { bench } = this;
    let [dx, dy] = [0, 0];
    return {
      move: ({ x, y }) => ([dx, dy] = tidy({ x: x - start.x, y: y - start.y }, bench.camera.pixel)),
      paint: (mesh) =>
        this.paintOutline(
          mesh,
          polygon.map(({ x, y }) => ({ x: x + dx, y: y + dy })),
        ),
      finish: () => {
        if (dx === 0 && dy === 0) return;
        bench.edit(
          () => ({ do: 'moveObstacle', name, by: [dx, dy] }),
          () => [{ do: 'moveObstacle', name, by: [-dx, -dy] }],
        );
      },
    };
  }

  private draw(start: Vec2): Gesture {
    const { bench, freehand } = this;
    const { pixel } = bench.camera;
    let polygon = [start];
    return {
      move: (at) => {
        if (!freehand) polygon = [start, { x: at.x, y: start.y }, at, { x: start.x, y: at.y }];
        else if (distance(polygon.at(-1)!, at) > CORNER_PIXELS * pixel) polygon.push(at);
      },
      paint: (mesh) => this.paintOutline(mesh, polygon),
      finish: () => {
        const { minX, minY, maxX, maxY } = boxAround(polygon);
        const [width, height] = [maxX - minX, maxY - minY];
        if (polygon.length < 3 || Math.max(width, height) < CLICK_PIXELS * pixel) return;
        // A straight stroke makes a thin wall.
        const size = fromPair([Math.max(width, 4 * pixel), Math.max(height, 4 * pixel)]);
        const shape: Shape = freehand
          ? { polygon: polygon.map((corner) => tidy(corner, pixel)) }
          : { rect: [...tidy({ x: minX, y: minY }, pixel), ...tidy(size, pixel)] };
        const name = freshName(bench, 'wall');
        bench.edit(
          () => ({ do: 'addObstacle', name, ...shape }),
          () => [{ do: 'removeObstacle', name }],
        );
      },
    };
  }
}
