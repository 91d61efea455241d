import { cos, sin } from '../../math/trig.ts';
import { boxAround, type Pair, type Vec2 } from '../../math/vector.ts';
import { castAtBarriers } from '../../world/rays/at-barriers.ts';
import { castAtBox } from '../../world/rays/at-box.ts';
import { castAtDisc } from '../../world/rays/at-disc.ts';
import { castAtWalls } from '../../world/rays/at-walls.ts';
import { Fan } from '../../world/rays/fan.ts';
import type { Terrain } from '../../world/terrain/terrain.ts';
import { createPlace } from '../../world/track/parts.ts';
import type { Track } from '../../world/track/track.ts';
import { type Car, isOnBridge } from '../car.ts';
import type { Noise } from './noise.ts';

export const DEGREE = Math.PI / 180;
/** A driver can turn a LIDAR this many degrees either way from its direction. */
export const AIM_LIMIT = 30;
const FULL_SIZE_LENGTH = 4.529;

export interface LidarOptions {
  /** Degrees from the first ray to the last. */
  fov?: number;
  rays?: number;
  /** Metres. */
  range?: number;
  /** Degrees to the right of the nose. */
  direction?: number;
  /** Forward and to the right of the car's centre, as shares of its half length and half width. */
  mount?: Pair;
}

export const STANDARD_LIDARS: Readonly<Record<string, LidarOptions>> = {
  front: { direction: 0, mount: [1, 0] },
  left: { direction: -90, mount: [0, -1] },
  right: { direction: 90, mount: [0, 1] },
};

/** One sweep of a LIDAR, from left to right. */
export class Scan {
  #points?: Float64Array;
  readonly #heading: number;

  constructor(
    readonly name: string,
    /** Where the rays start, in the world. */
    readonly x: number,
    readonly y: number,
    heading: number,
    /** What a ray reads when it meets nothing. */
    readonly range: number,
    /** Radians to the right of the car's nose. Scans may share this array. */
    readonly angles: Float64Array,
    readonly ranges: Float64Array,
  ) {
    this.#heading = heading;
  }

  /** Where each ray ends, in the world: x, y, x, y and so on. Few readers want these, so they wait to be asked. */
  get points(): Float64Array {
    const { x, y, angles, ranges } = this;
    return (this.#points ??= new Float64Array(2 * ranges.length).map((_, index) => {
      const direction = this.#heading + angles[index >> 1];
      return index & 1 ? y + ranges[index >> 1] * sin(direction) : x + ranges[index >> 1] * cos(direction);
    }));
  }
}

/** What there is to see. */
export interface SensedWorld {
  readonly track: Track | null;
  readonly cars: readonly Car[];
  readonly terrain: Terrain;
  /** Visits at least those units and balls that are within `reach` of a point. */
  forEachDisc(near: Vec2, reach: number, visit: (x: number, y: number, radius: number) => void): void;
}

/** How large a car is beside the default one. Ranges and their errors go with it. */
export const carScaleOf = (car: Car): number => car.spec.length / FULL_SIZE_LENGTH;

function mountedAt(car: Car, [forward, right]: Pair): Pair {
  const along = (forward * car.spec.length) / 2;
  const across = (right * car.spec.width) / 2;
  return [
    car.x + along * car.forwardX - across * car.forwardY,
    car.y + along * car.forwardY + across * car.forwardX,
  ];
}

/** Casts a fan that starts on a car at the walls, barriers, cars, units and balls of its level. */
function castFrom(car: Car, fan: Fan, { track, cars, terrain, forEachDisc }: SensedWorld): void {
  const isOnGround = !isOnBridge(car, track);
  if (terrain.bounds && isOnGround) castAtWalls(fan, terrain.wallsNear(boxAround([fan], fan.range)));
  let isInSight = (_other: Car): boolean => true;
  if (track) {
    const { cell } = track.follow(createPlace(car.place.cell), fan.x, fan.y);
    const { ahead, behind } = castAtBarriers(fan, track, cell);
    const { gates } = track;
    const from = gates[(((cell - behind) % gates.length) + gates.length) % gates.length].distance;
    const span =
      ahead + behind + 1 >= gates.length
        ? Infinity
        : track.wrap(gates[(cell + ahead + 1) % gates.length].distance - from);
    isInSight = ({ place, spec }) => {
      // Its centre may be beyond the last cell seen while its tail is not.
      const overhang = spec.length + track.width;
      return track.wrap(place.distance - from + overhang) <= span + 2 * overhang;
    };
  }
  for (const other of cars) if (other !== car && isInSight(other)) castAtBox(fan, other, other.spec);
  if (isOnGround) forEachDisc(fan, fan.range, (x, y, radius) => castAtDisc(fan, x, y, radius));
}

export class Lidar {
  private readonly fan: Fan;
  private readonly direction: number;
  private readonly mount: Pair;
  private aimed?: { direction: number; angles: Float64Array };

  constructor(
    readonly name: string,
    options: LidarOptions,
    private readonly size: number,
  ) {
    const standard = Object.hasOwn(STANDARD_LIDARS, name) ? STANDARD_LIDARS[name] : {};
    const { fov = 90, rays = 20, range = 200 * size } = options;
    // On a full circle the last ray would repeat the first.
    this.fan = new Fan(rays, Math.min(fov, 360 - 360 / rays) * DEGREE, range);
    this.direction = options.direction ?? standard.direction ?? 0;
    this.mount = options.mount ?? standard.mount ?? [0, 0];
  }

  scan(car: Car, surroundings: SensedWorld, aim: number, noise: Noise): Scan {
    const { fan, name, size } = this;
    const direction = (this.direction + aim) * DEGREE;
    castFrom(car, fan.point(...mountedAt(car, this.mount), car.heading + direction), surroundings);
    if (this.aimed?.direction !== direction) {
      this.aimed = {
        direction,
        angles: fan.dx.map((_, ray) => direction + (ray - (fan.count - 1) / 2) * fan.step),
      };
    }
    noise.blurRanges(fan.ranges, fan.range, 0.02 * size, 0.002);
    return new Scan(name, fan.x, fan.y, car.heading, fan.range, this.aimed.angles, fan.ranges.slice());
  }
}
