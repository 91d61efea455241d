import { join } from 'node:path';
import { expect } from 'vitest';
import { writeFailure } from '../cli/failure-files.ts';
import { writeText } from '../cli/files.ts';
import { loadScenario } from '../cli/scenario-files.ts';
import type { Expectation } from '../scenario/expectation-schema.ts';
import { type ExpectationResult, failureLines } from '../scenario/report.ts';
import { type RunOptions, ScenarioRun } from '../scenario/run.ts';
import type { ScenarioInput } from '../scenario/schema.ts';
import { Trails } from '../scenario/trails.ts';
import { isLive, type Live, stepOnce, watchOf } from './live.ts';

export { type Live, loadScenario };

export interface PassOptions extends Pick<RunOptions, 'extensions'> {
  /** Runs once for each, in place of the scenario's own seed. */
  seeds?: readonly number[];
}

declare module 'vitest' {
  // Vitest's type parameters change between its versions. A declaration with none merges with all of them.
  interface Matchers {
    /** Runs a scenario (data, a path, a built-in name or a run) to its end, and checks its expectations. */
    toPassScenario(options?: PassOptions): void;
    /**
     * Steps a scenario, a run, a `Simulation`, a game's system or its scene until these are decided. One that gives
     * no time is about the present.
     */
    toMeet(...expectations: Expectation[]): void;
  }
}

/** Starts to keep the events and starting places that `toMeet` asks about. Otherwise its first call does. */
export function watch(subject: Live): void {
  watchOf(subject);
}

type Scripted = ScenarioRun | ScenarioInput | string;

/** Results, and how to explain a failure among them. It writes its files to paths that start with `stem`. */
interface Checked {
  results: ExpectationResult[];
  title: string;
  seed: number;
  write(stem: string): string[];
}

function runOf(subject: Scripted, options?: RunOptions): ScenarioRun {
  if (subject instanceof ScenarioRun) return subject;
  return new ScenarioRun(typeof subject === 'string' ? loadScenario(subject) : subject, options);
}

function checkedRun(run: ScenarioRun, results: ExpectationResult[]): Checked {
  const { name: title = 'The scenario', seed } = run.scenario;
  return { results, title, seed, write: (stem) => writeFailure(stem, run, results) };
}

function checkLive(subject: Live, expectations: Expectation[]): Checked {
  const watching = watchOf(subject);
  const { sim } = watching;
  // A game cannot be played again to draw it afterwards, as a scenario is.
  const trails = process.env.ECHELON_FAILURES ? new Trails(sim) : undefined;
  const results = watching.check(expectations, () => {
    stepOnce(subject, sim);
    trails?.sample();
  });
  const write = (stem: string): string[] => {
    trails!.mark(results.flatMap(({ ids }) => ids));
    writeText(`${stem}.svg`, trails!.svg(failureLines(results)[0]));
    return [`${stem}.svg`];
  };
  return { results, title: 'The simulation', seed: sim.setup.seed, write };
}

/** With ECHELON_FAILURES set to a folder, a failure leaves its evidence there. */
function explainFailure({ results, title, seed, write }: Checked, testName: string = 'scenario'): string {
  const lines = failureLines(results);
  const folder = process.env.ECHELON_FAILURES;
  const stem = `${testName.replace(/[^\p{L}\p{N}]+/gu, '-').slice(-60)}-seed-${seed}`;
  if (folder) lines.push(`wrote ${write(join(folder, stem)).join(' and ')}`);
  return [`${title} failed with seed ${seed}:`, ...lines].join('\n  ');
}

expect.extend({
  toPassScenario(subject: Scripted | Live, { seeds, extensions }: PassOptions = {}) {
    if (isLive(subject))
      throw new TypeError('Only a scenario has expectations of its own; give yours to toMeet');
    if (seeds && (seeds.length === 0 || subject instanceof ScenarioRun))
      throw new TypeError('"seeds" needs at least one seed, and a scenario that has not been started');
    for (const seed of seeds ?? [undefined]) {
      const run = runOf(subject, { seed, extensions });
      if (run.scenario.expect.length === 0)
        throw new TypeError('The scenario has no expectations, so toPassScenario would check nothing');
      for (const line of [...run.warnings, ...run.finish().unplayed]) console.warn(line);
      if (!run.passed)
        return {
          pass: false,
          message: () => explainFailure(checkedRun(run, run.results), this.currentTestName),
        };
    }
    return { pass: true, message: () => 'Expected the scenario to fail, but every expectation passed' };
  },

  toMeet(subject: Scripted | Live, ...expectations: Expectation[]) {
    if (expectations.length === 0) throw new TypeError('toMeet needs at least one expectation');
    const checkRun = (run: ScenarioRun): Checked => checkedRun(run, run.check(...expectations));
    const checked = isLive(subject) ? checkLive(subject, expectations) : checkRun(runOf(subject));
    if (checked.results.some(({ status }) => status === 'failed'))
      return { pass: false, message: () => explainFailure(checked, this.currentTestName) };
    const lines = checked.results.map(({ description, message }) => `${description}: ${message}`);
    return { pass: true, message: () => ['Expected one of these to fail:', ...lines].join('\n  ') };
  },
});
