import { failureLines } from '../../scenario/report.ts';
import { ScenarioRun } from '../../scenario/run.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { InputError } from '../../world/input-error.ts';

/** How a scenario went on one seed. */
export interface SeedResult {
  seed: number;
  failure?: { tick: number; reason: string };
}

/** Runs to the end, or to the first expectation that fails or command that is refused. */
export function trial(scenario: Scenario, seed: number): SeedResult {
  let run: ScenarioRun | undefined;
  try {
    run = new ScenarioRun(scenario, { seed });
    if (!run.until(({ verdicts }) => verdicts.some(({ status }) => status === 'failed'))) return { seed };
    return { seed, failure: { tick: run.sim.tick, reason: failureLines(run.results)[0] } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { seed, failure: { tick: run?.sim.tick ?? 0, reason: error.message } };
  }
}
