import * as z from 'zod';
import { WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import type { TimingEvent } from '../../world/track/timing.ts';
import { driverFields, drivingCommands } from '../driving/schema.ts';
import { coordinate, label, pair, positive } from '../fields.ts';
import { modelSchema, specChanges } from './spec-schema.ts';
import { trackSchema } from './track-schema.ts';
import { MAX_CARS } from './limits.ts';

const reference = z.union([label, z.int().min(0)]);
const carSelection = z
  .union([label, z.int().min(0), z.array(reference).max(MAX_CARS)])
  .describe("A car's id or name, the name of a set of cars, or a list of these");

const placeFields = {
  grid: z.int().min(1).max(MAX_CARS).optional().describe('A place on the starting grid; 1 is pole'),
  at: pair.optional(),
  distance: coordinate.optional().describe('Along the lap, from the start line'),
  offset: coordinate.optional().describe('To the right of the centre line, with `distance`'),
  heading: z.number().min(-1000).max(1000).optional().describe('Radians; along the track by default'),
  turned: z.number().min(-1000).max(1000).optional().describe('Radians, added to the heading'),
  speed: z.number().min(-1e5).max(1e5).optional(),
};

export type Placing = z.output<z.ZodObject<typeof placeFields>>;

function checkPlacing(placing: Placing, context: z.RefinementCtx): void {
  const [first, second] = (['grid', 'at', 'distance'] as const).filter((key) => placing[key] !== undefined);
  if (second) context.addIssue({ code: 'custom', path: [second], message: `cannot go with "${first}"` });
  if (placing.offset !== undefined && placing.distance === undefined) {
    context.addIssue({ code: 'custom', path: ['offset'], message: 'goes with "distance"' });
  }
}

const entryFields = {
  name: label.optional(),
  count: z.int().min(1).max(MAX_CARS).default(1),
  model: modelSchema.default('arcade'),
  scale: z.number().min(0.01).max(100).optional().describe("Of the whole car; the track's by default"),
  spec: specChanges.optional().describe("Changes to the model's constants"),
  ...placeFields,
  spacing: positive.optional().describe('Between cars that line up behind `at` or `distance`'),
  manual: z.boolean().optional().describe('Waits for `drive` commands instead of using its driver'),
  ...driverFields,
};
const carEntry = z.strictObject(entryFields).superRefine(checkPlacing);

const laps = z.int().min(1).max(100_000);
const walls = z.enum(['bounce', 'stop']).describe('Whether a wall bounces a car or stops it dead');
const pedal = z.number().min(0).max(1).default(0);

export const raceSetup = {
  track: trackSchema.optional(),
  cars: z.array(carEntry).max(MAX_CARS).default([]),
  race: z
    .strictObject({
      laps: laps.optional().describe('No limit by default'),
      countdown: z.number().min(0).max(3600).default(0).describe('Seconds for which cars are held'),
      walls: walls.default('bounce'),
    })
    .prefault({}),
};

export const raceCommands = [
  z
    .strictObject({
      do: z.literal('drive'),
      car: carSelection,
      throttle: pedal,
      brake: pedal,
      steer: z.number().min(-1).max(1).optional().describe('Positive to the right'),
      wheel: z.number().min(-WHEEL_DEGREES).max(WHEEL_DEGREES).optional().describe('The steer in degrees'),
      reverse: z.boolean().default(false),
      assist: z
        .boolean()
        .default(false)
        .describe(
          'For keys and sticks: eases the steering, keeps it within the grip, and lets the brake reverse',
        ),
    })
    .refine(
      ({ steer, wheel }) => steer === undefined || wheel === undefined,
      'give "steer" or "wheel", not both',
    ),
  z.strictObject({ do: z.literal('autopilot'), car: carSelection }),
  z.strictObject({ do: z.literal('addCars'), ...entryFields }).superRefine(checkPlacing),
  z.strictObject({ do: z.literal('removeCar'), car: carSelection }),
  z.strictObject({ do: z.literal('placeCar'), car: reference, ...placeFields }).superRefine(checkPlacing),
  z.strictObject({
    do: z.literal('tuneCar'),
    car: carSelection.optional().describe('All cars by default'),
    model: modelSchema.optional().describe('Only cars of this model'),
    spec: specChanges,
  }),
  z.strictObject({ do: z.literal('setRace'), laps: laps.nullable().optional(), walls: walls.optional() }),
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
