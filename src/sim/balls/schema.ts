import * as z from 'zod';
import { BALL_CONSTANTS, type BallPhysics, DRAG_LAWS } from '../../world/balls/physics.ts';
import { label, pair, positive } from '../fields.ts';

export const MAX_BALLS = 100_000;

const count = z.int().min(1).max(MAX_BALLS);
const radius = z.number().min(1e-4).max(1e5);
const mass = z.number().min(1e-6).max(1e9);
const reference = z.union([label, z.int().min(0)]);
const selection = z
  .union([label, z.int().min(0), z.array(reference).max(MAX_BALLS)])
  .describe("A ball's id or name, the name of a set of balls, or a list of these");
const colour = z.string().regex(/^#[\da-fA-F]{6}$/, 'expected a colour such as "#e0a030"');

const entryFields = {
  name: label.optional(),
  radius: radius.default(0.5),
  mass: mass.default(1),
  colours: z.array(colour).min(1).max(256).optional().describe('Given to the balls in turn'),
  positions: z.array(pair).min(1).max(MAX_BALLS).optional(),
  at: pair.optional().describe('The centre of a block, or the tip of a rack'),
  count: count.optional(),
  layout: z.enum(['block', 'rack']).optional().describe('A rack is a triangle that points to -x'),
  columns: count.optional().describe('Balls along x in a block; square by default'),
  spacing: positive.optional().describe('Between centres; three radii in a block, and just clear in a rack'),
  velocity: pair.default([0, 0]),
  scatter: z
    .number()
    .min(0)
    .max(1e6)
    .default(0)
    .describe('Adds up to this speed in any direction, from the seed'),
};

function checkEntry(entry: z.output<z.ZodObject<typeof entryFields>>, context: z.RefinementCtx): void {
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

const ballEntry = z.strictObject(entryFields).superRefine(checkEntry);

const constants = Object.entries(BALL_CONSTANTS).map(([name, { min, max, about }]) => [
  name,
  z.number().min(min).max(max).optional().describe(about),
]);
const physicsChanges = z.strictObject({
  ...Object.fromEntries(constants),
  dragLaw: z
    .enum(Object.keys(DRAG_LAWS))
    .optional()
    .describe('The force is μ v² times: 1 (plain), the mass, the radius (puck) or its square (ball)'),
}) as z.ZodType<Partial<BallPhysics>, Partial<BallPhysics>>;

export const ballSetup = {
  balls: z.array(ballEntry).max(MAX_BALLS).default([]),
  ballPhysics: physicsChanges.optional(),
};

export const ballCommands = [
  z.strictObject({ do: z.literal('addBalls'), ...entryFields }).superRefine(checkEntry),
  z.strictObject({ do: z.literal('removeBall'), ball: selection }),
  z.strictObject({
    do: z.literal('placeBall'),
    ball: reference,
    at: pair.optional(),
    velocity: pair.optional(),
  }),
  z.strictObject({
    do: z.literal('tuneBalls'),
    physics: physicsChanges.optional(),
    ball: selection.optional().describe('Whose radius and mass change; all by default'),
    radius: radius.optional(),
    mass: mass.optional(),
  }),
  z.strictObject({
    do: z.literal('mouseBall'),
    to: pair.nullable().describe('Where the mouse is, or null to take the ball away'),
    radius: radius.optional().describe('1 at first'),
  }),
] as const;

export type BallEntry = z.output<typeof ballEntry>;
export type BallCommand = z.output<(typeof ballCommands)[number]>;
export type BallEvent = never;
