import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { ScenarioInput } from '../../scenario/schema.ts';
import { rewriteJson } from './json-text.ts';

/** A scenario's text, and the data that it holds. */
export interface Writing {
  text: string;
  data: ScenarioInput;
  /** From the start of the second command to the start of the last, where that is known. */
  bulk?: [start: number, end: number];
}

const FEWEST_FOR_BULK = 3;

function bulkOf(text: string): [number, number] {
  const commands = findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, [
    'commands',
  ])!.children!;
  return [commands[1].offset, commands.at(-1)!.offset];
}

/** Play adds commands at the end, many times a second, so the bulk of those before is set aside and not parsed. */
export function rewritten({ text, data, bulk }: Writing, next: ScenarioInput): Writing {
  const [olds, news] = [data.commands ?? [], next.commands ?? []];
  if (olds.length < FEWEST_FOR_BULK || olds.some((command, index) => command !== news[index]))
    return { text: rewriteJson(text, data, next), data: next };

  const [start, end] = bulk ?? bulkOf(text);
  const withoutBulk = (source: ScenarioInput): ScenarioInput => ({
    ...source,
    commands: [olds[0], ...source.commands!.slice(olds.length - 1)],
  });
  const rest = rewriteJson(text.slice(0, start) + text.slice(end), withoutBulk(data), withoutBulk(next));
  const [gap, last] = bulkOf(rest);
  return {
    text: rest.slice(0, gap) + text.slice(start, end) + rest.slice(gap),
    data: next,
    bulk: [gap, last + end - start],
  };
}
