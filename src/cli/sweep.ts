import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { checkScenario } from '../scenario/check.ts';
import { within } from '../world/input-error.ts';
import { OutputFile, refuseToOverwrite, writeText } from './files.ts';
import { exitStatusOf, type RunOutcome } from './outcome.ts';
import { onInterrupt, printable, ProgressLine } from './progress.ts';
import { packagePath, readScenarioFile } from './scenario-files.ts';
import { type Parameter, planTrials, scenarioFor, type Shard, type SweepRun } from './sweep-plan.ts';
import { csvOf, type SweepRow, tableOf } from './sweep-report.ts';
import type { SweepJob } from './sweep-worker.ts';

export interface SweepOptions {
  seeds?: number[];
  set?: Parameter[];
  shard?: Shard;
  jobs?: number;
  out?: string;
  json?: boolean;
  extensions?: string;
}

export async function sweepCommand(wanted: string, options: SweepOptions): Promise<void> {
  const { set: parameters = [], out } = options;
  const { scenario, sources } = readScenarioFile(wanted);
  const trials = planTrials(options.seeds ?? [scenario.seed], parameters, options.shard);
  // A misspelt path would fail every run in the same way, so it is refused before any.
  if (trials.length > 0) within(wanted, () => checkScenario(scenarioFor(scenario, trials[0])));
  refuseToOverwrite(sources, [out]);
  const file = out === undefined ? undefined : new OutputFile(out);

  const { rows, interrupted } = await runTrials(
    { scenario, extensions: options.extensions },
    trials,
    options.jobs,
  );

  const paths = parameters.map(({ path }) => path);
  if (interrupted) console.error(`Stopped with ${rows.length} of ${trials.length} runs finished`);
  if (out !== undefined && interrupted && statSync(out, { throwIfNoEntry: false })?.size) {
    const partial = `${out.replace(/\.csv$/i, '')}.partial.csv`;
    writeText(partial, csvOf(scenario, paths, rows));
    console.error(`They are in ${partial}; ${out} is as it was`);
  } else file?.finish(csvOf(scenario, paths, rows));

  for (const { run, error } of rows) if (error) console.error(printable(`error: run ${run}: ${error}`));
  for (const line of new Set(rows.flatMap(({ unplayed = [] }) => unplayed)))
    console.error(printable(`warning: ${line}`));
  const passed = !interrupted && rows.every((row) => row.passed);
  console.log(options.json ? JSON.stringify({ passed, runs: rows }) : tableOf(scenario, paths, rows));
  process.exitCode = interrupted ?? exitStatusOf(rows);
}

/** `interrupted` is the exit status to end on, if a signal cut the sweep short. */
async function runTrials(
  job: SweepJob,
  trials: SweepRun[],
  jobs: number = availableParallelism(),
): Promise<{ rows: SweepRow[]; interrupted?: number }> {
  const threads = Math.max(1, Math.min(jobs, trials.length));
  const filename = pathToFileURL(packagePath('dist', 'sweep-worker.js')).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads, workerData: job });
  const progress = new ProgressLine(`${trials.length} runs`);
  const rows: SweepRow[] = [];
  const waiting = trials.values();
  const work = async (): Promise<void> => {
    for (const trial of waiting) {
      const outcome: RunOutcome = await pool.run(trial);
      progress.show(rows.push({ ...trial, ...outcome }) / trials.length);
    }
  };

  let stopListening: (() => void) | undefined;
  try {
    const interrupted = await Promise.race([
      new Promise<number>((resolve) => (stopListening = onInterrupt(resolve))),
      Promise.all(Array.from({ length: threads }, work)).then(() => undefined),
    ]);
    return { rows: rows.toSorted((a, b) => a.run - b.run), interrupted };
  } finally {
    await pool.destroy();
    stopListening?.();
    progress.clear();
  }
}
