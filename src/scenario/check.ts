import * as z from 'zod/mini';
import { list, withDefault } from '../sim/fields.ts';
import { DataError, validate } from '../sim/validate.ts';
import { MAX_COMMANDS, type Scenario, scenarioSchema, scriptedCommand } from './schema.ts';
import { tickAt } from './ticks.ts';

const withUncheckedCommands = z.extend(scenarioSchema, {
  commands: withDefault(list(z.unknown(), 0, MAX_COMMANDS), []),
});

/** Checks all that can be known from the data alone, and fills in defaults. */
export function checkScenario(data: unknown): Scenario {
  const { commands, ...rest } = validate(withUncheckedCommands, data);
  // One at a time, so that a fault repeated a million times is found once.
  const checked = commands.map((command, index) => validate(scriptedCommand, command, ['commands', index]));
  const scenario = { ...rest, commands: checked };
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
