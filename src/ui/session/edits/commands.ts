import type { Body } from '../../../scenario/bodies.ts';
import type { Subject } from '../../../scenario/expectation-schema.ts';
import { fixtureOf } from '../../../scenario/fixture-names.ts';
import { countOf } from '../../../sim/positions.ts';
import type { CommandInput } from '../../../sim/schema.ts';

/** The key with which a command names the bodies that it is about. */
export const KEY_OF = { unit: 'units', car: 'car', ball: 'ball' } as const;

export const LIST_OF = { unit: 'units', car: 'cars', ball: 'balls' } as const;
/** Ids are given to the setup's bodies in this order. */
export const KINDS = ['unit', 'car', 'ball'] as const;

type Kinds = Partial<Record<string, Body['kind']>>;

export const ADDS: Kinds = { spawn: 'unit', addCars: 'car', addBalls: 'ball' };
export const REMOVES: Kinds = { kill: 'unit', removeCar: 'car', removeBall: 'ball' };
/** Commands that tell bodies what to do from now on. */
export const DIRECTS: Kinds = {
  move: 'unit',
  patrol: 'unit',
  follow: 'unit',
  approach: 'unit',
  join: 'unit',
  stop: 'unit',
  hold: 'unit',
  face: 'unit',
  drive: 'car',
  autopilot: 'car',
};
const TUNES = new Set(['setSteering', 'tuneUnits', 'tuneCar', 'tuneBalls', 'setDriver', 'setRace']);
const ADDRESS_KEYS = new Set(['do', 'units', 'car', 'ball', 'model']);

export const subjectOf = (command: object, kind: Body['kind']): Subject | undefined =>
  Reflect.get(command, KEY_OF[kind]);

/** Bodies as the document names them: whole sets by name, and the rest by id. */
export function referenceTo(ids: readonly number[], all: readonly Body[]): Subject {
  const chosen = new Set(ids);
  const partial = new Set(all.flatMap(({ id, set, name }) => (chosen.has(id) ? [] : [set, name])));
  const references = all
    .filter(({ id }) => chosen.has(id))
    .map(({ id, set, name }) => [set, name].find((word) => word && !partial.has(word)) ?? id);
  const distinct = [...new Set(references)];
  return distinct.length === 1 ? distinct[0] : distinct;
}

/** Whether it builds the scene, as opposed to playing in it. */
export const isBuilding = (command: CommandInput): boolean =>
  command.do in ADDS || command.do in REMOVES || fixtureOf(command) !== undefined;

type BodySet = { positions?: readonly unknown[]; count?: number };

export const bodiesAdded = (command: CommandInput): number =>
  command.do in ADDS ? countOf(command as BodySet) : 0;

/** The control that a command works, if it is one that gives a stream of them: a slider, a car or the mouse ball. */
export function controlOf(command: CommandInput): string | undefined {
  if (command.do === 'mouseBall') return command.do;
  if (command.do === 'drive' || command.do === 'autopilot') return `car ${command.car}`;
  if (!TUNES.has(command.do)) return undefined;
  return JSON.stringify(command, (key, value) => {
    if (key === 'time') return undefined;
    return typeof value === 'object' || ADDRESS_KEYS.has(key) || /^\d/.test(key) ? value : null;
  });
}

/** Whether it lets go of its control. */
export const endsControl = (command: CommandInput): boolean =>
  command.do === 'autopilot' || (command.do === 'mouseBall' && !command.to);
