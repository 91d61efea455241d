import * as z from 'zod/mini';
import { type Car, createCar } from '../../vehicles/car.ts';
import { defaultSpec } from '../../vehicles/specs.ts';
import { readSpeed, setHeading } from '../../vehicles/vehicle.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import { driverFields } from '../driving/schema.ts';
import { integer, label, real } from '../fields.ts';
import { rememberPose } from './barriers.ts';
import { modelSchema, withChanges } from './spec-schema.ts';

const maybe = z.nullable(real);
const times = z.readonly(z.array(real));

/** These schemas are the format: a field of a car that they do not name is not kept. */
const carSchema = z.object({
  id: integer(0),
  name: z.string(),
  set: label,
  spec: z.catchall(z.object({ model: modelSchema }), z.union([real, z.boolean()])),
  x: real,
  y: real,
  heading: real,
  vx: real,
  vy: real,
  yawRate: real,
  /** It tells a bridge from the road beneath. */
  place: z.object({ distance: real }),
  manual: z.nullable(
    z.object({ throttle: real, brake: real, steer: real, reverse: z.boolean(), assist: z.boolean() }),
  ),
  wallHits: real,
  carHits: real,
  timing: z.object({
    position: real,
    progress: real,
    furthest: real,
    nextMark: integer(0),
    laps: times,
    bestLap: maybe,
    lapStart: maybe,
    headStart: z.boolean(),
    sectorStart: real,
    sectors: times,
    lastSectors: times,
    bestSectors: times,
    gap: real,
    lapsDown: real,
    wrongWay: z.boolean(),
    finishTime: maybe,
  }),
  result: z.nullable(z.object({ time: real, driver: label, wallHits: real, carHits: real, lapsDown: real })),
  seat: z.object({ ...driverFields, aim: z.record(label, real) }),
});

export const lastingRace = z.object({
  walls: z.enum(['bounce', 'stop']),
  laps: z.nullable(integer(1)),
  /** When the leader passed each timing mark. */
  firstPassed: z.array(real),
  cars: z.array(carSchema),
});

export function resumeCar(saved: z.output<typeof carSchema>, track: Track | null): Car {
  const { id, name, set, spec, heading, place, timing, seat: _seat, ...rest } = saved;
  const car = Object.assign(
    createCar(id, name, set, withChanges(defaultSpec(spec.model), spec as object)),
    rest,
  );
  Object.assign(car.timing, timing);
  setHeading(car, heading);
  readSpeed(car);
  rememberPose(car);
  if (track) {
    // The timekeeper would go through every mark in between.
    if (timing.finishTime === null && timing.progress > (timing.laps.length + 3) * track.length)
      throw new InputError(`${name} has gone further than its laps allow`);
    car.place.cell = track.cellAt(place.distance);
    track.follow(car.place, car.x, car.y);
  }
  return car;
}
