import { type Course, createCoursePlace } from '../../ai/racing/line/course.ts';
import type { Thing } from '../../ai/racing/thing.ts';
import { clamp, hypot, lerp } from '../../math/scalar.ts';
import type { Segment } from '../../math/segment.ts';
import { boxAround, type Box } from '../../math/vector.ts';
import type { CarSurface } from '../../vehicles/vehicle.ts';
import { createPlace, type TrackPlace } from '../../world/track/parts.ts';
import type { Track } from '../../world/track/track.ts';
import type { Ground } from '../ground/ground.ts';

/** A stretch of road about as long as it is wide. */
export interface RoadStretch {
  from: number;
  to: number;
  /** Where its middle is. */
  place: TrackPlace;
  x: number;
  y: number;
  /** A disc of this radius covers it from barrier to barrier. */
  radius: number;
  /** Obstacles and patches, measured from the start of the course. Each is found when first asked for. */
  obstacles?: Thing[];
  patches?: Thing[];
}

/** Obstacles are cut into this many slices in a stretch, and patches into this many. */
const SLICES = { obstacle: 8, patch: 3 };
/** Walls are tried at this many points in a slice's length, and the surface at this many across the road. */
const WALL_POINTS = 4;
const SURFACE_POINTS = 24;

/** What is fixed on the road, cut into slices across one course. It is a cache of the track and the ground. */
export class RoadFixtures {
  readonly stretches: RoadStretch[];
  private walls: unknown;
  private layout: unknown;

  constructor(
    private readonly track: Track,
    private readonly course: Course,
    private readonly ground: Ground,
  ) {
    const count = Math.ceil(course.length / track.width);
    const length = course.length / count;
    const place = createPlace();
    // Following the course point by point keeps to the right level at a bridge.
    let point = 0;
    this.stretches = Array.from({ length: count }, (_, index) => {
      const middle = (index + 0.5) * length;
      for (; point * course.step <= middle; point++) track.follow(place, course.x[point], course.y[point]);
      const { x, y } = track.pointAt(place.distance);
      const { left, right } = track.gates[place.cell];
      const radius = hypot(left.x - right.x, left.y - right.y) + length / 2;
      return { from: index * length, to: (index + 1) * length, place: { ...place }, x, y, radius };
    });
  }

  /** Where a point on the ground is along and across the course, or null if that is not in the stretch. */
  measure(stretch: RoadStretch, x: number, y: number): ReturnType<Course['locate']> | null {
    const place = this.track.follow({ ...stretch.place }, x, y);
    if (this.track.gates[place.cell].overhead) return null;
    const found = this.course.locate({ x, y, place }, createCoursePlace());
    return found.distance >= stretch.from && found.distance < stretch.to ? found : null;
  }

  obstaclesIn(stretch: RoadStretch): readonly Thing[] {
    const { walls } = this.ground.terrain;
    if (walls !== this.walls) for (const other of this.stretches) other.obstacles = undefined;
    this.walls = walls;
    return (stretch.obstacles ??= this.sliceWalls(stretch));
  }

  patchesIn(stretch: RoadStretch): readonly Thing[] {
    const { layout } = this.ground;
    if (layout !== this.layout) for (const other of this.stretches) other.patches = undefined;
    this.layout = layout;
    return (stretch.patches ??= this.slicePatches(stretch));
  }

