import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import Table from 'cli-table3';
import Papa from 'papaparse';
import { Tinypool } from 'tinypool';
import { checkScenario } from '../scenario/check.ts';
import { describe } from '../scenario/report.ts';
import type { Scenario } from '../scenario/schema.ts';
import { within } from '../world/input-error.ts';
import { OutputFile, refuseToOverwrite, writeText } from './files.ts';
import { exitStatusOf, type Outcome } from './outcome.ts';
import { onInterrupt, printable, Progress } from './progress.ts';
import { packagePath, readScenarioFile } from './scenario-files.ts';
import { type Parameter, planTrials, scenarioFor, type Shard, type Trial } from './sweep-plan.ts';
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

type Row = Trial & Outcome;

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
  const passed = !interrupted && rows.every((row) => row.passed);
  console.log(options.json ? JSON.stringify({ passed, runs: rows }) : tableOf(scenario, paths, rows));
  process.exitCode = interrupted ?? exitStatusOf(rows);
}

/** `interrupted` is the exit status to end on, if a signal cut the sweep short. */
async function runTrials(
  job: SweepJob,
  trials: Trial[],
  jobs: number = availableParallelism(),
): Promise<{ rows: Row[]; interrupted?: number }> {
  const threads = Math.max(1, Math.min(jobs, trials.length));
  const filename = pathToFileURL(packagePath('dist', 'sweep-worker.js')).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads, workerData: job });
  const progress = new Progress(`${trials.length} runs`);
  const rows: Row[] = [];
  const waiting = trials.values();
  const work = async (): Promise<void> => {
    for (const trial of waiting) {
      const outcome: Outcome = await pool.run(trial);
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

const cellOf = (value: unknown): unknown => (typeof value === 'object' ? JSON.stringify(value) : value);

function csvOf({ expect, tickRate }: Scenario, paths: string[], rows: Row[]): string {
  const measures = expect
    .map((expectation) => describe(expectation))
    .flatMap((title) => ['passed', 'value', 'time'].map((part) => `${title}: ${part}`));
  const data = rows.map(({ run, seed, settings, passed, ticks, hash, error, expectations }) => {
    const rate = (settings.tickRate as number | undefined) ?? tickRate;
    const measured = expect.flatMap((_, index) => {
      const { passed, value, tick } = expectations[index] ?? {};
      return [passed, Number.isNaN(value) ? '' : value, tick && Number((tick / rate).toFixed(4))];
    });
    return [
      run,
      seed,
      ...paths.map((path) => cellOf(settings[path])),
      passed,
      ticks,
      hash,
      ...measured,
      error,
    ];
  });
  const header = ['run', 'seed', ...paths, 'passed', 'ticks', 'hash', ...measures, 'error'];
  return `${Papa.unparse([header, ...data], { escapeFormulae: true, newline: '\n' })}\n`;
}

/** One line for each combination of settings, with the range of each expectation over the seeds. */
function tableOf({ expect, tickRate }: Scenario, paths: string[], rows: Row[]): string {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify(row.settings);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(row);
  }
  const summarise = (group: Row[], index: number): string => {
    const outcomes = group.flatMap(({ expectations }) => expectations[index] ?? []);
    const timed = expect[index].by !== undefined;
    const rate = (group[0].settings.tickRate as number | undefined) ?? tickRate;
    const figures = outcomes
      .map(({ passed, value, tick }) => (timed ? (passed ? tick! / rate : NaN) : value!))
      .filter((figure) => !Number.isNaN(figure))
      .sort((a, b) => a - b);
    const ends = new Set(
      [...figures.slice(0, 1), ...figures.slice(-1)].map((figure) => +figure.toPrecision(3)),
    );
    const failures = outcomes.filter(({ passed }) => !passed).length;
    const span = ends.size > 0 && [...ends].join(' to ') + (timed ? ' s' : '');
    return [span, failures > 0 && `${failures} failed`].filter(Boolean).join(', ');
  };

  const head = [...paths, 'passed', ...expect.map((_, index) => `(${index + 1})`), 'failed seeds'];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const group of groups.values()) {
    const failed = group.filter(({ passed }) => !passed).map(({ seed }) => seed);
    table.push([
      ...paths.map((path) => String(cellOf(group[0].settings[path]))),
      `${group.length - failed.length}/${group.length}`,
      ...expect.map((_, index) => summarise(group, index)),
      failed.slice(0, 8).join(' ') + (failed.length > 8 ? ' …' : ''),
    ]);
  }
  const legend = expect.map((expectation, index) => `(${index + 1}) ${printable(describe(expectation))}`);
  return [table.toString(), ...legend].join('\n');
}
