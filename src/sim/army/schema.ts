import * as z from 'zod';
import type { GroupEvent } from '../../ai/formation/field.ts';
import { label, pair, positive } from '../fields.ts';

export const MAX_UNITS = 200_000;
export const ROLES = ['heavy', 'light', 'ranged'] as const;
/** A unit keeps track of all that it could meet in 0.2 s, which beyond this is most of an army. */
const MAX_RADII_A_SECOND = 200;
const MAX_SHAPE_POINTS = 10_000;

const count = z.int().min(1).max(MAX_UNITS);
const direction = pair.refine(([x, y]) => x !== 0 || y !== 0, 'a direction cannot be [0, 0]');
const reference = z.union([label, z.int().min(0)]);
const selection = z
  .union([label, z.int().min(0), z.array(reference).max(MAX_UNITS)])
  .describe('The name of a set of units, a unit id, or a list of names and ids');

const unitSetFields = {
  name: label.optional(),
  team: z.int().min(0).max(255).default(0),
  role: z.enum(ROLES).default('light').describe('Ranked formations stand in this order'),
  radius: positive.default(0.5),
  speed: positive.default(3.5).describe('Top speed'),
  facing: direction.optional(),
  positions: z.array(pair).min(1).max(MAX_UNITS).optional(),
  count: count.optional(),
  at: pair.optional().describe('The centre of a block of `count` units'),
  columns: count.optional().describe('Units along x; a square block by default'),
  spacing: z.number().min(0).max(1e6).optional().describe('Between centres; three radii by default'),
  jitter: z.number().min(0).max(1e6).optional().describe('Moves each unit by up to this, from the seed'),
};

function checkUnitSet(set: z.output<z.ZodObject<typeof unitSetFields>>, context: z.RefinementCtx): void {
  if (set.speed > MAX_RADII_A_SECOND * set.radius) {
    const message = `is over the limit of ${MAX_RADII_A_SECOND} radii a second, for a radius of ${set.radius}`;
    context.addIssue({ code: 'custom', path: ['speed'], message });
  }
  if (set.positions) {
    const stray = (['at', 'count', 'columns', 'spacing'] as const).find((key) => set[key] !== undefined);
    if (stray) context.addIssue({ code: 'custom', path: [stray], message: 'cannot go with "positions"' });
  } else if (!set.at) context.addIssue('needs either "positions", or "at" and "count"');
}

const unitSet = z.strictObject(unitSetFields).superRefine(checkUnitSet);

const outline = z.array(pair).min(2).max(MAX_SHAPE_POINTS);
const width = positive.optional().describe('Frontage, between the centres of the outermost units');

/** Points in shapes are `[right, forward]` from the formation's centre, as its members see it. */
function shapesWith<Extra extends z.ZodRawShape>(extra: Extra) {
  return [
    z.strictObject({ shape: z.literal('line'), width, ranks: count.optional(), ...extra }),
    z.strictObject({ shape: z.literal('circle'), radius: positive.optional(), ...extra }),
    z.strictObject({ shape: z.literal('column'), width, files: count.optional(), ...extra }),
    z.strictObject({ shape: z.literal(['wedge', 'box', 'arrow']), width, ...extra }),
    z.strictObject({ shape: z.literal('cluster'), ...extra }),
    z.strictObject({ shape: z.literal('curve'), points: outline, closed: z.boolean().optional(), ...extra }),
    z.strictObject({
      shape: z.literal('bezier'),
      points: outline.max(16).describe('Control points'),
      ...extra,
    }),
    z.strictObject({ shape: z.literal('slots'), points: z.array(pair).min(1).max(MAX_UNITS), ...extra }),
    z.strictObject({
      shape: z.literal('custom'),
      name: label.describe('A shape function given to the simulation'),
      width,
      ...extra,
    }),
  ] as const;
}

const compoundPart = z.discriminatedUnion(
  'shape',
  shapesWith({
    offset: pair.default([0, 0]).describe('[right, forward]'),
    count: count.optional().describe('Parts without a count share the remaining units equally'),
    units: label.optional().describe('The set of units that fills this part'),
    leader: z
      .boolean()
      .optional()
      .describe('This part stands on the goal, and the others keep their offsets'),
  }),
);

const manner = {
  facing: direction.optional(),
  spacing: positive.optional().describe('Between centres; three of the largest radius by default'),
  style: z.enum(['organic', 'ranked']).optional(),
  loose: z.boolean().optional().describe('Travel as a flock, and take the shape on the way in'),
};

const formation = z.discriminatedUnion('shape', [
  ...shapesWith(manner),
  z.strictObject({ shape: z.literal('compound'), parts: z.array(compoundPart).min(1).max(64), ...manner }),
]);

const travel = {
  units: selection,
  formation: formation.optional(),
  pace: z
    .enum(['march', 'rush'])
    .optional()
    .describe('march: in shape, at the pace of the slowest. rush: each at full speed, forming on arrival'),
  queue: z.boolean().optional().describe('Start when the earlier orders are done'),
};

export const armySetup = { units: z.array(unitSet).max(MAX_UNITS).default([]) };

export const armyCommands = [
  z.strictObject({ do: z.literal('move'), to: pair, ...travel }),
  z.strictObject({
    do: z.literal('patrol'),
    points: z.array(pair).min(1).max(1000).describe('Visited in turn; with one, to there and back'),
    ...travel,
  }),
  z.strictObject({ do: z.literal('follow'), target: selection, distance: positive.optional(), ...travel }),
  z.strictObject({ do: z.literal('stop'), units: selection }),
  z.strictObject({ do: z.literal('hold'), units: selection, queue: travel.queue }),
  z.strictObject({ do: z.literal('join'), units: selection, target: selection }),
  z.strictObject({ do: z.literal('spawn'), ...unitSetFields }).superRefine(checkUnitSet),
  z.strictObject({ do: z.literal('kill'), units: selection }),
  z.strictObject({ do: z.literal('teleport'), units: selection, to: pair }),
  z.strictObject({ do: z.literal('knock'), units: selection, by: pair.describe('How far they are thrown') }),
  z.strictObject({ do: z.literal('setSteering'), weights: z.record(label, z.number().min(0).max(100)) }),
] as const;

export type UnitSelection = z.output<typeof selection>;
export type UnitSet = z.output<typeof unitSet>;
export type Formation = z.input<typeof formation>;
export type ArmyCommand = z.output<(typeof armyCommands)[number]>;

export type ArmyEvent = GroupEvent;
