import type { Scenario } from '../../scenario/schema.ts';
import { Background } from '../background/background.ts';
import type { SeedResult } from './seed-result.ts';

export const SEEDS = 20;
const MOST_WORKERS = 4;

/** All that decides how the seeds go. */
const essenceOf = (scenario: Scenario): string =>
  JSON.stringify({ ...scenario, seed: 0, name: '', description: '', view: 0, recording: 0 });

/** Runs a scenario on the seeds from 1 to `SEEDS`, off the page's thread. */
export class SeedSweep {
  /** By seed less one, as they come in. */
  readonly trials: (SeedResult | undefined)[] = Array.from({ length: SEEDS });
  running = true;
  readonly finished: Promise<void>;
  private readonly workers: Background[];

  constructor(private scenario: Scenario) {
    // One core is left for the page.
    const length = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
    this.workers = Array.from({ length }, () => new Background());
    let next = 0;
    const work = async (worker: Background): Promise<void> => {
      for (let index = next++; index < SEEDS; index = next++)
        this.trials[index] = await worker.run((jobs) => jobs.trial(scenario, index + 1));
    };
    this.finished = Promise.all(this.workers.map(work))
      .then(() => {})
      .finally(() => this.stop());
  }

  /** Whether its results are true of this scenario too. */
  holdsFor(scenario: Scenario): boolean {
    if (scenario !== this.scenario && essenceOf(scenario) !== essenceOf(this.scenario)) return false;
    this.scenario = scenario;
    return true;
  }

  stop(): void {
    this.running = false;
    for (const worker of this.workers) worker.close();
  }
}
