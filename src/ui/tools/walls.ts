import { distance, type Vec2 } from '../../math/vector.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import type { Workbench } from '../workbench.ts';
import { eraseWallAt } from './erase.ts';
import { checkHasField, checkOnField, outlineDrag, paintOutline } from './outline-drag.ts';
import { freshName, tidy } from './picking.ts';

/** Opens an obstacle to a team, or shuts it again. */
export function toggleGate(bench: Workbench, { name, openTo = [] }: Obstacle, team: number): void {
  const others = openTo.filter((each) => each !== team);
  bench.issue({ do: 'setGate', name, openTo: others.length < openTo.length ? others : [...openTo, team] });
}

/** Draws obstacles, moves them by dragging, and deletes them on a right click. */
export class WallTool implements Tool {
  private pointer?: Vec2;

  constructor(
    private readonly bench: Workbench,
    private readonly kind: 'wall' | 'polygon' | 'gate',
  ) {}

  press({ at, secondary }: Press): Gesture | undefined {
    if (!secondary) checkHasField(this.bench, 'Walls');
    const obstacle = this.bench.sim.ground.terrain.obstacleAt(at.x, at.y);
    if (secondary) return obstacle && { finish: () => eraseWallAt(this.bench, at) };
    // A gate is drawn from one wall to the next, so its drag may begin on one.
    if (this.kind === 'gate') return this.clickOrDraw(at, obstacle);
    return obstacle ? this.carry(obstacle, at) : this.draw(at);
  }

  erase(): void {
    if (this.pointer) eraseWallAt(this.bench, this.pointer);
  }

  paint(mesh: QuadMesh, pointer: Vec2 | undefined): void {
    const { sim, camera } = this.bench;
    this.pointer = pointer;
    const obstacle = pointer && sim.ground.terrain.obstacleAt(pointer.x, pointer.y);
    if (obstacle) paintOutline(mesh, obstacle.polygon, PALETTE.amber, camera.pixel);
  }

  private carry({ name, polygon }: Obstacle, start: Vec2): Gesture {
    const { bench } = this;
    let [dx, dy] = [0, 0];
    const moved = (): Vec2[] => polygon.map(({ x, y }) => ({ x: x + dx, y: y + dy }));
    return {
      move: ({ x, y }) => ([dx, dy] = tidy({ x: x - start.x, y: y - start.y }, bench.camera.pixel)),
      paint: (mesh) => paintOutline(mesh, moved(), PALETTE.amber, bench.camera.pixel),
      finish: () => {
        if (dx === 0 && dy === 0) return;
        checkOnField(bench, moved(), 'A wall');
        bench.issue({ do: 'moveObstacle', name, by: [dx, dy] });
      },
    };
  }

  private clickOrDraw(start: Vec2, obstacle: Obstacle | undefined): Gesture {
    const { bench } = this;
    const drag = this.draw(start);
    return {
      ...drag,
      finish: (last) => {
        const isClick = distance(start, last.at) < CLICK_PIXELS * bench.camera.pixel;
        if (isClick && obstacle) toggleGate(bench, obstacle, bench.brush.team);
        else drag.finish!(last);
      },
    };
  }

  private draw(start: Vec2): Gesture {
    const { bench, kind } = this;
    return outlineDrag(start, kind === 'polygon', bench.camera.pixel, {
      colour: PALETTE.amber,
      made(shape, polygon) {
        checkOnField(bench, polygon, 'A wall');
        const name = freshName(bench, kind === 'gate' ? 'gate' : 'wall');
        const openTo = kind === 'gate' ? [bench.brush.team] : undefined;
        bench.issue({ do: 'addObstacle', name, ...shape, openTo });
      },
    });
  }
}
