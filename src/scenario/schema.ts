import * as z from 'zod';
import { coordinate, label, positive } from '../sim/fields.ts';
import { type Command, type CommandInput, commandSchema, setupSchema } from '../sim/schema.ts';
import { eventType, expectationSchema, MAX_DURATION, seconds, subject } from './expectation-schema.ts';

export const MAX_COMMANDS = 2_000_000;
const MAX_EXPECTATIONS = 1000;

const trigger = z.strictObject({
  event: eventType,
  of: subject.optional(),
  count: z.int().min(1).optional().describe('Waits for this many such events; 1 by default'),
  delay: seconds.optional().describe('Seconds from the event to the command'),
  repeat: z.boolean().optional().describe('Fires again after each further `count` events'),
});

const timing = z.object({
  time: seconds.optional().describe('Seconds from the start, taken to the nearest tick; 0 by default'),
  when: trigger.optional().describe('Waits for an event. With `time`, earlier events do not count'),
});

type Timing = z.output<typeof timing>;
export type Trigger = z.output<typeof trigger>;
export type ScriptedCommand = Command & Timing;

// Extending each command in a loop loses its type, so the result's type is stated.
const [first, ...rest] = commandSchema.options.map((command: z.ZodObject) =>
  command.safeExtend(timing.shape),
);
export const scriptedCommand = z.discriminatedUnion('do', [first, ...rest]) as unknown as z.ZodType<
  ScriptedCommand,
  CommandInput & Timing
>;

const view = z.strictObject({
  overlays: z.array(label).max(100).optional(),
  select: label.optional().describe('The set of units that is selected at first'),
  follow: z.int().min(0).optional().describe('The id of the car that the camera follows'),
  skin: label.optional(),
  look: z.tuple([coordinate, coordinate, positive, positive]).optional().describe('[x, y, width, height]'),
  tick: z.int().min(0).optional().describe('The page opens paused at this tick'),
});

const recording = z.strictObject({
  engine: label.describe('The version that made the recording'),
  hash: label.describe('The hash of the final state'),
  every: z.int().min(1).optional().describe('Ticks between checkpoints'),
  checkpoints: z
    .string()
    .regex(/^[0-9a-f]*$/, 'expected hexadecimal digits')
    .optional()
    .describe('Four digits of the state hash for each checkpoint'),
});

export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  name: label.optional(),
  description: z.string().max(2000).optional().describe('A sentence on what to look for or try'),
  duration: z.number().positive().max(MAX_DURATION).describe('Seconds'),
  ...setupSchema.shape,
  commands: z.array(scriptedCommand).max(MAX_COMMANDS).default([]),
  expect: z.array(expectationSchema).max(MAX_EXPECTATIONS).default([]),
  view: view.optional().describe('How the page shows it. This never changes the run'),
  recording: recording.optional(),
});

/** A scenario as users write it, with its map and track inline. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
/** The same, checked and with its defaults filled in. */
export type Scenario = z.output<typeof scenarioSchema>;
