import * as z from 'zod/mini';
import type { GroupEvent } from '../../ai/formation/field.ts';
import {
  described,
  integer,
  label,
  list,
  MAX_MAGNITUDE,
  number,
  optional,
  pair,
  positive,
  selectionOf,
  withDefault,
} from '../fields.ts';
import { traitChanges, traitFields } from './traits.ts';

export const MAX_UNITS = 200_000;
/** A unit keeps track of all that it could meet in 0.2 s, which beyond this is most of an army. */
const MAX_RADII_A_SECOND = 200;
const MAX_SHAPE_POINTS = 10_000;

const count = integer(1, MAX_UNITS);
const direction = pair.check(z.refine(([x, y]) => x !== 0 || y !== 0, 'a direction cannot be [0, 0]'));
const selection = selectionOf(
  'The name of a set of units, a unit id, or a list of names and ids',
  0,
  MAX_UNITS,
);

const unitSetFields = {
  name: optional(label),
  ...traitFields,
  facing: optional(direction),
  positions: optional(list(pair, 1, MAX_UNITS)),
  count: optional(count),
  at: optional(pair, 'The centre of a block of `count` units'),
  columns: optional(count, 'Units along x; a square block by default'),
  spacing: optional(number(0, 1e6), 'Between centres; three radii by default'),
  jitter: optional(number(0, 1e6), 'Moves each unit by up to this, from the seed'),
};

export function speedFault(speed: number, radius: number): string | undefined {
  return speed > MAX_RADII_A_SECOND * radius
    ? `is over the limit of ${MAX_RADII_A_SECOND} radii a second, for a radius of ${radius}`
    : undefined;
}

function checkUnitSet(
  set: z.output<z.ZodMiniObject<typeof unitSetFields>>,
  context: z.core.$RefinementCtx,
): void {
  const message = speedFault(set.speed, set.radius);
  if (message) context.addIssue({ code: 'custom', path: ['speed'], message });
  if (set.positions) {
    const stray = (['at', 'count', 'columns', 'spacing'] as const).find((key) => set[key] !== undefined);
    if (stray) context.addIssue({ code: 'custom', path: [stray], message: 'cannot go with "positions"' });
  } else if (!set.at) context.addIssue('needs either "positions", or "at" and "count"');
}

const unitSet = z.strictObject(unitSetFields).check(z.superRefine(checkUnitSet));

const pointList = (least: number, most: number) => z.readonly(list(pair, least, most));
const width = optional(positive, 'Frontage, between the centres of the outermost units');

/** Points in shapes are `[right, forward]` from the formation's centre, as its members see it. */
function shapesWith<Extra extends z.core.$ZodShape>(extra: Extra) {
  return [
    z.strictObject({ shape: z.literal('line'), width, ranks: optional(count), ...extra }),
    z.strictObject({ shape: z.literal('circle'), radius: optional(positive), ...extra }),
    z.strictObject({ shape: z.literal('column'), width, files: optional(count), ...extra }),
    z.strictObject({ shape: z.literal(['wedge', 'box', 'arrow']), width, ...extra }),
    z.strictObject({ shape: z.literal('cluster'), ...extra }),
    z.strictObject({
      shape: z.literal('curve'),
      points: pointList(2, MAX_SHAPE_POINTS),
      closed: optional(z.boolean()),
      ...extra,
    }),
    z.strictObject({
      shape: z.literal('bezier'),
      points: described(pointList(2, 16), 'Control points'),
      ...extra,
    }),
    z.strictObject({ shape: z.literal('slots'), points: pointList(1, MAX_UNITS), ...extra }),
    z.strictObject({
      shape: z.literal('custom'),
      name: described(label, 'A shape function given to the simulation'),
      width,
      ...extra,
    }),
  ] as const;
}

const compoundPart = z.discriminatedUnion(
  'shape',
  shapesWith({
    offset: withDefault(pair, [0, 0], '[right, forward]'),
    count: optional(count, 'Parts without a count share the remaining units equally'),
    units: optional(label, 'The set of units that fills this part'),
    leader: optional(z.boolean(), 'This part stands on the goal, and the others keep their offsets'),
  }),
);

