import { idsIn } from './events.ts';
import type { Expectation } from './expectation-schema.ts';
import { isUntimed, type Verdict } from './judge.ts';

const IDS_SHOWN = 10;

/** An expectation's verdict, with words for people. */
export interface ExpectationResult extends Verdict {
  /** What was expected. */
  readonly description: string;
  /** What happened: the tick, the value against the bound, and who was out of bounds. */
  readonly message: string;
  /** For a failure, its evidence in words: where the bodies were, and the events about them. */
  readonly details: readonly string[];
}

const list = (items: readonly (string | number)[]): string =>
  items.slice(0, IDS_SHOWN).join(', ') +
  (items.length > IDS_SHOWN ? ` and ${items.length - IDS_SHOWN} more` : '');

const listOfIds = (ids: readonly number[]): string => `${ids.length > 1 ? 'ids' : 'id'} ${list(ids)}`;

function boundsOf({ atLeast, atMost }: Expectation): string {
  if (atLeast === atMost) return `exactly ${atLeast}`;
  if (atLeast === undefined) return `at most ${atMost}`;
  return atMost === undefined ? `at least ${atLeast}` : `between ${atLeast} and ${atMost}`;
}

export function describe(expectation: Expectation, untimed: string = 'at the end'): string {
  if (expectation.name) return expectation.name;
  const { metric, event, region, of, target, obstacle, take, always, by, at, from, until } = expectation;
  return [
    take && take !== 'every' && take,
    event ? `${event} events` : metric,
    of !== undefined && `of ${list([of].flat())}`,
    (target ?? obstacle) !== undefined && `to ${list([target ?? obstacle!].flat())}`,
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

const secondsAt = (tick: number, tickRate: number): string => `${Number((tick / tickRate).toFixed(2))} s`;
const short = (value: number): number => Number(value.toFixed(2));

function explain(verdict: Verdict, tickRate: number): string {
  const { expectation, status, tick, value, ids, extreme, cutShort } = verdict;
  if (tick === undefined || value === undefined) return 'not measured yet';
  const reading = (amount: number, when: number): string => {
    const rounded = Number(amount.toPrecision(4));
    // A near miss must not be rounded onto its bound.
    const misleads =
      status === 'failed' && (rounded === expectation.atLeast || rounded === expectation.atMost);
    const shown = Number.isNaN(amount) ? 'no value' : misleads ? amount : rounded;
    return `${shown} at tick ${when} (${secondsAt(when, tickRate)})`;
  };
  const record =
    extreme && `${expectation.always ? 'worst' : 'best'} ${reading(extreme.value, extreme.tick)}`;
  if (status !== 'failed') return expectation.always && record ? record : reading(value, tick);
  const ending =
    cutShort &&
    `the run ends at ${secondsAt(tick, tickRate)}, before ${expectation.by ?? expectation.until} s`;
  if (ending && expectation.always) return `${ending}; it held until then, ${record}`;
  return [
    ending,
    `${reading(value, tick)}, expected ${boundsOf(expectation)}`,
    ids.length > 0 && listOfIds(ids),
    extreme && !Object.is(extreme.value, value) && record,
  ]
    .filter(Boolean)
    .join('; ');
}

function detailsOf({ evidence, value }: Verdict, tickRate: number): string[] {
  if (!evidence) return [];
  const { bodies, events } = evidence;
  if (bodies.length === 0) return Number.isNaN(value) ? ['there was nobody to measure'] : [];
  const places = bodies.map(({ id, name, x, y, speed }) => {
    const motion = short(speed) === 0 ? 'at rest' : `moving at ${short(speed)}`;
    return `id ${id} (${name}) was at (${short(x)}, ${short(y)}), ${motion}`;
  });
  const causes = events.map(
    (event) => `"${event.type}" at ${secondsAt(event.tick, tickRate)} for ${listOfIds(idsIn(event))}`,
  );
  return [...places, ...(causes.length > 0 ? causes : ['no event concerned them'])];
}

export function resultOf(verdict: Verdict, tickRate: number): ExpectationResult {
  const description = describe(verdict.expectation);
  return {
    ...verdict,
    description,
    message: explain(verdict, tickRate),
    details: detailsOf(verdict, tickRate),
  };
}

export function failureLines(results: readonly ExpectationResult[]): string[] {
  return results
    .filter(({ status }) => status === 'failed')
    .flatMap(({ description, message, details }) => [
      `${description}: ${message}`,
      ...details.map((line) => `  ${line}`),
    ]);
}
