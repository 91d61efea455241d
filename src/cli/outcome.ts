import type { ScenarioRun } from '../scenario/run.ts';

export const EXIT = { passed: 0, failed: 1, badInput: 2 };

export const NOTHING_CHECKED = 'it has no expectations, so nothing was checked';

export interface ExpectationOutcome {
  description: string;
  passed: boolean;
  tick?: number;
  /** For `always` that passed, the worst value seen. Otherwise the value at `tick`. */
  value?: number;
  ids: readonly number[];
  message: string;
  /** For a failure: where the bodies were, and the events about them. */
  details: readonly string[];
}

/** A finished run as plain data, for printing and for passing between threads. */
export interface RunOutcome {
  passed: boolean;
  seed?: number;
  ticks?: number;
  hash?: string;
  expectations: ExpectationOutcome[];
  /** The commands that were never given, in words. */
  unplayed?: string[];
  /** Why it could not be run. */
  error?: string;
}

export function outcomeOf(run: ScenarioRun): RunOutcome {
  const expectations = run.results.map(
    ({ expectation, description, status, ids, message, details, ...result }) => {
      const { tick, value } = (status === 'passed' && expectation.always && result.extreme) || result;
      return { description, passed: status === 'passed', tick, value, ids, message, details };
    },
  );
  return {
    passed: run.passed,
    seed: run.scenario.seed,
    ticks: run.sim.tick,
    hash: run.sim.hash(),
    expectations,
    unplayed: run.unplayed,
  };
}

export function exitStatusOf(outcomes: readonly RunOutcome[]): number {
  if (outcomes.some(({ error }) => error)) return EXIT.badInput;
  return outcomes.every(({ passed }) => passed) ? EXIT.passed : EXIT.failed;
}
