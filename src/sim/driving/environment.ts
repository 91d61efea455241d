import * as z from 'zod/mini';
import { scramble } from '../../math/hash.ts';
import type { Car } from '../../vehicles/car.ts';
import type { Readings } from '../../vehicles/sensors/sensors.ts';
import { InputError } from '../../world/input-error.ts';
import { integer, optional, withDefault } from '../fields.ts';
import type { SetupInput } from '../schema.ts';
import { type Extensions, Simulation } from '../simulation.ts';
import { validate } from '../validate.ts';
import {
  act,
  type Feedback,
  feedbackOf,
  type OutsideActionInput,
  outsideActionSchema,
  type Standing,
  standingOf,
} from './outside.ts';

const optionsSchema = z.strictObject({
  /** Ticks for which each action is held. */
  ticksPerStep: withDefault(integer(1, 10_000), 1),
  /** An episode is truncated after this long. */
  seconds: optional(z.number().check(z.positive())),
  /** Whether hitting a wall or a car ends an episode. */
  endOnHit: withDefault(z.boolean(), false),
});

export type EnvironmentOptions = z.input<typeof optionsSchema> & { extensions?: Extensions };

export interface ResetResult {
  observation: Readings;
  info: Standing;
}

export interface StepResult extends ResetResult, Feedback {}

/** A race as a loop in Gymnasium's style. The agents drive the setup's `manual` cars, or one bicycle car. */
export class RaceEnvironment {
  private readonly options: z.output<typeof optionsSchema>;
  private readonly extensions?: Extensions;
  private readonly setup: SetupInput;
  private episode?: { sim: Simulation; cars: Car[] };

  constructor(setup: SetupInput, { extensions, ...options }: EnvironmentOptions = {}) {
    this.options = validate(optionsSchema, options);
    this.extensions = extensions;
    const cars = setup.cars ?? [];
    this.setup = cars.some(({ manual }) => manual)
      ? setup
      : { ...setup, cars: [{ name: 'agent', model: 'bicycle', manual: true }, ...cars] };
  }

  /** The simulation of this episode, to inspect or record. Each reset makes a new one. */
  get simulation(): Simulation {
    return this.current().sim;
  }

  /** Without a seed, the first episode has the setup's, and each later one follows from the one before. */
  reset(seed?: number): ResetResult {
    return this.resetAll(seed)[0];
  }

  step(action: OutsideActionInput): StepResult {
    return this.stepAll([action])[0];
  }

  /** Like `reset`, with a result for each agent. */
  resetAll(
    seed: number | undefined = this.episode ? scramble(this.episode.sim.setup.seed + 1) : this.setup.seed,
  ): ResetResult[] {
    const sim = new Simulation({ ...this.setup, seed }, this.extensions);
    this.episode = { sim, cars: sim.race.cars.filter(({ manual }) => manual) };
    return this.episode.cars.map((car) => ({
      observation: sim.race.driving.readings(car),
      info: standingOf(sim, car),
    }));
  }

  /** Like `step`, with an action and a result for each agent. */
  stepAll(actions: readonly OutsideActionInput[]): StepResult[] {
    const { sim, cars } = this.current();
    if (actions.length !== cars.length)
      throw new InputError(
        `there are ${cars.length} agents but ${actions.length} actions; stepAll takes one for each`,
      );
    const checked = actions.map((action) => validate(outsideActionSchema, action));
    const before = cars.map(({ timing }) => timing.progress);
    cars.forEach((car, index) => act(sim, car, checked[index]));
    for (let tick = 0; tick < this.options.ticksPerStep; tick++) sim.step();
    return cars.map((car, index) => ({
      observation: sim.race.driving.readings(car),
      ...feedbackOf(sim, car, before[index], this.options),
      info: standingOf(sim, car),
    }));
  }

  private current(): { sim: Simulation; cars: Car[] } {
    if (!this.episode) throw new InputError('call reset before the first step');
    return this.episode;
  }
}
