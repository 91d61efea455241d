import type { ScenarioInput } from '../../../scenario/schema.ts';
import { tickAt } from '../../../scenario/ticks.ts';
import { countOf } from '../../../sim/positions.ts';
import type { WrittenCommand } from '../document.ts';
import type { Session } from '../session.ts';
import { ADDS, KINDS, LIST_OF } from './commands.ts';

/** A command at the tick when it is given, with its place in the document. */
export interface Given {
  tick: number;
  index: number;
  command: WrittenCommand;
}

/** The bodies of one entry or one command, whose ids run on from `first`. */
interface IdRange {
  /** The same in any version of the document that still has them. */
  key: string;
  kind: string;
  first: number;
  count: number;
}

/** The commands that wait for events, as far as they have been seen to fire. */
export function firingsOf({ runLog, scenario }: Session): Given[] {
  return runLog.fired.map(({ tick, index }) => ({ tick, index, command: scenario.commands[index] }));
}

export function timedAmong(
  { commands = [] }: ScenarioInput,
  tickRate: number,
  isWanted: (command: WrittenCommand) => boolean,
): Given[] {
  return commands.flatMap((command, index) =>
    !command.when && isWanted(command) ? { tick: tickAt(command.time ?? 0, tickRate), index, command } : [],
  );
}

export const inTurn = (a: Omit<Given, 'command'>, b: Omit<Given, 'command'>): number =>
  a.tick - b.tick || a.index - b.index;

function batchesOf(source: ScenarioInput, tickRate: number, firings: readonly Given[]): IdRange[] {
  const adds = (command: WrittenCommand): boolean => command.do in ADDS;
  const entries = KINDS.flatMap((kind) =>
    (source[LIST_OF[kind]] ?? []).map((set) => ({ tick: -1, index: 0, kind, set })),
  );
  const spawns = [
    ...timedAmong(source, tickRate, adds),
    ...firings.filter(({ command }) => adds(command)),
  ].map(({ tick, index, command }) => ({
    tick,
    index,
    kind: ADDS[command.do]!,
    set: command as (typeof entries)[number]['set'],
  }));
  const namesakes = new Map<string, number>();
  let next = 0;
  return [...entries, ...spawns]
    .map((batch) => {
      const name = `${batch.kind} ${batch.set.name ?? `${batch.kind}s`}`;
      namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
      return { ...batch, key: `${name} ${namesakes.get(name)}` };
    })
    .sort(inTurn)
    .map(({ key, kind, set }) => {
      const [first, count] = [next, countOf(set)];
      next += count;
      return { key, kind, first, count };
    });
}

/** Ids are given in turn, so an edit can change them. This gives a body's id afterwards, if it is still there. */
export function idsAfter(
  before: ScenarioInput,
  after: ScenarioInput,
  tickRate: number,
  firings: readonly Given[],
): (id: number) => number | undefined {
  const [olds, news] = [before, after].map((source) => batchesOf(source, tickRate, firings));
  const [had, has] = [olds, news].map((batches) => new Map(batches.map((batch) => [batch.key, batch])));
  return (id) => {
    const old = olds.find(({ first, count }) => id < first + count);
    if (!old) return id;
    const isRenamed = ({ key, kind, first }: IdRange): boolean =>
      !had.has(key) && kind === old.kind && first === old.first;
    const batch = has.get(old.key) ?? news.find(isRenamed);
    return batch && id - old.first < batch.count ? batch.first + id - old.first : undefined;
  };
}

const ID_KEYS = new Set(['units', 'target', 'car', 'ball', 'of', 'follow']);

/** Makes room for `count` new bodies from the id `first`, so that every id still means the body that it did. */
export function withRoomForIds(source: ScenarioInput, first: number, count: number): ScenarioInput {
  return count === 0 ? source : renumbered(source, (id) => (id >= first ? id + count : id));
}

export function renumbered(source: ScenarioInput, newId: (id: number) => number): ScenarioInput {
  const shift = (value: unknown, isId: boolean): unknown => {
    if (typeof value === 'number') return isId ? newId(value) : value;
    if (typeof value !== 'object' || value === null) return value;
    const isList = Array.isArray(value);
    const entries = Object.entries(value);
    const shifted = entries.map(([key, item]) => shift(item, isList ? isId : ID_KEYS.has(key)));
    if (shifted.every((item, index) => item === entries[index][1])) return value;
    return isList ? shifted : Object.fromEntries(entries.map(([key], index) => [key, shifted[index]]));
  };
  const { commands, expect, view } = source;
  return { ...source, ...(shift({ commands, expect, view }, false) as object) };
}
