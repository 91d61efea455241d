import { Component, vec, type Vector } from 'excalibur';
import { createPlace, type TrackPlace } from '../world/track/parts.ts';
import { type CarTiming, createTiming } from '../world/track/timing.ts';
import type { Track } from '../world/track/track.ts';
import type { CarSpec } from './specs.ts';
import { type Controls, createVehicle, type Vehicle } from './vehicle.ts';

/** What a hand has set. With `assist` it comes from keys or a stick, and is eased into the controls. */
export interface ManualInput extends Controls {
  assist: boolean;
}

/** How a car's race went, as it stood at its flag. */
export interface CarResult {
  /** Seconds since the green light. */
  readonly time: number;
  /** The CPU driver's name, "you" for assisted keys, or "outside". */
  readonly driver: string;
  readonly wallHits: number;
  readonly carHits: number;
  readonly lapsDown: number;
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
  /** Null until it has finished. */
  result: CarResult | null;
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
    result: null,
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

/** Makes an entity a car. It reads the simulation as it is now. */
export class CarComponent extends Component {
  constructor(readonly car: Car) {
    super();
  }

  get id(): number {
    return this.car.id;
  }

  get position(): Vector {
    return vec(this.car.x, this.car.y);
  }

  get velocity(): Vector {
    return vec(this.car.vx, this.car.vy);
  }

  get heading(): number {
    return this.car.heading;
  }
}
