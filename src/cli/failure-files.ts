import { failureReport } from '../scenario/failure.ts';
import type { ExpectationResult } from '../scenario/report.ts';
import type { ScenarioRun } from '../scenario/run.ts';
import { scenarioText } from '../scenario/write.ts';
import { writeText } from './files.ts';

/** Writes the trails and the recording of a failed run to paths that start with `stem`, and returns them. */
export function writeFailure(
  stem: string,
  run: ScenarioRun,
  results?: readonly ExpectationResult[],
): string[] {
  const { svg, recording } = failureReport(run, results);
  const paths = [`${stem}.svg`, `${stem}.recording.json`];
  writeText(paths[0], svg);
  writeText(paths[1], scenarioText(recording));
  return paths;
}
