import type { Body } from '../../scenario/bodies.ts';
import {
  type Expectation,
  METRIC_NAMES,
  type MetricName,
  type Query,
} from '../../scenario/expectation-schema.ts';
import { valueOf } from '../../scenario/judge.ts';
import { kindsFor } from '../../scenario/metrics.ts';
import type { ScenarioRun } from '../../scenario/run.ts';
import type { Edit } from '../session/document.ts';
import { lastingUntil } from '../session/edits/duration.ts';

export type Relation = 'atLeast' | 'atMost';

/** Shares, of which one usually wants all. */
const WHOLES: readonly MetricName[] = ['arrived', 'inside', 'inRange', 'finished'];
const MORE_IS_BETTER: readonly MetricName[] = [...WHOLES, 'evenness', 'count', 'laps', 'progress', 'events'];

export const usualRelation = (metric: MetricName): Relation =>
  MORE_IS_BETTER.includes(metric) ? 'atLeast' : 'atMost';

export function metricsFor(bodies: readonly Body[]): MetricName[] {
  const kinds = [...new Set(bodies.map(({ kind }) => kind))];
  return METRIC_NAMES.filter((metric) => kindsFor(metric)?.some((kind) => kinds.includes(kind)) ?? true);
}

/** The value now of whichever body is worst for a bound of this kind. */
export function worstNow(run: ScenarioRun, query: Query, relation: Relation): number {
  return valueOf({ ...query, [relation]: 0 }, run.observer);
}

/** All of a share; or else a round bound that the present value meets. */
export function usualBound(metric: MetricName, relation: Relation, value: number): number {
  if (relation === 'atLeast' && WHOLES.includes(metric)) return 1;
  if (!Number.isFinite(value) || Number.isInteger(value)) return Number.isFinite(value) ? value : 0;
  const step = 10 ** (Math.floor(Math.log10(Math.abs(value))) - 1);
  return Number(((relation === 'atLeast' ? Math.floor : Math.ceil)(value / step) * step).toPrecision(3));
}

/** The scene grows longer if the expectation's time is past its end. */
export function withExpectation(expectation: Expectation): Edit {
  return (source) => {
    const longer = lastingUntil(source, Math.ceil(expectation.at ?? expectation.by ?? 0));
    return { ...longer, expect: [...(longer.expect ?? []), expectation] };
  };
}

export function withoutExpectation(index: number): Edit {
  return (source) => ({ ...source, expect: source.expect!.toSpliced(index, 1) });
}
