import { escapeXml } from '../formats/xml.ts';
import { NOTHING_CHECKED, type RunOutcome } from './outcome.ts';

export interface NamedOutcome extends RunOutcome {
  name: string;
  file: string;
  seconds: number;
}

interface Case {
  name: string;
  problem?: { tag: 'failure' | 'error' | 'skipped'; message: string; details?: readonly string[] };
}

function casesOf({ expectations, error }: RunOutcome): Case[] {
  if (error) return [{ name: 'runs', problem: { tag: 'error', message: error } }];
  if (expectations.length === 0)
    return [{ name: 'runs', problem: { tag: 'skipped', message: NOTHING_CHECKED } }];
  return expectations.map(({ description, passed, message, details }) => ({
    name: description,
    problem: passed ? undefined : { tag: 'failure', message, details },
  }));
}

function counts(outcomes: readonly NamedOutcome[]): string {
  const cases = outcomes.flatMap(casesOf);
  const tagged = (tag: string): number => cases.filter(({ problem }) => problem?.tag === tag).length;
  const time = outcomes.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  return `tests="${cases.length}" failures="${tagged('failure')}" errors="${tagged('error')}" skipped="${tagged('skipped')}" time="${time}"`;
}

/** One suite for each scenario, and one case for each expectation. */
export function junitXml(outcomes: readonly NamedOutcome[]): string {
  const suites = outcomes.flatMap((outcome) => [
    `  <testsuite name="${escapeXml(outcome.name)}" file="${escapeXml(outcome.file)}" ${counts([outcome])}>`,
    ...casesOf(outcome).map(({ name, problem }) => {
      const start = `    <testcase classname="${escapeXml(outcome.name)}" name="${escapeXml(name)}"`;
      if (!problem) return `${start}/>`;
      const message = escapeXml(problem.message);
      const text = [message, ...(problem.details ?? []).map(escapeXml)].join('\n');
      return `${start}><${problem.tag} message="${message}">${text}</${problem.tag}></testcase>`;
    }),
    '  </testsuite>',
  ]);
  const header = '<?xml version="1.0" encoding="UTF-8"?>';
  return [header, `<testsuites name="echelon" ${counts(outcomes)}>`, ...suites, '</testsuites>\n'].join('\n');
}
