import type { Vec2 } from '../../math/vector.ts';
import { TILE_SIZE } from '../../world/track/track.ts';
import { faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Gesture, Press, Tool } from '../input/gesture.ts';
import type { Workbench } from '../workbench.ts';
import { replaceTrack } from './replace-track.ts';
import { describeLoop } from './tile-route.ts';
import { extendStroke, roadAlong } from './tile-stroke.ts';

/** Tiles smaller than this on the screen cannot be told apart. */
const LEAST_TILE_PIXELS = 8;

const tileAt = ({ x, y }: Vec2): Vec2 => ({ x: Math.floor(x / TILE_SIZE), y: Math.floor(-y / TILE_SIZE) });
const centreOf = ({ x, y }: Vec2): Vec2 => ({ x: (x + 0.5) * TILE_SIZE, y: -(y + 0.5) * TILE_SIZE });

/** Lays a tile track along one stroke, and starts a race on it. */
export class TileTool implements Tool {
  constructor(private readonly bench: Workbench) {}

  press({ at, secondary }: Press): Gesture | undefined {
    if (secondary) return undefined;
    if (!this.tilesShow) {
      this.bench.say('Zoom in until the tiles show.');
      return undefined;
    }
    const route = [tileAt(at)];
    return {
      move: (to) => extendStroke(route, tileAt(to)),
      paint: (mesh) => {
        const points = route.map(centreOf);
        for (const point of points) mesh.disc(point, TILE_SIZE * 0.31, PALETTE.deck);
        mesh.polyline(points, TILE_SIZE * 0.6, PALETTE.deck);
        mesh.polyline(points, TILE_SIZE * 0.04, PALETTE.chalk);
        mesh.disc(points[0], TILE_SIZE * 0.2, PALETTE.amber);
      },
      finish: () => {
        if (route.length < 3) return;
        replaceTrack(this.bench, {
          name: 'My tile track',
          tiles: describeLoop(roadAlong(route), route.length / 100),
        });
      },
    };
  }

  paint(mesh: QuadMesh, pointer: Vec2 | undefined): void {
    if (!this.tilesShow) return;
    const { visible, pixel } = this.bench.camera;
    const faint = faded(PALETTE.chalk, 0.22);
    const first = (from: number): number => Math.ceil(from / TILE_SIZE) * TILE_SIZE;
    for (let x = first(visible.minX); x < visible.maxX; x += TILE_SIZE)
      mesh.line({ x, y: visible.minY }, { x, y: visible.maxY }, pixel, faint);
    for (let y = first(visible.minY); y < visible.maxY; y += TILE_SIZE)
      mesh.line({ x: visible.minX, y }, { x: visible.maxX, y }, pixel, faint);
    if (pointer) mesh.disc(centreOf(tileAt(pointer)), TILE_SIZE * 0.3, faded(PALETTE.amber, 0.6));
  }

  private get tilesShow(): boolean {
    return TILE_SIZE * this.bench.camera.zoom >= LEAST_TILE_PIXELS;
  }
}
