import * as z from 'zod/mini';
import {
  coordinate,
  label,
  list,
  MAX_MAGNITUDE,
  number,
  optional,
  pair,
  positive,
  selectionOf,
} from '../sim/fields.ts';
import { EVENT_TYPES } from './events.ts';

/** A day, in seconds. */
export const MAX_DURATION = 86_400;

export const seconds = number(0, MAX_DURATION);
export const eventType = z.enum(EVENT_TYPES);

export const subject = selectionOf(
  'The name of a set of units, cars or balls, an id, or a list of these. All of them by default',
  1,
);

const region = z.union([
  z.strictObject({ rect: z.readonly(z.tuple([coordinate, coordinate, positive, positive])) }),
  z.strictObject({ circle: z.readonly(z.tuple([coordinate, coordinate, positive])) }),
  z.strictObject({ polygon: list(pair, 3, 10_000) }),
]);

const metric = z.enum([
  'arrived',
  'inRange',
  'targetGap',
  'shapeDistance',
  'evenness',
  'overlap',
  'wallDepth',
  'speed',
  'speedRatio',
  'moving',
  'inside',
  'count',
  'displacement',
  'spread',
  'cohesion',
  'laps',
  'bestLap',
  'lastLap',
  'position',
  'progress',
  'finished',
  'wrongWay',
  'wallHits',
  'carHits',
  'forwardSpeed',
  'yawRate',
  'slipAngle',
  'events',
]);

export const METRIC_NAMES = metric.options;

export const querySchema = z
  .strictObject({
    metric,
    of: optional(subject),
    region: optional(region, 'For "inside" and "count"'),
    target: optional(subject, 'For "inRange" and "targetGap": the bodies that gaps are measured to'),
    obstacle: optional(label, 'In place of "target": the name of an obstacle'),
    range: optional(number(0, MAX_MAGNITUDE), 'For "inRange": the widest gap between edges that counts'),
    event: optional(eventType, 'For "events"'),
    from: optional(seconds, 'Nothing before this time is judged or counted'),
  })
  .check(
    z.superRefine((query, context) => {
      const refuse = (key: string, message: string) =>
        context.addIssue({ code: 'custom', path: [key], message });
      if (query.metric === 'inside' && !query.region) refuse('region', 'missing; "inside" needs a region');
      if (query.metric === 'events' && !query.event) refuse('event', 'missing; "events" needs an event');
      if (query.region && query.metric !== 'inside' && query.metric !== 'count')
        refuse('region', 'goes only with the metrics "inside" and "count"');
      const isOfGaps = query.metric === 'inRange' || query.metric === 'targetGap';
      const [aim, second] = (['target', 'obstacle'] as const).filter((key) => query[key] !== undefined);
      if (isOfGaps && !aim) refuse('target', `missing; "${query.metric}" needs a target or an obstacle`);
      if (aim && !isOfGaps) refuse(aim, 'goes only with the metrics "inRange" and "targetGap"');
      if (second) refuse(second, `cannot go with "${aim}"`);
      if ((query.metric === 'inRange') !== (query.range !== undefined))
        refuse(
          'range',
          query.metric === 'inRange'
            ? 'missing; "inRange" needs a range'
            : 'goes only with the metric "inRange"',
        );
      if (query.event && query.metric !== 'events') refuse('event', 'goes only with the metric "events"');
    }),
  );

export const expectationSchema = z
  .safeExtend(querySchema, {
    name: optional(label, 'Shown in reports'),
    atLeast: optional(z.number()),
    atMost: optional(z.number()),
    take: optional(
      z.enum(['every', 'any', 'mean', 'sum']),
      'Where each body has a value of its own, what must be in bounds. "every" by default',
    ),
    by: optional(seconds, 'It must hold on at least one tick up to this time'),
    at: optional(seconds, 'It must hold at this time'),
    always: optional(z.literal(true), 'It must hold on every tick'),
    until: optional(seconds, 'With "always": nothing after this time is judged'),
  })
  .check(
    z.superRefine((expectation, context) => {
      const { atLeast, atMost, always, by, at, from, until, metric } = expectation;
      const refuse = (key: string, message: string) =>
        context.addIssue({ code: 'custom', path: [key], message });
      const [timing, second] = (['by', 'at', 'always'] as const).filter(
        (key) => expectation[key] !== undefined,
      );
      if (atLeast === undefined && atMost === undefined) context.addIssue('needs "atLeast" or "atMost"');
      if ((atLeast ?? -Infinity) > (atMost ?? Infinity)) refuse('atLeast', 'is more than "atMost"');
      if (second) refuse(second, `cannot go with "${timing}"`);
      if (until !== undefined && !always) refuse('until', 'goes only with "always"');
      if (from !== undefined && !always && by === undefined && metric !== 'events')
        refuse('from', 'goes only with "always", "by" or the metric "events"');
      if ((from ?? 0) > (until ?? by ?? at ?? Infinity))
        refuse('from', 'is after the time that ends the check');
    }),
  );

export type MetricName = z.output<typeof metric>;
export type Subject = z.output<typeof subject>;
export type Region = z.output<typeof region>;
/** What to measure. */
export type Query = z.output<typeof querySchema>;
/** What to measure, its bounds, and when they must hold. With no time given, that is at the end. */
export type Expectation = z.output<typeof expectationSchema>;
