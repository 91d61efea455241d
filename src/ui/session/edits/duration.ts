import type { Expectation } from '../../../scenario/expectation-schema.ts';
import { isUntimed } from '../../../scenario/judge.ts';
import type { ScenarioInput } from '../../../scenario/schema.ts';

/** The same check, with the end of the scenario spelt out wherever it was implied. */
export function pinned<Written extends Expectation>(expectation: Written, duration: number): Written {
  if (isUntimed(expectation)) return { ...expectation, at: duration };
  return expectation.always && expectation.until === undefined
    ? { ...expectation, until: duration }
    : expectation;
}

/** Lengthens a scenario to at least `time`. Its expectations keep their times, so that no verdict changes. */
export function lastingUntil(source: ScenarioInput, time: number): ScenarioInput {
  const { duration, expect } = source;
  if (time <= duration) return source;
  return { ...source, duration: time, expect: expect?.map((expectation) => pinned(expectation, duration)) };
}

/** A command past the end makes the scenario last this many seconds longer, so that it has time to tell. */
const AFTERMATH = 10;

/** A scenario long enough to run a command at this time. */
export function withRoomFor(source: ScenarioInput, time: number): ScenarioInput {
  return time < source.duration ? source : lastingUntil(source, Math.ceil(time) + AFTERMATH);
}
