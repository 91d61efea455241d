import { Tinypool } from 'tinypool';
import { ScenarioRun } from '../scenario/run.ts';
import type { Scenario } from '../scenario/schema.ts';
import { InputError } from '../world/input-error.ts';
import { loadExtensions } from './extensions.ts';
import { type RunOutcome, outcomeOf } from './outcome.ts';
import { scenarioFor, type SweepRun } from './sweep-plan.ts';

export interface SweepJob {
  scenario: Scenario;
  extensions?: string;
}

export default async function runTrial(trial: SweepRun): Promise<RunOutcome> {
  const job: SweepJob = Tinypool.workerData;
  try {
    const extensions = await loadExtensions(job.extensions);
    return outcomeOf(new ScenarioRun(scenarioFor(job.scenario, trial), { extensions }).finish());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { passed: false, expectations: [], error: error.message };
  }
}
