import * as z from 'zod/mini';
import { WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import type { TimingEvent } from '../../world/track/timing.ts';
import { carSelection, driverFields, drivingCommands } from '../driving/schema.ts';
import {
  coordinate,
  described,
  integer,
  label,
  list,
  number,
  optional,
  pair,
  positive,
  reference,
  withDefault,
} from '../fields.ts';
import { modelSchema, specChanges } from './spec-schema.ts';
import { trackSchema } from './track-schema.ts';
import { MAX_CARS } from './limits.ts';

const placeFields = {
  grid: optional(integer(1, MAX_CARS), 'A place on the starting grid; 1 is pole'),
  at: optional(pair),
  distance: optional(coordinate, 'Along the lap, from the start line'),
  offset: optional(coordinate, 'To the right of the centre line, with `distance`'),
  heading: optional(number(-1000, 1000), 'Radians; along the track by default'),
  turned: optional(number(-1000, 1000), 'Radians, added to the heading'),
  speed: optional(number(-1e5, 1e5)),
};

export type Placing = z.output<z.ZodMiniObject<typeof placeFields>>;

function checkPlacing(placing: Placing, context: z.core.$RefinementCtx): void {
  const [first, second] = (['grid', 'at', 'distance'] as const).filter((key) => placing[key] !== undefined);
  if (second) context.addIssue({ code: 'custom', path: [second], message: `cannot go with "${first}"` });
  if (placing.offset !== undefined && placing.distance === undefined) {
    context.addIssue({ code: 'custom', path: ['offset'], message: 'goes with "distance"' });
  }
}

const entryFields = {
  name: optional(label),
  count: withDefault(integer(1, MAX_CARS), 1),
  model: withDefault(modelSchema, 'arcade'),
  scale: optional(number(0.01, 100), "Of the whole car; the track's by default"),
  spec: optional(specChanges, "Changes to the model's constants"),
  ...placeFields,
  spacing: optional(positive, 'Between cars that line up behind `at` or `distance`'),
  manual: optional(z.boolean(), 'Waits for `drive` commands instead of using its driver'),
  ...driverFields,
};
const carEntry = z.strictObject(entryFields).check(z.superRefine(checkPlacing));

const laps = integer(1, 100_000);
const walls = described(z.enum(['bounce', 'stop']), 'Whether a wall bounces a car or stops it dead');
const pedal = withDefault(number(0, 1), 0);

export const raceSetup = {
  track: optional(trackSchema),
  cars: withDefault(list(carEntry, 0, MAX_CARS), []),
  race: z.prefault(
    z.strictObject({
      laps: optional(laps, 'No limit by default'),
      countdown: withDefault(number(0, 3600), 0, 'Seconds for which cars are held'),
      walls: withDefault(walls, 'bounce'),
    }),
    {},
  ),
};

export const raceCommands = [
  z
    .strictObject({
      do: z.literal('drive'),
      car: carSelection,
      throttle: pedal,
      brake: pedal,
      steer: optional(number(-1, 1), 'Positive to the right'),
      wheel: optional(number(-WHEEL_DEGREES, WHEEL_DEGREES), 'The steer in degrees'),
      reverse: withDefault(z.boolean(), false),
      assist: withDefault(
        z.boolean(),
        false,
        'For keys and sticks: eases the steering, keeps it within the grip, and lets the brake reverse',
      ),
    })
    .check(
      z.refine(
        ({ steer, wheel }) => steer === undefined || wheel === undefined,
        'give "steer" or "wheel", not both',
      ),
    ),
  z.strictObject({ do: z.literal('autopilot'), car: carSelection }),
  z.strictObject({ do: z.literal('addCars'), ...entryFields }).check(z.superRefine(checkPlacing)),
  z.strictObject({ do: z.literal('removeCar'), car: carSelection }),
  z
    .strictObject({ do: z.literal('placeCar'), car: reference, ...placeFields })
    .check(z.superRefine(checkPlacing)),
  z.strictObject({
    do: z.literal('tuneCar'),
    car: optional(carSelection, 'All cars by default'),
    model: optional(modelSchema, 'Only cars of this model'),
    spec: specChanges,
  }),
  z.strictObject({ do: z.literal('setRace'), laps: optional(z.nullable(laps)), walls: optional(walls) }),
  ...drivingCommands,
] as const;

export type CarEntry = z.output<typeof carEntry>;
export type CarSelection = z.output<typeof carSelection>;
export type RaceCommand = z.output<(typeof raceCommands)[number]>;
export type RaceEvent =
  | TimingEvent
  | { type: 'raceStart' | 'raceEnd' }
  | { type: 'wallHit'; car: number; speed: number }
  | { type: 'carHit'; car: number; other: number; speed: number }
  | { type: 'unitHit'; car: number; unit: number; speed: number };
