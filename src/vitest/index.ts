import { join } from 'node:path';
import { expect } from 'vitest';
import { writeFailure } from '../cli/failure-files.ts';
import { loadScenario } from '../cli/scenario-files.ts';
import type { Expectation } from '../scenario/expectation-schema.ts';
import { type ExpectationResult, failureLines } from '../scenario/report.ts';
import { type RunOptions, ScenarioRun } from '../scenario/run.ts';
import type { ScenarioInput } from '../scenario/schema.ts';

export { loadScenario };

export interface PassOptions extends Pick<RunOptions, 'extensions'> {
  /** Runs once for each, in place of the scenario's own seed. */
  seeds?: readonly number[];
}

declare module 'vitest' {
  // The type parameter has to be written as vitest writes it, or the two declarations do not merge.
  // oxlint-disable-next-line typescript/no-explicit-any, no-unused-vars
  interface Matchers<T = any> {
    /** Runs a scenario (data, a path, a built-in name or a run) to its end, and checks its expectations. */
    toPassScenario(options?: PassOptions): void;
    /** Steps a run, or a scenario, until these are decided. One that gives no time is about the present. */
    toMeet(...expectations: Expectation[]): void;
  }
}

type Subject = ScenarioRun | ScenarioInput | string;

function runOf(subject: Subject, options?: RunOptions): ScenarioRun {
  if (subject instanceof ScenarioRun) return subject;
  return new ScenarioRun(typeof subject === 'string' ? loadScenario(subject) : subject, options);
}

/** With ECHELON_FAILURES set to a folder, a failure leaves its trails and recording there. */
function explainFailure(
  run: ScenarioRun,
  results: ExpectationResult[],
  testName: string = 'scenario',
): string {
  const { name = 'The scenario', seed } = run.scenario;
  const lines = failureLines(results);
  const folder = process.env.ECHELON_FAILURES;
  const stem = `${testName.replace(/[^\p{L}\p{N}]+/gu, '-').slice(-60)}-seed-${seed}`;
  if (folder) lines.push(`wrote ${writeFailure(join(folder, stem), run, results).join(' and ')}`);
  return [`${name} failed with seed ${seed}:`, ...lines].join('\n  ');
}

expect.extend({
  toPassScenario(subject: Subject, { seeds, extensions }: PassOptions = {}) {
    if (seeds && (seeds.length === 0 || subject instanceof ScenarioRun))
      throw new TypeError('"seeds" needs at least one seed, and a scenario that has not been started');
    for (const seed of seeds ?? [undefined]) {
      const run = runOf(subject, { seed, extensions }).finish();
      if (!run.passed)
        return { pass: false, message: () => explainFailure(run, run.results, this.currentTestName) };
    }
    return { pass: true, message: () => 'Expected the scenario to fail, but every expectation passed' };
  },

  toMeet(subject: Subject, ...expectations: Expectation[]) {
    if (expectations.length === 0) throw new TypeError('toMeet needs at least one expectation');
    const run = runOf(subject);
    const results = run.check(...expectations);
    if (results.some(({ status }) => status === 'failed'))
      return { pass: false, message: () => explainFailure(run, results, this.currentTestName) };
    const lines = results.map(({ description, message }) => `${description}: ${message}`);
    return { pass: true, message: () => ['Expected one of these to fail:', ...lines].join('\n  ') };
  },
});
