import * as z from 'zod/mini';
import {
  coordinate,
  described,
  integer,
  label,
  list,
  optional,
  positive,
  withDefault,
} from '../sim/fields.ts';
import { type Command, type CommandInput, commandSchema, setupSchema } from '../sim/schema.ts';
import { eventType, expectationSchema, MAX_DURATION, seconds, subject } from './expectation-schema.ts';

export const MAX_COMMANDS = 2_000_000;
const MAX_EXPECTATIONS = 1000;

const trigger = z.strictObject({
  event: eventType,
  of: optional(subject),
  count: optional(integer(1), 'Waits for this many such events; 1 by default'),
  delay: optional(seconds, 'Seconds from the event to the command'),
  repeat: optional(z.boolean(), 'Fires again after each further `count` events'),
});

const timing = z.object({
  time: optional(seconds, 'Seconds from the start, taken to the nearest tick; 0 by default'),
  when: optional(trigger, 'Waits for an event. With `time`, earlier events do not count'),
});

type Timing = z.output<typeof timing>;
export type Trigger = z.output<typeof trigger>;
export type ScriptedCommand = Command & Timing;

// Extending each command in a loop loses its type, so the result's type is stated.
const [first, ...rest] = commandSchema.def.options.map((command: z.ZodMiniObject) =>
  z.safeExtend(command, timing.shape),
);
export const scriptedCommand = z.discriminatedUnion('do', [first, ...rest]) as unknown as z.ZodMiniType<
  ScriptedCommand,
  CommandInput & Timing
>;

const view = z.strictObject({
  overlays: optional(list(label, 0, 100)),
  select: optional(label, 'The set of units that is selected at first'),
  follow: optional(integer(0), 'The id of the car that the camera follows'),
  skin: optional(label),
  look: optional(z.tuple([coordinate, coordinate, positive, positive]), '[x, y, width, height]'),
  tick: optional(integer(0), 'The page opens paused at this tick'),
  picture: optional(seconds, 'The time that its picture in the gallery shows'),
});

const recording = z.strictObject({
  engine: described(label, 'The version that made the recording'),
  hash: described(label, 'The hash of the last state that was played'),
  tick: optional(integer(1), 'The tick of that state; the end by default'),
  every: optional(integer(1), 'Ticks between checkpoints'),
  checkpoints: optional(
    z.string().check(z.regex(/^[0-9a-f]*$/, 'expected hexadecimal digits')),
    'Four digits of the state hash for each checkpoint',
  ),
});

export const scenarioSchema = z.strictObject({
  $schema: optional(z.string()),
  version: z.literal(1),
  name: optional(label),
  description: optional(z.string().check(z.maxLength(2000)), 'A sentence on what to look for or try'),
  duration: described(z.number().check(z.positive(), z.lte(MAX_DURATION)), 'Seconds'),
  ...setupSchema.shape,
  commands: withDefault(list(scriptedCommand, 0, MAX_COMMANDS), []),
  expect: withDefault(list(expectationSchema, 0, MAX_EXPECTATIONS), []),
  view: optional(view, 'How the page shows it. This never changes the run'),
  recording: optional(recording),
});

/** A scenario as users write it, with its map and track inline. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
/** The same, checked and with its defaults filled in. */
export type Scenario = z.output<typeof scenarioSchema>;
