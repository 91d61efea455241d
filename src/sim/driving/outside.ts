import * as z from 'zod/mini';
import { clamp } from '../../math/scalar.ts';
import { WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import type { Car } from '../../vehicles/car.ts';
import { AIM_LIMIT } from '../../vehicles/sensors/lidar.ts';
import { label, optional, withDefault } from '../fields.ts';
import type { Simulation } from '../simulation.ts';

// What a driver outside the simulation sends and is told, whether by a socket or by a function call.

/** A learning agent overshoots its ranges as a matter of course, so that is no error. */
const limited = (low: number, high: number): z.ZodMiniType<number, number> =>
  z.pipe(
    z.number(),
    z.transform((value) => clamp(value, low, high)),
  );

export const outsideActionSchema = z.strictObject({
  throttle: withDefault(limited(0, 1), 0),
  brake: withDefault(limited(0, 1), 0),
  /** Degrees of the steering wheel, positive to the right. */
  wheel: withDefault(limited(-WHEEL_DEGREES, WHEEL_DEGREES), 0),
  direction: withDefault(z.enum(['forward', 'reverse']), 'forward'),
  aim: optional(z.record(label, limited(-AIM_LIMIT, AIM_LIMIT))),
});

export type OutsideActionInput = z.input<typeof outsideActionSchema>;
export type OutsideAction = z.output<typeof outsideActionSchema>;

/** How a car stands in the race. */
export interface Standing {
  car: number;
  tick: number;
  time: number;
  position: number;
  /** Metres past the start line, over all laps. */
  progress: number;
  laps: readonly number[];
  finished: boolean;
  wallHits: number;
  carHits: number;
}

/** What ends a learner's episode, besides finishing its laps. */
export interface EpisodeRules {
  seconds?: number;
  endOnHit?: boolean;
}

/** What a step has brought a learner, in Gymnasium's terms. */
export interface Feedback {
  /** Metres gained along the track in this step. */
  reward: number;
  terminated: boolean;
  truncated: boolean;
}

/** `before` is the car's progress when the step began. */
export function feedbackOf(
  { time }: Simulation,
  { timing, wallHits, carHits }: Car,
  before: number,
  { seconds = Infinity, endOnHit = false }: EpisodeRules,
): Feedback {
  return {
    reward: timing.progress - before,
    terminated: timing.finishTime !== null || (endOnHit && wallHits + carHits > 0),
    truncated: time >= seconds,
  };
}

/** Acts through commands, so that the race can be recorded and replayed. A bad aim throws and changes nothing. */
export function act(
  sim: Simulation,
  car: Car,
  { throttle, brake, wheel, direction, aim }: OutsideAction,
): void {
  if (aim) sim.issue({ do: 'aimLidar', car: car.id, aim });
  const steer = wheel / WHEEL_DEGREES;
  const reverse = direction === 'reverse';
  const held = car.manual;
  if (held?.throttle === throttle && held.brake === brake && held.steer === steer && held.reverse === reverse)
    return;
  sim.issue({ do: 'drive', car: car.id, throttle, brake, steer, reverse });
}

export function standingOf({ tick, time }: Simulation, car: Car): Standing {
  const { id, timing } = car;
  const { wallHits, carHits } = car.result ?? car;
  const { position, progress, laps, finishTime } = timing;
  return { car: id, tick, time, position, progress, laps, finished: finishTime !== null, wallHits, carHits };
}
