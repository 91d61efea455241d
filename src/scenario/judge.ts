import { type Evidence, evidenceOf } from './evidence.ts';
import type { Expectation } from './expectation-schema.ts';
import { type MetricValues, read } from './metrics.ts';
import type { Observer } from './observer.ts';
import { tickAt } from './ticks.ts';

/** Where an expectation stands. It never changes; each tick may give a new one. */
export interface Verdict {
  readonly expectation: Expectation;
  readonly status: 'pending' | 'passed' | 'failed';
  /** The tick that decided it. While pending, the last tick measured. */
  readonly tick?: number;
  /** The value at that tick. NaN if there was nothing to measure. */
  readonly value?: number;
  /** The bodies that were out of bounds at that tick, worst first. */
  readonly ids: readonly number[];
  /** For `always`, the worst value so far. For `by`, the best. */
  readonly extreme?: { readonly value: number; readonly tick: number };
  /** Whether it failed because the run ended before its time was up. */
  readonly cutShort?: boolean;
  readonly evidence?: Evidence;
}

/** How far inside the bounds a value is. Negative is outside. */
function slack({ atLeast = -Infinity, atMost = Infinity }: Expectation, value: number): number {
  return Number.isNaN(value) ? -Infinity : Math.min(value - atLeast, atMost - value);
}

/** The one value that stands for all the readings. */
function decisive(expectation: Expectation, { values }: MetricValues): number {
  const { take = 'every' } = expectation;
  if (values.length === 0) return NaN;
  if (take === 'sum' || take === 'mean')
    return values.reduce((sum, value) => sum + value) / (take === 'mean' ? values.length : 1);
  const sign = take === 'any' ? -1 : 1;
  return values.reduce((a, b) => (sign * slack(expectation, b) < sign * slack(expectation, a) ? b : a));
}

/** The value that an expectation would be judged by now. */
export function valueOf(expectation: Expectation, observer: Observer): number {
  return decisive(expectation, read(expectation, observer));
}

function culprits(
  expectation: Expectation,
  { values, bodies, blame }: MetricValues,
  value: number,
): number[] {
  if (blame) return blame(value < (expectation.atLeast ?? -Infinity)).map(({ id }) => id);
  const ranked = bodies.map(({ id }, index) => ({ id, slack: slack(expectation, values[index]) }));
  const together = expectation.take === 'sum' || expectation.take === 'mean';
  return ranked
    .filter((body) => together || body.slack < 0)
    .sort((a, b) => a.slack - b.slack)
    .map(({ id }) => id);
}

/** The first and last tick on which an expectation is measured. */
function windowOf(expectation: Expectation, tickRate: number, endTick: number): [number, number] {
  const { always, by, at, from = 0, until } = expectation;
  const last = Math.min(endTick, Math.max(1, tickAt(by ?? at ?? until ?? Infinity, tickRate)));
  return [always || by !== undefined ? tickAt(from, tickRate) : last, last];
}

/** Whether it gives no time of its own, and so is about the end. */
export function isUntimed({ always, by, at }: Expectation): boolean {
  return !always && by === undefined && at === undefined;
}

export function pending(expectation: Expectation): Verdict {
  return { expectation, status: 'pending', ids: [] };
}

/** Takes the present tick into account. */
export function judge(verdict: Verdict, observer: Observer, endTick: number): Verdict {
  const next = measure(verdict, observer, endTick);
  if (verdict.status !== 'pending' || next.status === 'pending') return next;
  const { expectation, status, ids } = next;
  const { tick, setup } = observer.sim;
  // The end decides an `always` that has held so far, or a `by` that has not, only if it gave no later time.
  const wasOpen = tick === endTick && (status === 'passed') === Boolean(expectation.always);
  const cutShort = wasOpen && tickAt(expectation.by ?? expectation.until ?? 0, setup.tickRate) > endTick;
  if (status === 'passed') return cutShort ? { ...next, status: 'failed', tick, cutShort } : next;
  return { ...next, evidence: evidenceOf(expectation, ids, observer), ...(cutShort && { cutShort }) };
}

function measure(verdict: Verdict, observer: Observer, endTick: number): Verdict {
  const { expectation, status } = verdict;
  const { tick, setup } = observer.sim;
  const [first, last] = windowOf(expectation, setup.tickRate, endTick);
  // A broken `always` is still measured, because how bad it got is the next thing that one asks.
  if (tick < first || tick > last || (status !== 'pending' && !expectation.always)) return verdict;

  const readings = read(expectation, observer);
  if (expectation.always && readings.values.length === 0) {
    // Bodies that have not spawned yet, or have died, break nothing; but it cannot pass on nobody at all.
    if (tick < last || status !== 'pending') return verdict;
    return verdict.extreme
      ? { ...verdict, status: 'passed' }
      : { ...verdict, status: 'failed', tick, value: NaN };
  }

  const value = decisive(expectation, readings);
  const margin = slack(expectation, value);
  const before = verdict.extreme && slack(expectation, verdict.extreme.value);
  const beyond = before === undefined || (expectation.always ? margin < before : margin > before);
  const extreme = beyond ? { value, tick } : verdict.extreme;
  if (status !== 'pending') return { ...verdict, extreme };

  const holds = margin >= 0;
  const decided = tick === last || (expectation.always ? !holds : holds);
  const ids = decided && !holds ? culprits(expectation, readings, value) : [];
  return {
    expectation,
    status: !decided ? 'pending' : holds ? 'passed' : 'failed',
    tick,
    value,
    ids,
    extreme,
  };
}

/** The tick that decides an expectation added at `now`, at the latest, or undefined if its time has gone by. */
export function deadlineOf(
  expectation: Expectation,
  tickRate: number,
  now: number,
  endTick: number,
): number | undefined {
  const { always, by, at, until } = expectation;
  const ownEnd = (by ?? at ?? until) !== undefined;
  const [first, last] = windowOf(
    expectation,
    tickRate,
    ownEnd ? Infinity : always ? Math.max(now, endTick) : now,
  );
  return last >= Math.max(now, first) ? last : undefined;
}
