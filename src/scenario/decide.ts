import { validate } from '../sim/validate.ts';
import { InputError } from '../world/input-error.ts';
import { type Expectation, expectationSchema } from './expectation-schema.ts';
import { deadlineOf, isUntimed, judge, pending } from './judge.ts';
import type { Observer } from './observer.ts';
import type { KnownNames } from './references.ts';
import { describe, type ExpectationResult, resultOf } from './report.ts';
import { tickAt } from './ticks.ts';

export interface Play {
  observer: Observer;
  roster: KnownNames;
  /** Where an `always` with no `until` ends. Without this, when the others are decided. */
  endTick?: number;
  step(): void;
}

/** Steps until these expectations are decided. Ticks already run are not judged, and no time means the present. */
export function decide(
  expectations: readonly Expectation[],
  { observer, roster, endTick, step }: Play,
): ExpectationResult[] {
  const { sim } = observer;
  const { tickRate } = sim.setup;
  const checks = expectations.map((given) => {
    const expectation = validate(expectationSchema, given);
    roster.checkQuery(expectation);
    const last = deadlineOf(expectation, tickRate, sim.tick, endTick ?? Infinity);
    if (last === undefined) throw new InputError(`${describe(expectation)}: its time has gone by`);
    const shown = isUntimed(expectation)
      ? { ...expectation, name: describe(expectation, 'now') }
      : expectation;
    return { last, verdict: pending(shown) };
  });
  const ending = checks.filter(({ last }) => last < Infinity);
  const endless = checks.filter(({ last }) => last === Infinity);
  if (endless.length > 0 && ending.every(({ last }) => last <= sim.tick))
    throw new InputError(
      `${describe(endless[0].verdict.expectation)}: needs "until", since nothing else ends it`,
    );

  const firstTick = sim.tick;
  for (;;) {
    for (const check of ending) check.verdict = judge(check.verdict, observer, check.last);
    // An `always` is not over before it has begun, nor on the strength of the present alone.
    const isOver =
      ending.every(({ verdict }) => verdict.status !== 'pending') &&
      endless.every(
        ({ verdict }) => sim.tick > Math.max(firstTick, tickAt(verdict.expectation.from ?? 0, tickRate)),
      );
    for (const check of endless) check.verdict = judge(check.verdict, observer, isOver ? sim.tick : Infinity);
    if (isOver) return checks.map(({ verdict }) => resultOf(verdict, tickRate));
    step();
  }
}
