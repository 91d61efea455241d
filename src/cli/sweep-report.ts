import Table from 'cli-table3';
import Papa from 'papaparse';
import { describe } from '../scenario/report.ts';
import type { Scenario } from '../scenario/schema.ts';
import { NOTHING_CHECKED, type RunOutcome } from './outcome.ts';
import { printable } from './progress.ts';
import type { SweepRun } from './sweep-plan.ts';

export type SweepRow = SweepRun & RunOutcome;

const cellOf = (value: unknown): unknown => (typeof value === 'object' ? JSON.stringify(value) : value);

export function csvOf({ expect, tickRate }: Scenario, paths: string[], rows: SweepRow[]): string {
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
export function tableOf({ expect, tickRate }: Scenario, paths: string[], rows: SweepRow[]): string {
  const groups = new Map<string, SweepRow[]>();
  for (const row of rows) {
    const key = JSON.stringify(row.settings);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(row);
  }
  const summarise = (group: SweepRow[], index: number): string => {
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

  const head = [
    ...paths,
    expect.length > 0 ? 'passed' : 'ran',
    ...expect.map((_, index) => `(${index + 1})`),
    'failed seeds',
  ];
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
  if (expect.length === 0) legend.push(`The scenario ran, but ${NOTHING_CHECKED}`);
  return [table.toString(), ...legend].join('\n');
}
