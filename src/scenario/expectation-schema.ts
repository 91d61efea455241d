import * as z from 'zod';
import { coordinate, label, pair, positive } from '../sim/fields.ts';
import { EVENT_TYPES } from './events.ts';

/** A day, in seconds. */
export const MAX_DURATION = 86_400;

export const seconds = z.number().min(0).max(MAX_DURATION);
export const eventType = z.enum(EVENT_TYPES);

const reference = z.union([label, z.int().min(0)]);
export const subject = z
  .union([label, z.int().min(0), z.array(reference).min(1)])
  .describe('The name of a set of units, cars or balls, an id, or a list of these. All of them by default');

const region = z.union([
  z.strictObject({ rect: z.tuple([coordinate, coordinate, positive, positive]).readonly() }),
  z.strictObject({ circle: z.tuple([coordinate, coordinate, positive]).readonly() }),
  z.strictObject({ polygon: z.array(pair).min(3).max(10_000) }),
]);

const metric = z.enum([
  'arrived',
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

export const querySchema = z
  .strictObject({
    metric,
    of: subject.optional(),
    region: region.optional().describe('For "inside" and "count"'),
    event: eventType.optional().describe('For "events"'),
    from: seconds.optional().describe('Nothing before this time is judged or counted'),
  })
  .superRefine((query, context) => {
    const refuse = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });
    if (query.metric === 'inside' && !query.region) refuse('region', 'missing; "inside" needs a region');
    if (query.metric === 'events' && !query.event) refuse('event', 'missing; "events" needs an event');
    if (query.region && query.metric !== 'inside' && query.metric !== 'count')
      refuse('region', 'goes only with the metrics "inside" and "count"');
    if (query.event && query.metric !== 'events') refuse('event', 'goes only with the metric "events"');
  });

export const expectationSchema = querySchema
  .safeExtend({
    name: label.optional().describe('Shown in reports'),
    atLeast: z.number().optional(),
    atMost: z.number().optional(),
    take: z
      .enum(['every', 'any', 'mean', 'sum'])
      .optional()
      .describe('Where each body has a value of its own, what must be in bounds. "every" by default'),
    by: seconds.optional().describe('It must hold on at least one tick up to this time'),
    at: seconds.optional().describe('It must hold at this time'),
    always: z.literal(true).optional().describe('It must hold on every tick'),
    until: seconds.optional().describe('With "always": nothing after this time is judged'),
  })
  .superRefine((expectation, context) => {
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
  });

export type MetricName = z.output<typeof metric>;
export type Subject = z.output<typeof subject>;
export type Region = z.output<typeof region>;
/** What to measure. */
export type Query = z.output<typeof querySchema>;
/** What to measure, its bounds, and when they must hold. With no time given, that is at the end. */
export type Expectation = z.output<typeof expectationSchema>;
