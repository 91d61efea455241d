import * as z from 'zod';
import { clamp } from '../../math/scalar.ts';
import { WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import type { Car } from '../../vehicles/car.ts';
import { AIM_LIMIT } from '../../vehicles/sensors/lidar.ts';
import { label } from '../fields.ts';
import type { Simulation } from '../simulation.ts';

// What a driver outside the simulation sends and is told, whether by a socket or by a function call.

/** A learning agent overshoots its ranges as a matter of course, so that is no error. */
const limited = (low: number, high: number): z.ZodType<number, number> =>
  z.number().transform((value) => clamp(value, low, high));

export const outsideActionSchema = z.strictObject({
  throttle: limited(0, 1).default(0),
  brake: limited(0, 1).default(0),
  /** Degrees of the steering wheel, positive to the right. */
  wheel: limited(-WHEEL_DEGREES, WHEEL_DEGREES).default(0),
  direction: z.enum(['forward', 'reverse']).default('forward'),
  aim: z.record(label, limited(-AIM_LIMIT, AIM_LIMIT)).optional(),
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

export function standingOf({ tick, time }: Simulation, { id, timing, wallHits, carHits }: Car): Standing {
  const { position, progress, laps, finishTime } = timing;
  return { car: id, tick, time, position, progress, laps, finished: finishTime !== null, wallHits, carHits };
}
