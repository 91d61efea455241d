import type { SimulationEvent } from '../sim/schema.ts';

const TYPES = [
  'arrived',
  'blocked',
  'resumed',
  'goalAdjusted',
  'inRange',
  'outOfRange',
  'linkEntered',
  'linkLeft',
  'raceStart',
  'sector',
  'lap',
  'finish',
  'raceEnd',
  'wrongWay',
  'wallHit',
  'carHit',
  'unitHit',
] as const;

/** This fails to compile when the simulation gains an event that is not listed above. */
export const EVENT_TYPES: SimulationEvent['type'] extends (typeof TYPES)[number] ? typeof TYPES : never =
  TYPES;

const ID_KEYS = ['units', 'unit', 'car', 'cars', 'ball', 'balls', 'other'];

/** The ids of the bodies that an event is about. */
export function idsIn(event: SimulationEvent): number[] {
  const fields: Record<string, unknown> = event;
  return ID_KEYS.flatMap((key) => (fields[key] as number | number[] | undefined) ?? []);
}
