import * as z from 'zod/mini';
import { BALL_CONSTANTS, type BallPhysics, DRAG_LAWS } from '../../world/balls/physics.ts';
import {
  described,
  integer,
  label,
  list,
  number,
  optional,
  pair,
  positive,
  reference,
  selectionOf,
  withDefault,
} from '../fields.ts';

export const MAX_BALLS = 100_000;

const count = integer(1, MAX_BALLS);
const radius = number(1e-4, 1e5);
const mass = number(1e-6, 1e9);
const selection = selectionOf(
  "A ball's id or name, the name of a set of balls, or a list of these",
  0,
  MAX_BALLS,
);
const colour = z.string().check(z.regex(/^#[\da-fA-F]{6}$/, 'expected a colour such as "#e0a030"'));

const entryFields = {
  name: optional(label),
  radius: withDefault(radius, 0.5),
  mass: withDefault(mass, 1),
  colours: optional(list(colour, 1, 256), 'Given to the balls in turn'),
  positions: optional(list(pair, 1, MAX_BALLS)),
  at: optional(pair, 'The centre of a block, or the tip of a rack'),
  count: optional(count),
  layout: optional(z.enum(['block', 'rack']), 'A rack is a triangle that points to -x'),
  columns: optional(count, 'Balls along x in a block; square by default'),
  spacing: optional(positive, 'Between centres; three radii in a block, and just clear in a rack'),
  velocity: withDefault(pair, [0, 0]),
  scatter: withDefault(number(0, 1e6), 0, 'Adds up to this speed in any direction, from the seed'),
};

function checkEntry(
  entry: z.output<z.ZodMiniObject<typeof entryFields>>,
  context: z.core.$RefinementCtx,
): void {
  const refuse = (key: string, message: string): void =>
    context.addIssue({ code: 'custom', path: [key], message });
  if (entry.positions) {
    const stray = (['at', 'count', 'layout', 'columns', 'spacing'] as const).find(
      (key) => entry[key] !== undefined,
    );
    if (stray) refuse(stray, 'cannot go with "positions"');
  } else if (!entry.at) context.addIssue('needs either "positions" or "at"');
  else if ((entry.spacing ?? Infinity) < entry.radius) refuse('spacing', 'must be at least the radius');
}

const ballEntry = z.strictObject(entryFields).check(z.superRefine(checkEntry));

const constants = Object.entries(BALL_CONSTANTS).map(([name, { min, max, about }]) => [
  name,
  optional(number(min, max), about),
]);
export const physicsChanges = z.strictObject({
  ...Object.fromEntries(constants),
  dragLaw: optional(
    z.enum(Object.keys(DRAG_LAWS)),
    'The force is μ v² times: 1 (plain), the mass, the radius (puck) or its square (ball)',
  ),
}) as z.ZodMiniType<Partial<BallPhysics>, Partial<BallPhysics>>;

export const ballSetup = {
  balls: withDefault(list(ballEntry, 0, MAX_BALLS), []),
  ballPhysics: optional(physicsChanges),
};

export const ballCommands = [
  z.strictObject({ do: z.literal('addBalls'), ...entryFields }).check(z.superRefine(checkEntry)),
  z.strictObject({ do: z.literal('removeBall'), ball: selection }),
  z.strictObject({
    do: z.literal('placeBall'),
    ball: reference,
    at: optional(pair),
    velocity: optional(pair),
  }),
  z.strictObject({
    do: z.literal('tuneBalls'),
    physics: optional(physicsChanges),
    ball: optional(selection, 'Whose radius and mass change; all by default'),
    radius: optional(radius),
    mass: optional(mass),
  }),
  z.strictObject({
    do: z.literal('mouseBall'),
    to: described(z.nullable(pair), 'Where the mouse is, or null to take the ball away'),
    radius: optional(radius, '1 at first'),
  }),
] as const;

export type BallEntry = z.output<typeof ballEntry>;
export type BallCommand = z.output<(typeof ballCommands)[number]>;
export type BallEvent = never;
