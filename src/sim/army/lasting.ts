import * as z from 'zod/mini';
import { type Field, idsOf } from '../../ai/formation/field.ts';
import { obstacleNamed } from '../../ai/formation/fight/target.ts';
import { cos, sin } from '../../math/trig.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { integer, label, pair, real } from '../fields.ts';
import { validate } from '../validate.ts';
import { type SavedCrossing, savedCrossings } from './crossings.ts';
import { type ArmyCommand, armyCommands, type OrderCommand, type UnitSet } from './schema.ts';
import type { OrderProgress } from './standing-orders.ts';
import { areAlike, traitFields, traitsOf } from './traits.ts';

const numbers = z.array(real);
const idList = z.array(integer(0));

/** Units that are alike and follow each other in order of id. The lists have an item for each. */
const runSchema = z.object({
  name: label,
  ...traitFields,
  ids: idList,
  x: numbers,
  y: numbers,
  headings: numbers,
});

const lastingSchema = z.object({
  /** Commands may go on naming a set whose units are all dead. */
  names: z.array(label),
  units: z.array(
    runSchema.check(
      z.refine(
        ({ ids, x, y, headings }) => [x, y, headings].every(({ length }) => length === ids.length),
        'must have an x, a y and a heading for each id',
      ),
    ),
  ),
  /** Those that have grown or turned solid, and have still to find room. */
  cramped: z.optional(idList),
  /** Those who are on links, with where they got on and are going, and the seconds that it takes and has taken. */
  crossings: z.optional(
    z.array(
      z.object({
        id: integer(0),
        link: label,
        from: pair,
        to: pair,
        seconds: z.number(),
        passed: z.number(),
      }),
    ),
  ),
  orders: z.array(z.discriminatedUnion('do', armyCommands)),
  progress: z.optional(z.object({ arrived: idList, blocked: idList, hadWay: idList })),
  weights: z.record(label, z.number()),
});

type Run = z.output<typeof runSchema>;

/** What a save reads of an army, and tells it on opening. */
interface SavedArmy {
  readonly names: string[];
  readonly weights: Record<string, number>;
  nameOf(row: number): string;
  orders(): OrderCommand[];
  rowOf(id: number): number;
  apply(command: ArmyCommand): void;
}

/** How an army takes in the units of a save. */
export interface UnitLoader {
  addName(name: string): void;
  spawn(sets: UnitSet[], takeId: () => number): void;
  spread(id: number): void;
  resumeCrossing(crossing: SavedCrossing): void;
  resumeProgress(progress: OrderProgress): void;
}

export function lastingOf(
  army: SavedArmy,
  field: Field,
  cramped: readonly number[],
  progress: OrderProgress,
): z.output<typeof lastingSchema> {
  const { units } = field;
  const living = Array.from({ length: units.rows }, (_, row) => row)
    .filter((row) => units.state[row] !== UnitState.Gone)
    .sort((a, b) => units.id[a] - units.id[b]);
  const runs: Run[] = [];
  living.forEach((row, at) => {
    if (at === 0 || units.set[row] !== units.set[living[at - 1]] || !areAlike(field, row, living[at - 1]))
      runs.push({ name: army.nameOf(row), ...traitsOf(field, row), ids: [], x: [], y: [], headings: [] });
    const { ids, x, y, headings } = runs.at(-1)!;
    ids.push(units.id[row]);
    x.push(units.x[row]);
    y.push(units.y[row]);
    headings.push(units.heading[row]);
  });
  return {
    names: army.names,
    units: runs,
    cramped: idsOf(
      field,
      cramped.filter((row) => units.state[row] !== UnitState.Gone),
    ),
    crossings: savedCrossings(field),
    orders: army.orders().flatMap((order) => withoutRazed(field, order)),
    progress,
    weights: army.weights,
  };
}

/** An order cannot be given again if it names an obstacle that has gone. */
function withoutRazed(field: Field, order: OrderCommand): OrderCommand[] {
  if (order.do !== 'approach' || order.obstacle === undefined) return [order];
  const obstacle = [order.obstacle].flat().filter((name) => obstacleNamed(field, name));
  return obstacle.length > 0 ? [{ ...order, obstacle }] : [];
}

/** The units start from rest, and are given their orders again. */
export function resumeArmy(army: SavedArmy, loader: UnitLoader, data: unknown): void {
  const {
    names,
    units,
    cramped = [],
    crossings = [],
    orders,
    progress,
    weights,
  } = validate(lastingSchema, data);
  for (const name of names) loader.addName(name);
  const sets = units.flatMap(({ ids: _ids, x, y, headings, ...set }) =>
    headings.map((heading, at): UnitSet => ({
      ...set,
      positions: [[x[at], y[at]]],
      facing: [cos(heading), sin(heading)],
    })),
  );
  const ids = units.flatMap((run) => run.ids).values();
  loader.spawn(sets, () => ids.next().value!);
  for (const id of cramped) if (army.rowOf(id) >= 0) loader.spread(id);
  for (const crossing of crossings) loader.resumeCrossing(crossing);
  army.apply({ do: 'setSteering', weights });
  for (const order of orders) army.apply(order);
  if (progress) loader.resumeProgress(progress);
}
