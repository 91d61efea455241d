import { failureLines, type ExpectationResult } from './report.ts';
import { ScenarioRun } from './run.ts';
import type { Scenario } from './schema.ts';
import { Trails } from './trails.ts';

export interface FailureReport {
  tick: number;
  /** The trails up to that tick, with the bodies at fault marked. */
  svg: string;
  /** The whole run, set to open in the page at that tick. */
  recording: Scenario;
}

/** Evidence for the earliest failure. It replays the run, so that runs which pass pay nothing for it. */
export function failureReport(
  run: ScenarioRun,
  results: readonly ExpectationResult[] = run.results,
): FailureReport {
  const [first] = results.filter(({ status }) => status === 'failed').sort((a, b) => a.tick! - b.tick!);
  const tick = first?.tick ?? run.sim.tick;
  const [caption] = failureLines(first ? [first] : []);
  const recording = { ...run.recording(), description: caption?.slice(0, 2000) };
  recording.view = { ...recording.view, tick };

  const again = new ScenarioRun({ ...recording, expect: [] }, { extensions: run.extensions });
  const trails = new Trails(again.sim, first?.ids);
  while (again.sim.tick < tick) {
    again.step();
    trails.sample();
  }
  return { tick, svg: trails.svg(caption), recording };
}
