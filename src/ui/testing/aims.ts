import { rangeFor } from '../../ai/formation/fight/fighter.ts';
import type { Body } from '../../scenario/bodies.ts';
import type { MetricName, Query } from '../../scenario/expectation-schema.ts';
import type { Simulation } from '../../sim/simulation.ts';

/** Of each sort. A map may have thousands of obstacles. */
const MOST_OFFERED = 50;

export type Aims = Map<string, Pick<Query, 'target' | 'obstacle'>>;

export const takesAim = (metric: MetricName): boolean => metric === 'inRange' || metric === 'targetGap';

const rowsOf = (bodies: readonly Body[]): number[] =>
  bodies.flatMap(({ kind, index }) => (kind === 'unit' ? index : []));

/** What gaps from these bodies could be measured to. What they are going for is first, and their own set last. */
export function aimsFor({ army, ground }: Simulation, bodies: readonly Body[]): Aims {
  const rows = rowsOf(bodies);
  const fighter = rows.find((row) => army.targetOf(row));
  const { unit, obstacle } = (fighter !== undefined && army.targetOf(fighter)) || {};
  const own = new Set(rows.map((row) => army.nameOf(row)));
  const sets = army.names.filter(Boolean).slice(0, MOST_OFFERED);
  const ofSet = (target: string) => [`“${target}”`, { target }] as const;
  const ofObstacle = (name: string) => [`the obstacle “${name}”`, { obstacle: name }] as const;
  return new Map<string, Pick<Query, 'target' | 'obstacle'>>([
    ...(unit === undefined ? [] : [ofSet(army.nameOf(army.rowOf(unit)))]),
    ...(obstacle === undefined ? [] : [ofObstacle(obstacle)]),
    ...sets.filter((name) => !own.has(name)).map(ofSet),
    ...ground.terrain.obstacles.slice(0, MOST_OFFERED).map(({ name }) => ofObstacle(name)),
    ...sets.map(ofSet),
  ]);
}

/** The longest range at which any of these would stop, under the order that it has. */
export function usualRange({ army }: Simulation, bodies: readonly Body[]): number {
  const longest = rowsOf(bodies).reduce((most, row) => {
    const order = army.orderOf(row);
    const asked =
      order?.do === 'approach' ? order.range : order && 'engage' in order ? order.engage?.range : undefined;
    return Math.max(most, rangeFor(asked, army.units, row));
  }, 0);
  return Number(longest.toPrecision(6));
}
