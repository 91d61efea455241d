import type { Expectation } from './expectation-schema.ts';
import { isUntimed, type Verdict } from './judge.ts';

const IDS_SHOWN = 10;

/** An expectation's verdict, with words for people. */
export interface ExpectationResult extends Verdict {
  /** What was expected. */
  readonly description: string;
  /** What happened: the tick, the value against the bound, and who was out of bounds. */
  readonly message: string;
}

const list = (items: readonly (string | number)[]): string =>
  items.slice(0, IDS_SHOWN).join(', ') +
  (items.length > IDS_SHOWN ? ` and ${items.length - IDS_SHOWN} more` : '');

function boundsOf({ atLeast, atMost }: Expectation): string {
  if (atLeast === atMost) return `exactly ${atLeast}`;
  if (atLeast === undefined) return `at most ${atMost}`;
  return atMost === undefined ? `at least ${atLeast}` : `between ${atLeast} and ${atMost}`;
}

export function describe(expectation: Expectation, untimed: string = 'at the end'): string {
  if (expectation.name) return expectation.name;
  const { metric, event, region, of, take, always, by, at, from, until } = expectation;
  return [
    take && take !== 'every' && take,
    event ? `${event} events` : metric,
    of !== undefined && `of ${list([of].flat())}`,
    region && `in the ${Object.keys(region)[0]}`,
    boundsOf(expectation),
    always && 'always',
    from !== undefined && `from ${from} s`,
    until !== undefined && `until ${until} s`,
    by !== undefined && `by ${by} s`,
    at !== undefined && `at ${at} s`,
    isUntimed(expectation) && untimed,
  ]
    .filter(Boolean)
    .join(' ');
}

function explain({ expectation, status, tick, value, ids, extreme }: Verdict, tickRate: number): string {
  if (tick === undefined || value === undefined) return 'not measured yet';
  const reading = (amount: number, when: number): string => {
    const rounded = Number(amount.toPrecision(4));
    // A near miss must not be rounded onto its bound.
    const misleads =
      status === 'failed' && (rounded === expectation.atLeast || rounded === expectation.atMost);
    const shown = Number.isNaN(amount) ? 'no value' : misleads ? amount : rounded;
    return `${shown} at tick ${when} (${Number((when / tickRate).toFixed(2))} s)`;
  };
  const record =
    extreme && `${expectation.always ? 'worst' : 'best'} ${reading(extreme.value, extreme.tick)}`;
  if (status !== 'failed') return expectation.always && record ? record : reading(value, tick);
  return [
    `${reading(value, tick)}, expected ${boundsOf(expectation)}`,
    ids.length > 0 && `${ids.length > 1 ? 'ids' : 'id'} ${list(ids)}`,
    extreme && !Object.is(extreme.value, value) && record,
  ]
    .filter(Boolean)
    .join('; ');
}

export function resultOf(verdict: Verdict, tickRate: number): ExpectationResult {
  return { ...verdict, description: describe(verdict.expectation), message: explain(verdict, tickRate) };
}

export function failureLines(results: readonly ExpectationResult[]): string[] {
  return results
    .filter(({ status }) => status === 'failed')
    .map(({ description, message }) => `${description}: ${message}`);
}
