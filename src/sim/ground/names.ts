import { InputError } from '../../world/input-error.ts';

interface HasName {
  readonly name: string;
}

/** A list, or the same by name. */
type Existing<Item> = readonly Item[] | ReadonlyMap<string, Item>;

/** An edit asks for one name or two, so a list is searched as it is. */
function named<Item extends HasName>(items: Existing<Item>, name: string): Item | undefined {
  return 'size' in items ? items.get(name) : items.find((item) => item.name === name);
}

function countOf(items: Existing<HasName>): number {
  return 'size' in items ? items.size : items.length;
}

/** Names things that are to stand beside `existing` ones. Each unnamed one is named for its place in the list. */
export function withNames<Item extends { name?: string }>(
  noun: string,
  described: readonly Item[],
  existing: Existing<HasName> = [],
): (Item & HasName)[] {
  const given = new Set(described.map(({ name }) => name));
  const isTaken = (name: string): boolean => given.has(name) || named(existing, name) !== undefined;
  let number = countOf(existing);
  return described.map((item) => {
    number++;
    while (!item.name && isTaken(`${noun}-${number}`)) number++;
    return { ...item, name: item.name ?? `${noun}-${number}` };
  });
}

export function findNamed<Item extends HasName>(noun: string, items: Existing<Item>, name: string): Item {
  const found = named(items, name);
  if (!found) throw new InputError(`no ${noun} is named "${name}"`);
  return found;
}

export function checkRoomFor(noun: string, items: Existing<HasName>, most: number, name?: string): void {
  if (name !== undefined && named(items, name))
    throw new InputError(`there is already ${noun === 'obstacle' ? 'an' : 'a'} ${noun} named "${name}"`);
  if (countOf(items) >= most)
    throw new InputError(`a map holds at most ${most} ${noun === 'patch' ? 'patches' : `${noun}s`}`);
}
