import type { Scenario } from './schema.ts';

/** A scenario as a file: one line for each key, and for each set, command and expectation. */
export function scenarioText(scenario: Scenario): string {
  const lines = Object.entries(scenario)
    .filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0))
    .map(([key, value]) => {
      if (!Array.isArray(value)) return `  "${key}": ${JSON.stringify(value)}`;
      return `  "${key}": [\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`;
    });
  return `{\n${lines.join(',\n')}\n}\n`;
}
