import { DataError, validate } from '../sim/validate.ts';
import { type Scenario, scenarioSchema } from './schema.ts';
import { tickAt } from './ticks.ts';

/** Checks all that can be known from the data alone, and fills in defaults. */
export function checkScenario(data: unknown): Scenario {
  const scenario = validate(scenarioSchema, data);
  const { duration, tickRate } = scenario;
  scenario.expect.forEach((expectation, index) => {
    for (const key of ['at', 'from'] as const) {
      if (tickAt(expectation[key] ?? 0, tickRate) > tickAt(duration, tickRate))
        throw new DataError(
          ['expect', index, key],
          `is after the end at ${duration} s, so it cannot be checked`,
        );
    }
  });
  return scenario;
}
