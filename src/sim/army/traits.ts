import * as z from 'zod/mini';
import type { Field } from '../../ai/formation/field.ts';
import { setTeam } from '../../ai/formation/member/mode.ts';
import { setTurnRadius } from '../../ai/formation/vehicle/drive-state.ts';
import { updateLayer } from '../../world/unit-columns.ts';
import { integer, MAX_MAGNITUDE, number, optional, positive, withDefault } from '../fields.ts';
import { surfacesSchema } from '../ground/schema.ts';
import { numberSurfaces } from './footing.ts';

export const ROLES = ['heavy', 'light', 'ranged'] as const;

/** A key of a set that each unit keeps for life. One description serves spawning, `tuneUnits` and saves. */
interface Trait<Schema extends z.ZodMiniType> {
  readonly schema: Schema;
  readonly usual: z.output<Schema>;
  readonly about?: string;
  read(field: Field, row: number): z.output<Schema>;
  write(field: Field, row: number, value: z.output<Schema>): void;
  /** A change may open or shut ways, or alter the unit's place in a shape, so its group plans again. */
  readonly replans?: boolean;
  /** A change may leave the unit in a wall or on another, so it looks for room. */
  readonly refits?: boolean;
}

function trait<Schema extends z.ZodMiniType>(description: Trait<Schema>): Trait<Schema> {
  return description;
}

const TRAITS = {
  team: trait({
    schema: integer(0, 255),
    usual: 0,
    read: ({ units }, row) => units.team[row],
    write: setTeam,
    replans: true,
    refits: true,
  }),
  role: trait({
    schema: z.enum(ROLES),
    usual: 'light',
    about: 'Ranked formations stand in this order',
    read: ({ units }, row) => ROLES[units.role[row]],
    write: ({ units }, row, role) => (units.role[row] = ROLES.indexOf(role)),
    replans: true,
  }),
  radius: trait({
    schema: positive,
    usual: 0.5,
    read: ({ units }, row) => units.radius[row],
    write: ({ units }, row, radius) => (units.radius[row] = radius),
    replans: true,
    refits: true,
  }),
  speed: trait({
    schema: number(0, MAX_MAGNITUDE),
    usual: 3.5,
    about: 'Top speed. At 0 they are rooted, and go on with their order when they have speed again',
    read: ({ units }, row) => units.speed[row],
    write: ({ units }, row, speed) => (units.speed[row] = speed),
  }),
  turnRadius: trait({
    schema: number(0, MAX_MAGNITUDE),
    usual: 0,
    about: 'Above 0, they move only along their heading, forwards or back, and turn no tighter than this',
    read: ({ units }, row) => units.turnRadius[row],
    write: setTurnRadius,
    replans: true,
  }),
  range: trait({
    schema: number(0, MAX_MAGNITUDE),
    usual: 0,
    about: 'The gap at which they stop from a target, where the order gives none. 0 is 0.4 of their radius',
    read: ({ units }, row) => units.range[row],
    write: ({ units }, row, range) => (units.range[row] = range),
  }),
  solid: trait({
    schema: z.boolean(),
    usual: true,
    about: 'False lets them pass through other units, and those through them. Walls still hold',
    read: ({ units }, row) => units.solid[row] === 1,
    write({ units }, row, solid) {
      units.solid[row] = +solid;
      updateLayer(units, row);
    },
    replans: true,
    refits: true,
  }),
  flies: trait({
    schema: z.boolean(),
    usual: false,
    about: 'They ignore obstacles and surfaces, and meet only other flyers',
    read: ({ units }, row) => units.flies[row] === 1,
    write({ units }, row, flies) {
      units.flies[row] = +flies;
      updateLayer(units, row);
    },
    replans: true,
    refits: true,
  }),
  pass: trait({
    schema: z.string().check(z.maxLength(200)),
    usual: '',
    about: 'Gates whose `openTo` lists it let them through, whatever their team',
    read: ({ units, passes }, row) => passes[units.pass[row]],
    write({ units, passes }, row, pass) {
      units.pass[row] = passes.includes(pass) ? passes.indexOf(pass) : passes.push(pass) - 1;
    },
    replans: true,
    refits: true,
  }),
  surfaces: trait({
    schema: surfacesSchema,
    usual: {},
    about: "A factor on their speed for each surface, where 0 keeps them out. These override the map's",
    read: ({ units, surfaceTables }, row) => surfaceTables[units.surfaces[row]],
    write: (field, row, surfaces) => (field.units.surfaces[row] = numberSurfaces(field, surfaces)),
    replans: true,
    refits: true,
  }),
};

type Schemas = { [Key in keyof typeof TRAITS]: (typeof TRAITS)[Key]['schema'] };
export type Traits = { [Key in keyof Schemas]: z.output<Schemas[Key]> };

const ALL = Object.entries(TRAITS) as [keyof Traits, Trait<z.ZodMiniType>][];

function eachTrait<Result>(make: (trait: Trait<z.ZodMiniType>) => unknown): Result {
  return Object.fromEntries(ALL.map(([key, each]) => [key, make(each)])) as Result;
}

/** The keys as a set or a save has them, where one that is left out has its usual value. */
export const traitFields = eachTrait<{ [Key in keyof Schemas]: z.ZodMiniDefault<Schemas[Key]> }>(
  ({ schema, usual, about }) => withDefault(schema, usual, about),
);

/** The keys as `tuneUnits` has them, where one that is left out stays as it is. */
export const traitChanges = eachTrait<{ [Key in keyof Schemas]: z.ZodMiniOptional<Schemas[Key]> }>(
  ({ schema, about }) => optional(schema, about),
);

export function traitsOf(field: Field, row: number): Traits {
  return eachTrait(({ read }) => read(field, row));
}

export function areAlike(field: Field, row: number, other: number): boolean {
  return ALL.every(([, { read }]) => isSame(read(field, row), read(field, other)));
}

export function giveTraits(field: Field, row: number, traits: Traits): void {
  for (const [key, { write }] of ALL) write(field, row, traits[key]);
}

/** Writes those that differ from what the unit has. Returns what that calls for, or undefined if none does. */
export function changeTraits(
  field: Field,
  row: number,
  changes: Partial<Traits>,
): { replans: boolean; refits: boolean } | undefined {
  let needs: { replans: boolean; refits: boolean } | undefined;
  for (const [key, { read, write, replans = false, refits = false }] of ALL) {
    if (changes[key] === undefined || isSame(changes[key], read(field, row))) continue;
    write(field, row, changes[key]);
    needs = { replans: replans || !!needs?.replans, refits: refits || !!needs?.refits };
  }
  return needs;
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}
