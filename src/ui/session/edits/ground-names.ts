import { type Fixture, FIXTURE_LISTS, fixtureOf } from '../../../scenario/fixture-names.ts';
import type { ScenarioInput } from '../../../scenario/schema.ts';
import { withCellSurfaces } from '../../../sim/ground/cell-surfaces.ts';
import { withNames } from '../../../sim/ground/names.ts';
import type { WrittenCommand } from '../document.ts';
import { inTurn, timedAmong } from './ids.ts';

/** The obstacles, patches or links that a command names. */
export function namesIn(command: WrittenCommand, fixture: Fixture): string[] {
  return [Reflect.get(command, fixtureOf(command) === fixture ? 'name' : fixture) ?? []].flat();
}

/** One with no name goes by its place among those that stand, such as "obstacle-3". */
export function refersToUnnamed(source: ScenarioInput, fixture: Fixture): boolean {
  const unnamed = new RegExp(`^${fixture}-\\d+$`);
  const commanded = (source.commands ?? []).flatMap((command) => namesIn(command, fixture));
  return [...commanded, ...namesExpected(source, fixture)].some((name) => unnamed.test(name));
}

/** Those that expectations measure gaps to. */
export function namesExpected({ expect = [] }: ScenarioInput, fixture: Fixture): string[] {
  return fixture === 'obstacle' ? expect.flatMap(({ obstacle }) => obstacle ?? []) : [];
}

/** Writes out the names that the script's own get, so that an earlier one cannot change what is meant. */
export function withFixturesNamed(source: ScenarioInput, fixture: Fixture, tickRate: number): ScenarioInput {
  const isEdit = (command: WrittenCommand): boolean =>
    fixtureOf(command) === fixture || command.do === 'setMap';
  const commands = [...(source.commands ?? [])];
  // After an edit that waits for an event, only the run can tell the names.
  if (!refersToUnnamed(source, fixture) || commands.some((command) => command.when && isEdit(command)))
    return source;
  const list = FIXTURE_LISTS[fixture];
  const named = (items: readonly { name?: string }[] = []): { name: string }[] => withNames(fixture, items);
  let standing = named(withCellSurfaces(source.map)?.[list]);
  for (const { command, index } of timedAmong(source, tickRate, isEdit).sort(inTurn)) {
    const [name] = namesIn(command, fixture);
    if (command.do === 'setMap') {
      if (command[list] || fixture === 'obstacle') standing = named(command[list]);
    } else if (command.do.startsWith('remove')) standing = standing.filter((each) => each.name !== name);
    else if (command.do.startsWith('add')) {
      const [added] = withNames(fixture, [{ name }], standing);
      standing.push(added);
      if (!name) commands[index] = { ...command, ...added };
    }
  }
  return { ...source, commands };
}
