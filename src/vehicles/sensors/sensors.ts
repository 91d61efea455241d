import { wrapAngle } from '../../math/trig.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Car } from '../car.ts';
import {
  Lidar,
  type LidarOptions,
  type Scan,
  carScaleOf,
  STANDARD_LIDARS,
  type SensedWorld,
} from './lidar.ts';
import { Noise, NOISE_LEVELS, type NoiseLevel } from './noise.ts';

export interface SensorOptions {
  noise?: NoiseLevel;
  /** Exactly the LIDARs that the car has, by name. Without this it has `front`, `left` and `right`. */
  lidars?: Readonly<Record<string, LidarOptions>>;
}

/** Degrees by which each named LIDAR is turned to the right. */
export type Aim = Readonly<Record<string, number>>;

/** All that a car's sensors tell. Sideways values are positive to its right. */
export interface Readings {
  lidars: Scan[];
  /** Of the front and rear wheels, rad/s. */
  wheelSpeeds: [front: number, rear: number];
  /** Along the nose, m/s. */
  speed: number;
  /** In the car's frame: x forward, y to the right. */
  velocity: Vec2;
  /** m/s². */
  gLong: number;
  gLat: number;
  heading: number;
  yawRate: number;
  slipAngle: number;
  /** The marshals' signal, which no LIDAR could work out. */
  wrongWay: boolean;
}

/** The arcade model has no wheels, so its sensors suppose some of this radius, at full size. */
const ARCADE_WHEEL_RADIUS = 0.34;

/** Of the front and the rear axle, in rad/s. */
export function wheelSpeedsOf(car: Car): [front: number, rear: number] {
  if (car.spec.model === 'bicycle') return [car.front.wheelSpeed, car.rear.wheelSpeed];
  const rolling = car.speed / (ARCADE_WHEEL_RADIUS * carScaleOf(car));
  return [rolling, rolling];
}

/** The sensors of one car. */
export class Sensors {
  readonly lidars: readonly Lidar[];

  constructor(
    private readonly car: Car,
    private readonly options: SensorOptions,
    private readonly seed: number,
  ) {
    this.lidars = Object.entries(options.lidars ?? STANDARD_LIDARS).map(
      ([name, lidar]) => new Lidar(name, lidar, carScaleOf(car)),
    );
  }

  /** The same moment always gives the same readings, noise and all. */
  read(surroundings: SensedWorld, aim: Aim, tick: number): Readings {
    const { car } = this;
    const size = carScaleOf(car);
    const noise = new Noise(NOISE_LEVELS[this.options.noise ?? 'none'], this.seed, car.id, tick);
    const [front, rear] = wheelSpeedsOf(car);
    const speed = noise.blur(car.speed, 0.05 * size);
    return {
      wheelSpeeds: [noise.blur(front, 0.2), noise.blur(rear, 0.2)],
      speed,
      velocity: { x: speed, y: noise.blur(car.vy * car.forwardX - car.vx * car.forwardY, 0.05 * size) },
      gLong: noise.blur(car.gLong, 0.1),
      gLat: noise.blur(car.gLat, 0.1),
      heading: wrapAngle(noise.blur(car.heading, 0.003)),
      yawRate: noise.blur(car.yawRate, 0.003),
      slipAngle: noise.blur(car.slipAngle, 0.002),
      wrongWay: car.timing.wrongWay,
      lidars: this.lidars.map((lidar) =>
        lidar.scan(car, surroundings, Object.hasOwn(aim, lidar.name) ? aim[lidar.name] : 0, noise),
      ),
    };
  }
}
