import { Component, TransformComponent, vec, type Vector } from 'excalibur';
import type { CarEntry } from '../sim/race/schema.ts';
import { type Car, CarComponent } from '../vehicles/car.ts';
import type { Point } from './points.ts';

/** The keys of a `cars` entry, for one car. Places, sizes and speeds are in pixels; `spec` stays in metres. */
export interface RacerOptions extends Partial<Omit<CarEntry, 'at' | 'count' | 'spacing' | 'manual'>> {
  /** It waits for `drive`, and has no CPU driver. */
  player?: boolean;
  at?: Point;
  /** Of the body. By default those of the actor's collider, or if it has none those of the model. */
  length?: number;
  width?: number;
}

/** Makes an actor a car in the scene's `RaceSystem`. The actor's +x is the nose. */
export class Racer extends Component {
  override readonly dependencies = [TransformComponent];
  /** @internal */
  pixelsPerMetre = 1;

  constructor(readonly options: Readonly<RacerOptions> = {}) {
    super();
  }

  /** The car's whole state, in metres, while it is in a race. */
  get car(): Readonly<Car> | undefined {
    return this.owner?.get(CarComponent)?.car;
  }

  /** Its id in the simulation, while it is in one. */
  get id(): number | undefined {
    return this.car?.id;
  }

  /** In pixels a second. */
  get velocity(): Vector {
    return vec(this.car?.vx ?? 0, this.car?.vy ?? 0).scale(this.pixelsPerMetre);
  }

  /** Along its heading, in pixels a second, so negative in reverse. */
  get speed(): number {
    return (this.car?.speed ?? 0) * this.pixelsPerMetre;
  }

  /** Its place in the race from 1, or 0 while it is in none. */
  get position(): number {
    return this.car?.timing.position ?? 0;
  }

  /** The time of each lap that it has finished, in seconds. */
  get laps(): readonly number[] {
    return this.car?.timing.laps ?? [];
  }

  override clone(): Racer {
    return new Racer(this.options);
  }
}
