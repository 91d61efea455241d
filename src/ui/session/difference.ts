import type { Scenario } from '../../scenario/schema.ts';
import { tickAt } from '../../scenario/ticks.ts';
import { setupSchema } from '../../sim/schema.ts';
import { pinned } from './edits/duration.ts';

/** Stands for a difference that is there before the first command, so that nothing of the old run holds. */
export const FROM_SETUP = -1;

const SETUP_KEYS = Object.keys(setupSchema.shape) as (keyof Scenario)[];

export const isEqual = (a: unknown, b: unknown): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

/** How many items two lists have in common at their start, and then how many more at their end. */
export function commonEnds(olds: readonly unknown[], news: readonly unknown[]): [start: number, end: number] {
  const shorter = Math.min(olds.length, news.length);
  let [start, end] = [0, 0];
  while (start < shorter && isEqual(olds[start], news[start])) start++;
  while (end < shorter - start && isEqual(olds.at(-1 - end), news.at(-1 - end))) end++;
  return [start, end];
}

/** All that verdicts depend on. The duration matters only to an expectation that reaches it. */
function judging({ expect, duration }: Scenario): unknown[] {
  return expect.map((expectation) => {
    const { at, by, until, ...untimed } = pinned(expectation, duration);
    return [untimed, at, by, until, (by ?? until ?? 0) > duration && duration];
  });
}

/** The first tick at which the runs of two scenarios can differ. Infinity if they are the same run. */
export function firstDifference(before: Scenario, after: Scenario): number {
  if (SETUP_KEYS.some((key) => !isEqual(before[key], after[key]))) return FROM_SETUP;
  if (!isEqual(judging(before), judging(after))) return FROM_SETUP;

  const [olds, news] = [before.commands, after.commands];
  const [start, end] = commonEnds(olds, news);
  // A run knows its triggers by their places in the list, so one that has shifted has changed.
  if (olds.length !== news.length && news.slice(start).some(({ when }) => when)) return FROM_SETUP;
  return [olds, news]
    .flatMap((commands) => commands.slice(start, commands.length - end))
    .reduce(
      (first, { time = 0, when }) => Math.min(first, when ? FROM_SETUP : tickAt(time, after.tickRate)),
      Infinity,
    );
}
