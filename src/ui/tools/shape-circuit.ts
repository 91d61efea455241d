import { clamp } from '../../math/scalar.ts';
import { between, distance, fromPair, type Vec2 } from '../../math/vector.ts';
import { buildTrack, type TrackInput } from '../../sim/race/track-schema.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import { faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import { dashes } from '../paint/shapes.ts';
import type { Workbench } from '../workbench.ts';
import { tidy } from './picking.ts';
import { replaceTrack } from './replace-track.ts';

const HANDLE_PIXELS = 7;
const FEWEST_POINTS = 4;
const ROAD_WIDTH = 12;

/** Reshapes the track as a spline through points that can be dragged, added and removed. */
export class CircuitTool implements Tool {
  private dragging = false;

  constructor(private readonly bench: Workbench) {}

  press({ at, secondary }: Press): Gesture | undefined {
    const { pixel } = this.bench.camera;
    const points = this.points();
    let index = points.findIndex((point) => distance(point, at) < 2 * HANDLE_PIXELS * pixel);
    if (secondary) {
      if (index < 0 || points.length <= FEWEST_POINTS) return undefined;
      return { finish: () => replaceTrack(this.bench, this.circuit(points.toSpliced(index, 1))) };
    }
    if (index < 0) {
      if (!this.bench.sim.race.track?.locate(at.x, at.y)) return undefined;
      const gaps = points.map((point, leg) => distance(at, between(point, points.at(leg - 1)!, 0.5)));
      index = gaps.indexOf(Math.min(...gaps)) || points.length;
      points.splice(index, 0, at);
    }
    let preview: Track | undefined;
    let dragged = false;
    this.dragging = true;
    return {
      move: (to) => {
        dragged ||= distance(at, to) > CLICK_PIXELS * pixel;
        if (!dragged) return;
        points[index] = to;
        preview = this.tryToBuild(points);
      },
      paint: (mesh) => {
        for (const side of ['left', 'right'] as const) {
          mesh.polyline(preview?.gates.map((gate) => gate[side]) ?? [], 2 * pixel, PALETTE.amber, true);
        }
        this.paintHandles(mesh, points);
      },
      cancel: () => (this.dragging = false),
      finish: () => {
        this.dragging = false;
        // With no track yet, a click takes the oval as it is offered.
        if (dragged || !this.bench.sim.race.track) replaceTrack(this.bench, this.circuit(points));
      },
    };
  }

  paint(mesh: QuadMesh): void {
    if (!this.dragging) this.paintHandles(mesh, this.points());
  }

  private paintHandles(mesh: QuadMesh, points: Vec2[]): void {
    const { pixel } = this.bench.camera;
    dashes(mesh, [...points, points[0]], 1.2 * pixel, faded(PALETTE.chalk, 0.5));
    for (const point of points) {
      mesh.disc(point, HANDLE_PIXELS * pixel, PALETTE.ink);
      mesh.disc(point, (HANDLE_PIXELS - 2) * pixel, PALETTE.amber);
    }
  }

  /** The track's own control points, or points along it, or with no track an oval to begin from. */
  private points(): Vec2[] {
    const { sim, camera } = this.bench;
    const { track } = sim.race;
    const source = sim.setup.track;
    if (typeof source === 'object' && source.smooth) {
      const points = source.centre!.map(([x, y]) => fromPair([x, y]));
      return distance(points[0], points.at(-1)!) === 0 ? points.slice(0, -1) : points;
    }
    if (track) {
      const count = Math.round(clamp(track.length / (4.5 * track.width), 8, 80));
      return Array.from({ length: count }, (_, index) => track.pointAt((index * track.length) / count));
    }
    const reach = Math.max(2 * ROAD_WIDTH, camera.height * camera.pixel * 0.27);
    return Array.from({ length: 8 }, (_, index) => ({
      x: camera.x + 1.3 * reach * Math.sin((index * Math.PI) / 4),
      y: camera.y - reach * Math.cos((index * Math.PI) / 4),
    }));
  }

  private circuit(points: Vec2[]): TrackInput {
    const { width = ROAD_WIDTH, scale = 1 } = this.bench.sim.race.track ?? {};
    // The first point comes again at the end, or a long last step would look like an open road.
    const centre = [...points, points[0]].map((point) => tidy(point, width / 100));
    return { name: 'My circuit', centre, width: Number(width.toPrecision(3)), scale, smooth: true };
  }

  private tryToBuild(points: Vec2[]): Track | undefined {
    try {
      return buildTrack(this.circuit(points));
    } catch (error) {
      // On the way to a good shape, a drag passes through bad ones.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
