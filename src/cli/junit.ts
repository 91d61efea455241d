import { escapeXml } from '../formats/xml.ts';
import type { Outcome } from './outcome.ts';

export interface NamedOutcome extends Outcome {
  name: string;
  file: string;
  seconds: number;
}

interface Case {
  name: string;
  problem?: { tag: 'failure' | 'error'; message: string };
}

function casesOf({ expectations, error }: Outcome): Case[] {
  if (error) return [{ name: 'runs', problem: { tag: 'error', message: error } }];
  if (expectations.length === 0) return [{ name: 'runs' }];
  return expectations.map(({ description, passed, message }) => ({
    name: description,
    problem: passed ? undefined : { tag: 'failure', message },
  }));
}

function counts(outcomes: readonly NamedOutcome[]): string {
  const cases = outcomes.flatMap(casesOf);
  const tagged = (tag: string): number => cases.filter(({ problem }) => problem?.tag === tag).length;
  const time = outcomes.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  return `tests="${cases.length}" failures="${tagged('failure')}" errors="${tagged('error')}" time="${time}"`;
}

/** One suite for each scenario, and one case for each expectation. */
export function junitXml(outcomes: readonly NamedOutcome[]): string {
  const suites = outcomes.flatMap((outcome) => [
    `  <testsuite name="${escapeXml(outcome.name)}" file="${escapeXml(outcome.file)}" ${counts([outcome])}>`,
    ...casesOf(outcome).map(({ name, problem }) => {
      const start = `    <testcase classname="${escapeXml(outcome.name)}" name="${escapeXml(name)}"`;
      if (!problem) return `${start}/>`;
      const message = escapeXml(problem.message);
      return `${start}><${problem.tag} message="${message}">${message}</${problem.tag}></testcase>`;
    }),
    '  </testsuite>',
  ]);
  const header = '<?xml version="1.0" encoding="UTF-8"?>';
  return [header, `<testsuites name="echelon" ${counts(outcomes)}>`, ...suites, '</testsuites>\n'].join('\n');
}
