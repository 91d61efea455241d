import { Component } from 'excalibur';
import type { Hasher } from '../math/hash.ts';
import { createPlace, type TrackPlace } from '../world/track/parts.ts';
import { type CarTiming, createTiming } from '../world/track/timing.ts';
import type { Track } from '../world/track/track.ts';
import type { CarSpec } from './specs.ts';
import { type Controls, createVehicle, type Vehicle } from './vehicle.ts';

/** What a hand has set. With `assist` it comes from keys or a stick, and is eased into the controls. */
export interface ManualInput extends Controls {
  assist: boolean;
}

/** A vehicle in a simulation. It is plain data: read it freely, and change it through commands. */
export interface Car extends Vehicle {
  readonly id: number;
  /** The name of the entry that made it. A set of several cars has "name 1", "name 2" and so on. */
  readonly name: string;
  /** That entry's own name, which its cars share. */
  readonly set: string;
  /** Null while a CPU driver has the car. */
  manual: ManualInput | null;
  /** The pose a tick ago, for drawing between ticks. */
  previousX: number;
  previousY: number;
  previousHeading: number;
  /** All zero when there is no track. */
  place: TrackPlace;
  timing: CarTiming;
  /** A long scrape counts once. */
  wallHits: number;
  carHits: number;
  /** The last tick on which it touched each. */
  wallTick: number;
  carTick: number;
}

const LONG_AGO = -1e9;

export function createCar(id: number, name: string, set: string, spec: CarSpec): Car {
  return Object.assign(createVehicle(spec), {
    id,
    name,
    set,
    manual: null,
    previousX: 0,
    previousY: 0,
    previousHeading: 0,
    place: createPlace(),
    timing: createTiming(),
    wallHits: 0,
    carHits: 0,
    wallTick: LONG_AGO,
    carTick: LONG_AGO,
  });
}

/** Makes `to` equal to `from`, sharing nothing that is ever changed in place. */
export function copyCar(from: Car, to: Car = createCar(from.id, from.name, from.set, from.spec)): Car {
  return Object.assign(to, from, {
    controls: Object.assign(to.controls, from.controls),
    front: Object.assign(to.front, from.front),
    rear: Object.assign(to.rear, from.rear),
    place: Object.assign(to.place, from.place),
    timing: Object.assign(to.timing, from.timing),
  });
}

/** Maps, units and balls are all on the ground, so a car on a bridge meets none of them. */
export function isOnBridge({ place }: Car, track: Track | null): boolean {
  return track !== null && track.gates[place.cell].overhead;
}

export function hashCar(car: Car, hasher: Hasher): void {
  const { id, x, y, heading, vx, vy, yawRate, gLong, front, rear, timing } = car;
  hasher.numbers([
    id,
    x,
    y,
    heading,
    vx,
    vy,
    yawRate,
    gLong,
    front.spin,
    rear.spin,
    car.wallHits,
    car.carHits,
  ]);
  hasher.numbers([timing.position, timing.progress, timing.nextMark, ...timing.laps]);
  for (const part of [car.spec, car.controls, car.manual ?? {}]) {
    for (const value of Object.values(part)) if (typeof value !== 'string') hasher.number(Number(value));
  }
}

export class CarComponent extends Component {
  constructor(readonly car: Car) {
    super();
  }
}