const manner = {
  facing: optional(direction),
  spacing: optional(positive, 'Between centres; three of the largest radius by default'),
  style: optional(z.enum(['organic', 'ranked'])),
  loose: optional(z.boolean(), 'Travel as a flock, and take the shape on the way in'),
};

const formation = z.discriminatedUnion('shape', [
  ...shapesWith(manner),
  z.strictObject({ shape: z.literal('compound'), parts: z.readonly(list(compoundPart, 1, 64)), ...manner }),
]);

const travel = {
  units: selection,
  formation: optional(formation),
  pace: optional(
    z.enum(['march', 'rush']),
    'march: in shape, at the pace of the slowest. rush: each at full speed, forming on arrival',
  ),
  queue: optional(z.boolean(), 'Start when the earlier orders are done'),
};

const gap = number(0, MAX_MAGNITUDE);
const range = optional(gap, "The gap between edges at which a unit stops; its set's `range` by default");
const engage = optional(
  z.strictObject({ sight: described(gap, 'The gap between edges at which an enemy is seen'), range }),
  'Break off to approach units of other teams, and then go on',
);

export const armySetup = { units: withDefault(list(unitSet, 0, MAX_UNITS), []) };

export const armyCommands = [
  z.strictObject({ do: z.literal('move'), to: pair, ...travel, engage }),
  z.strictObject({
    do: z.literal('patrol'),
    points: described(list(pair, 1, 1000), 'Visited in turn; with one, to there and back'),
    ...travel,
    engage,
  }),
  z.strictObject({ do: z.literal('follow'), target: selection, distance: optional(positive), ...travel }),
  z
    .strictObject({
      do: z.literal('approach'),
      units: selection,
      target: optional(selection),
      obstacle: optional(
        z.union([label, list(label, 1, 1000)]),
        'The name of an obstacle, or a list of names',
      ),
      range,
      queue: travel.queue,
    })
    .check(
      z.refine(
        ({ target, obstacle }) => (target === undefined) !== (obstacle === undefined),
        'needs either "target" or "obstacle", and not both',
      ),
    ),
  z.strictObject({ do: z.literal('stop'), units: selection }),
  z.strictObject({ do: z.literal('hold'), units: selection, queue: travel.queue }),
  z
    .strictObject({
      do: z.literal('face'),
      units: selection,
      facing: optional(direction, 'The direction that all are to face'),
      toward: optional(pair, 'The point that each is to face'),
      queue: travel.queue,
    })
    .check(
      z.refine(
        ({ facing, toward }) => (facing === undefined) !== (toward === undefined),
        'needs either "facing" or "toward", and not both',
      ),
    ),
  z.strictObject({ do: z.literal('join'), units: selection, target: selection }),
  z.strictObject({ do: z.literal('spawn'), ...unitSetFields }).check(z.superRefine(checkUnitSet)),
  z.strictObject({
    do: z.literal('tuneUnits'),
    units: selection,
    name: optional(label, 'The set that they are to belong to'),
    facing: optional(direction, 'Turns those who have nowhere to go'),
    ...traitChanges,
  }),
  z.strictObject({ do: z.literal('kill'), units: selection }),
  z.strictObject({ do: z.literal('teleport'), units: selection, to: pair }),
  z.strictObject({
    do: z.literal('knock'),
    units: selection,
    by: described(pair, 'How far they are thrown'),
  }),
  z.strictObject({ do: z.literal('setSteering'), weights: z.record(label, number(0, 100)) }),
] as const;

export type UnitSelection = z.output<typeof selection>;
export type UnitSet = z.output<typeof unitSet>;
export type ArmyCommand = z.output<(typeof armyCommands)[number]>;

/** A command that units go on obeying, or that waits in their queue. */
export type OrderCommand = Extract<
  ArmyCommand,
  { do: 'move' | 'patrol' | 'follow' | 'approach' | 'hold' | 'face' }
>;
type WithoutUnits<Command> = Command extends unknown ? Omit<Command, 'units'> : never;
export type UnitOrder = WithoutUnits<OrderCommand>;

export type ArmyEvent = GroupEvent;
