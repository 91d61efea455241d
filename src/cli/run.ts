import { basename, dirname, extname, join, resolve } from 'node:path';
import { versionNotice } from '../scenario/replay.ts';
import { ScenarioRun } from '../scenario/run.ts';
import { Trails } from '../scenario/trails.ts';
import { scenarioText } from '../scenario/write.ts';
import type { Extensions } from '../sim/simulation.ts';
import { InputError } from '../world/input-error.ts';
import { loadExtensions } from './extensions.ts';
import { writeFailure } from './failure-files.ts';
import { OutputFile, refuseToOverwrite } from './files.ts';
import { junitXml, type NamedOutcome } from './junit.ts';
import { exitStatusOf, NOTHING_CHECKED, type RunOutcome, outcomeOf } from './outcome.ts';
import { printable, withProgress } from './progress.ts';
import { findScenarios, isFolder, readScenarioFile } from './scenario-files.ts';
import { type TraceOptions, TraceWriter } from './trace.ts';

export interface RunCommandOptions extends TraceOptions {
  seed?: number;
  json?: boolean;
  junit?: string;
  svg?: string;
  record?: string;
  failures?: string;
  extensions?: string;
}

const openOutput = (path: string | undefined): OutputFile | undefined =>
  path === undefined ? undefined : new OutputFile(path);

export async function runCommand(wanted: string[], options: RunCommandOptions): Promise<void> {
  // What an earlier run left in the folder of failures is evidence, and no part of the suite around it.
  const isEvidence = (file: string): boolean =>
    file.endsWith('.recording.json') &&
    options.failures !== undefined &&
    resolve(dirname(file)) === resolve(options.failures);
  const files = [...new Set(wanted.flatMap(findScenarios))].filter(
    (file) => wanted.includes(file) || !isEvidence(file),
  );
  if (files.length === 0) throw new InputError(`${wanted[0]}: holds only the recordings of earlier failures`);
  const forOneRun = (['trace', 'svg', 'record'] as const).find((key) => options[key] !== undefined);
  if (forOneRun && files.length > 1)
    throw new InputError(`--${forOneRun} takes one scenario, not ${files.length}`);
  refuseToOverwrite(files, [options.junit]);
  const extensions = await loadExtensions(options.extensions);
  const junit = openOutput(options.junit);

  const outcomes: NamedOutcome[] = [];
  const stems = new Set<string>();
  for (const file of files) {
    let stem = basename(file, extname(file));
    if (stems.has(stem)) stem += `-${outcomes.length + 1}`;
    stems.add(stem);
    const startedAt = performance.now();
    const result = await runFile(file, stem, options, extensions).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      console.error(`error: ${printable(error.message)}`);
      return { name: stem, passed: false, expectations: [], error: error.message };
    });
    outcomes.push({ ...result, file, seconds: Math.round(performance.now() - startedAt) / 1000 });
    if (!options.json) print(outcomes.at(-1)!, files.length === 1);
  }

  junit?.finish(junitXml(outcomes));
  const several = wanted.length > 1 || files.length > 1 || isFolder(wanted[0]);
  if (options.json && several)
    console.log(JSON.stringify({ passed: outcomes.every(({ passed }) => passed), runs: outcomes }));
  else if (options.json && !outcomes[0].error) console.log(JSON.stringify(outcomes[0]));
  else if (several) console.log(`\n${summaryOf(outcomes)}`);
  process.exitCode = exitStatusOf(outcomes);
}

async function runFile(
  file: string,
  stem: string,
  options: RunCommandOptions,
  extensions: Extensions | undefined,
): Promise<RunOutcome & { name: string }> {
  const { scenario, sources, inFile } = readScenarioFile(file);
  refuseToOverwrite(sources, [options.trace, options.svg, options.record, options.junit]);
  const name = scenario.name ?? stem;
  const notice = versionNotice(scenario);
  if (notice) console.error(printable(notice));
  const checkpoints = options.record !== undefined;
  const run = inFile(() => new ScenarioRun(scenario, { seed: options.seed, extensions, checkpoints }));
  for (const line of run.warnings) console.error(printable(`warning: ${file}: ${line}`));
  const [picture, recording] = [options.svg, options.record].map(openOutput);
  const trails = picture && new Trails(run.sim);
  const trace =
    options.trace === undefined ? undefined : new TraceWriter(options.trace, run.sim, options.traceEvery);

  await withProgress(name, () => {
    inFile(() => run.step());
    trace?.sample();
    trails?.sample();
    return run.sim.tick / run.endTick;
  });

  for (const line of run.unplayed) console.error(printable(`warning: ${file}: ${line}`));
  trace?.commit();
  picture?.finish(trails!.svg(`${name}, ${scenario.duration} s`));
  recording?.finish(scenarioText(run.recording()));
  if (options.failures !== undefined && !run.passed)
    console.error(`wrote ${writeFailure(join(options.failures, stem), run).join(' and ')}`);
  return { name, ...outcomeOf(run) };
}

function print(
  { name, passed, ticks, hash, seconds, expectations, error }: NamedOutcome,
  inFull: boolean,
): void {
  if (error) return;
  const verdict = expectations.length === 0 ? 'RAN ' : passed ? 'PASS' : 'FAIL';
  console.log(`${verdict} ${printable(name)}: ${ticks} ticks in ${seconds} s, hash ${hash}`);
  if (expectations.length === 0) console.log(`  ${NOTHING_CHECKED}`);
  for (const { passed, description, message, details } of expectations) {
    if (inFull || !passed)
      console.log(printable(`  ${passed ? 'ok    ' : 'FAILED'} ${description}: ${message}`));
    for (const line of details) console.log(printable(`           ${line}`));
  }
}

function summaryOf(outcomes: readonly RunOutcome[]): string {
  const unchecked = outcomes.filter(({ error, expectations }) => !error && expectations.length === 0).length;
  const passes = outcomes.filter(({ passed }) => passed).length - unchecked;
  const rest = unchecked > 0 ? `, and ${unchecked} had no expectations` : '';
  return `${passes} of ${outcomes.length} scenarios passed${rest}`;
}
