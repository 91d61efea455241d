import { ReplayCheck, versionNotice } from '../scenario/replay.ts';
import { ScenarioRun } from '../scenario/run.ts';
import { loadExtensions } from './extensions.ts';
import { EXIT } from './outcome.ts';
import { printable, withProgress } from './progress.ts';
import { readScenarioFile } from './scenario-files.ts';

export async function replayCommand(
  file: string,
  options: { json?: boolean; extensions?: string },
): Promise<void> {
  const { scenario, inFile } = readScenarioFile(file);
  const notice = versionNotice(scenario);
  if (notice) console.error(printable(notice));
  const extensions = await loadExtensions(options.extensions);
  const run = inFile(() => new ScenarioRun({ ...scenario, expect: [] }, { extensions }));
  const check = inFile(() => new ReplayCheck(run));
  await withProgress(file, () => {
    inFile(() => run.step());
    return check.difference ? 1 : run.sim.tick / check.lastTick;
  });

  const { difference } = check;
  const { tick: ticks } = run.sim;
  const hash = run.sim.hash();
  const { engine } = scenario.recording!;
  process.exitCode = difference ? EXIT.failed : EXIT.passed;
  if (options.json) console.log(JSON.stringify({ passed: !difference, ticks, hash, engine, difference }));
  else if (!difference) console.log(`The replay matches: ${ticks} ticks, hash ${hash}`);
  else if (difference.tick === difference.agreedAt + 1)
    console.log(`The replay first differs at tick ${ticks}`);
  else console.log(`The replay first differs after tick ${difference.agreedAt}, and by tick ${ticks}`);
}