  private sliceWalls(stretch: RoadStretch): Thing[] {
    const { course, track } = this;
    const { terrain } = this.ground;
    const length = (stretch.to - stretch.from) / SLICES.obstacle;
    const box = boxAround([stretch], stretch.radius);
    const slices = Array.from({ length: SLICES.obstacle }, (): { distance: number; offset: number }[] => []);
    for (const wall of terrain.wallsNear(box)) {
      const { ax, ay, bx, by } = clipped(wall, box);
      const pieces = Math.max(1, Math.ceil((WALL_POINTS * hypot(bx - ax, by - ay)) / length));
      for (let piece = 0; piece <= pieces; piece++) {
        const found = this.measure(stretch, lerp(ax, bx, piece / pieces), lerp(ay, by, piece / pieces));
        if (!found || Math.abs(found.offset) > stretch.radius) continue;
        slices[Math.min(SLICES.obstacle - 1, Math.floor((found.distance - stretch.from) / length))].push(
          found,
        );
      }
    }
    return slices.flatMap((points) => {
      const things: Thing[] = [];
      const isSolid = (distance: number, offset: number): boolean => {
        const { x, y } = course.pointAt(distance, offset);
        return !terrain.isOpen(x, y);
      };
      for (const { distance, offset } of points.sort(
        (a, b) => a.offset - b.offset || a.distance - b.distance,
      )) {
        const last = things.at(-1);
        if (last && (offset - last.right < length / 2 || isSolid(distance, (offset + last.right) / 2))) {
          last.from = Math.min(last.from, distance);
          last.to = Math.max(last.to, distance);
          last.right = offset;
        } else things.push(fixture('obstacle', distance, distance, offset, offset, null));
      }
      // Solid ground that runs off the side of the road has no wall there to be found.
      for (const thing of things) {
        const middle = (thing.from + thing.to) / 2;
        if (thing === things[0] && isSolid(middle, thing.left - length / 2)) thing.left -= track.width;
        if (thing === things.at(-1) && isSolid(middle, thing.right + length / 2)) thing.right += track.width;
      }
      return things.filter(
        ({ from, left, right }) =>
          right > -course.read(course.left, from) - length && left < course.read(course.right, from) + length,
      );
    });
  }

  private slicePatches(stretch: RoadStretch): Thing[] {
    const { course, track, ground } = this;
    const length = (stretch.to - stretch.from) / SLICES.patch;
    const place = { ...stretch.place };
    const things: Thing[] = [];
    for (let slice = 0; slice < SLICES.patch; slice++) {
      const from = stretch.from + slice * length;
      const middle = from + length / 2;
      const edge = -course.read(course.left, middle);
      const step = (course.read(course.right, middle) - edge) / SURFACE_POINTS;
      for (let point = 0, before: CarSurface | undefined; point < SURFACE_POINTS; point++) {
        const left = edge + point * step;
        const { x, y } = course.pointAt(middle, left + step / 2);
        const { overhead } = track.gates[track.follow(place, x, y).cell];
        const surface =
          track.patchAt(place, x, y)?.surface ?? (overhead ? undefined : ground.carSurfaceAt(x, y));
        if (surface && surface === before) things.at(-1)!.right = left + step;
        else if (surface) things.push(fixture('patch', from, from + length, left, left + step, surface));
        before = surface;
      }
    }
    return things;
  }
}

function fixture(
  kind: Thing['kind'],
  from: number,
  to: number,
  left: number,
  right: number,
  surface: Thing['surface'],
): Thing {
  return {
    kind,
    from,
    to,
    left,
    right,
    speed: 0,
    drift: 0,
    standing: Infinity,
    queuing: false,
    car: null,
    surface,
  };
}

/** The part of a segment that is in a box. If it misses the box, a point of it. */
function clipped({ ax, ay, bx, by }: Segment, box: Box): Segment {
  let [first, last] = [0, 1];
  for (const [from, to, low, high] of [
    [ax, bx, box.minX, box.maxX],
    [ay, by, box.minY, box.maxY],
  ]) {
    if (from === to) continue;
    const [enters, leaves] = [(low - from) / (to - from), (high - from) / (to - from)];
    first = clamp(Math.min(enters, leaves), first, 1);
    last = clamp(Math.max(enters, leaves), 0, last);
  }
  last = Math.max(first, last);
  return { ax: lerp(ax, bx, first), ay: lerp(ay, by, first), bx: lerp(ax, bx, last), by: lerp(ay, by, last) };
}
