import type { ExpectationResult } from '../../scenario/report.ts';
import type { Workbench } from '../workbench.ts';

/** The expectation whose bodies and plot show: the one clicked, or else the first to have failed. */
export function examinedIn({
  session,
  testing,
  drawer,
}: Workbench): { index: number; result: ExpectationResult } | undefined {
  if (drawer !== 'test') return undefined;
  const { results } = session.run;
  const [first] = results.filter(({ status }) => status === 'failed').sort((a, b) => a.tick! - b.tick!);
  const clicked = session.scenario.expect.indexOf(testing.examined!);
  const index = clicked >= 0 ? clicked : results.indexOf(first);
  return index < 0 ? undefined : { index, result: results[index] };
}
