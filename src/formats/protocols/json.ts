import * as z from 'zod/mini';
import { outsideActionSchema, standingOf } from '../../sim/driving/outside.ts';
import { integer, optional, seed } from '../../sim/fields.ts';
import { validate } from '../../sim/validate.ts';
import { InputError } from '../../world/input-error.ts';
import type { Conversation, Protocol } from './protocol.ts';

const messageSchema = z.discriminatedUnion('type', [
  z.extend(outsideActionSchema, { type: optional(z.literal('drive')), tick: optional(integer(0)) }),
  z.strictObject({ type: z.literal('join') }),
  z.strictObject({ type: z.literal('reset'), seed: optional(seed) }),
  z.strictObject({ type: z.literal('quit') }),
]);

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('not JSON');
  }
}

const conversation: Conversation = {
  read(text) {
    const message = validate(messageSchema, parse(text));
    if (message.type === 'reset') return { kind: 'reset', seed: message.seed };
    if (message.type === 'join' || message.type === 'quit') return { kind: message.type };
    return { kind: 'act', accept: () => message, tick: message.tick };
  },

  sensors(sim, car, feedback) {
    const { lidars, ...motion } = sim.race.driving.readings(car);
    const scans = lidars.map(({ name, range, angles, ranges, points }) => [
      name,
      {
        range,
        angles: Array.from(angles, rounded),
        ranges: Array.from(ranges, rounded),
        points: Array.from(ranges, (_, ray) => [rounded(points[2 * ray]), rounded(points[2 * ray + 1])]),
      },
    ]);
    return JSON.stringify({
      type: 'sensors',
      ...standingOf(sim, car),
      ...feedback,
      ...motion,
      lidars: Object.fromEntries(scans),
    });
  },
};

/** One JSON object to a datagram, each way. */
export const jsonProtocol: Protocol = {
  tickRate: 60,
  mostBytes: 2048,
  portForEachCar: false,
  episodic: true,
  farewell: JSON.stringify({ type: 'end' }),
  converse: () => conversation,
};
