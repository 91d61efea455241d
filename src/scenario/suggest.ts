import { boxAround } from '../math/vector.ts';
import type { Body } from './bodies.ts';
import type { Expectation } from './expectation-schema.ts';
import type { ScenarioRun } from './run.ts';

const MOST_SETS = 20;

/** A round bound a little above a value, so that a harmless change of tuning still passes. */
const withRoom = (value: number): number => Number((value * 1.15).toPrecision(2));

/**
 * Expectations that hold for what has been played. All are about the present tick, so a recording that ends
 * now passes them, and making them needs no second run.
 */
export function suggestExpectations(run: ScenarioRun): Expectation[] {
  if (run.sim.tick === 0) return [];
  const sets = new Map<string, Body[]>();
  for (const body of run.bodies()) {
    const key = `${body.kind} ${body.set}`;
    if (!sets.has(key)) sets.set(key, []);
    sets.get(key)!.push(body);
  }
  return [...sets.values()].slice(0, MOST_SETS).flatMap((bodies) => suggestFor(run, bodies));
}

function suggestFor(run: ScenarioRun, bodies: Body[]): Expectation[] {
  const [{ kind, set }] = bodies;
  const of = set;
  if (kind === 'car') {
    const laps = Math.min(...bodies.map(({ index }) => run.sim.race.cars[index].timing.laps.length));
    const hits = (['wallHits', 'carHits'] as const).map((metric) => ({
      metric,
      of,
      atMost: run.measure({ metric, of }),
    }));
    if (laps === 0) return hits;
    const bestLap = withRoom(run.measure({ metric: 'bestLap', of }));
    return [{ metric: 'laps', of, atLeast: laps }, { metric: 'bestLap', of, atMost: bestLap }, ...hits];
  }
  const largest = bodies.reduce((size, { radius }) => Math.max(size, radius), 0);
  const { minX, minY, maxX, maxY } = boxAround(bodies, 4 * largest);
  const tidy = (value: number): number =>
    Number(value.toFixed(Math.max(0, String(Math.ceil(1 / largest)).length)));
  const rect = [tidy(minX), tidy(minY), tidy(maxX - minX), tidy(maxY - minY)] as const;
  const candidates: Expectation[] = [
    ...(kind === 'unit' ? [{ metric: 'arrived', of, atLeast: 1 } as const] : []),
    { metric: 'inside', of, region: { rect }, atLeast: 1 },
    { metric: 'overlap', of, atMost: 0.1 },
    { metric: 'wallDepth', of, atMost: 0.02 },
  ];
  return candidates.filter((candidate) => run.check(candidate)[0].status === 'passed');
}
