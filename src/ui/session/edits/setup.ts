import type { Body } from '../../../scenario/bodies.ts';
import { type Fixture, FIXTURE_LISTS, fixtureOf } from '../../../scenario/fixture-names.ts';
import type { ScenarioInput } from '../../../scenario/schema.ts';
import { tickAt } from '../../../scenario/ticks.ts';
import { withNames } from '../../../sim/ground/names.ts';
import type { CommandInput } from '../../../sim/schema.ts';
import { type Shape, shiftShape } from '../../../world/terrain/shape.ts';
import type { Obstacle } from '../../../world/terrain/terrain.ts';
import type { Session } from '../session.ts';
import { ADDS, bodiesAdded, DIRECTS, KINDS, LIST_OF, REMOVES, subjectOf } from './commands.ts';
import { namesExpected, namesIn, refersToUnnamed } from './ground-names.ts';
import { withRoomForIds } from './ids.ts';

/** A larger grid takes long enough to set up again that each edit would stall the page. */
const MOST_CELLS = 256 * 256;

/** Whether the scene is still as it was set up: nothing has been ordered, and nothing has moved. */
export function isUnplayed({ present, sim, run, scenario }: Session): boolean {
  if (present === 0) return true;
  const hasPlayed = scenario.commands.some((command) => {
    const tick = tickAt(command.time ?? 0, scenario.tickRate);
    return command.when || (tick <= present && (tick > 0 || command.do in DIRECTS));
  });
  if (hasPlayed || present > sim.tick) return false;
  const { bodies, origins } = run.observer;
  return bodies.every(({ id, x, y }) => x === origins[id].x && y === origins[id].y);
}

/**
 * The scenario with this edit made to its setup. Undefined where that would change what its commands or
 * expectations refer to, or where the setup cannot say it, as for one unit erased from a block.
 */
export function withSetupEdit(command: CommandInput, session: Session): ScenarioInput | undefined {
  const { recording: _recording, ...source } = session.document.source;
  const grid = source.map?.grid;
  if (grid && grid.length * grid[0].length > MOST_CELLS) return undefined;
  const fixture = fixtureOf(command);
  if (fixture) return withFixtureEdit(source, command, fixture);
  const { bodies, origins } = session.run.observer;
  const added = ADDS[command.do];
  if (added) return withEntry(source, command, added, origins);
  const kind = REMOVES[command.do]!;
  const erased = session.run.observer.select(subjectOf(command, kind));
  return withoutEntry(source, kind, erased, bodies);
}

const refersToBodies = ({ commands = [], expect = [] }: ScenarioInput): boolean =>
  commands.length > 0 || expect.some(({ of, target }) => (of ?? target) !== undefined);

function withFixtureEdit(
  source: ScenarioInput,
  command: CommandInput,
  fixture: Fixture,
): ScenarioInput | undefined {
  const { map, commands = [] } = source;
  const { do: _do, factor, ...fields } = command as CommandInput & { name?: string; factor?: number };
  const isScripted = commands.some((other) => namesIn(other, fixture).includes(fields.name!));
  // A patch of the setup would lie under those that commands lay at the start.
  const isCovered =
    command.do === 'addPatch' && commands.some((other) => other.do === 'addPatch' && !other.time);
  const isExpected = command.do.startsWith('remove') && namesExpected(source, fixture).includes(fields.name!);
  if (!map || isScripted || isExpected || isCovered || refersToUnnamed(source, fixture)) return undefined;
  const key = FIXTURE_LISTS[fixture];
  const items: (Shape & Pick<Obstacle, 'openTo'> & { name?: string })[] = [...(map[key] ?? [])];
  if (command.do.startsWith('add')) items.push(fields);
  else {
    const index = withNames(fixture, items).findIndex(({ name }) => name === fields.name);
    if (index < 0) return undefined;
    const { openTo: _openTo, ...shut } = items[index];
    if (command.do === 'setGate')
      items[index] = command.openTo.length > 0 ? { ...items[index], openTo: command.openTo } : shut;
    else if (command.do === 'moveObstacle')
      items[index] = { ...items[index], ...withoutNoise(shiftShape(items[index], command.by)) };
    else items.splice(index, 1);
  }
  const factors = command.do === 'addPatch' &&
    factor !== undefined && { ...map.surfaces, [command.surface]: factor };
  return { ...source, map: { ...map, [key]: items, ...(factors && { surfaces: factors }) } };
}

/** Sums such as 0.1 + 0.2, as people would write them. */
const withoutNoise = <Data>(data: Data): Data =>
  JSON.parse(JSON.stringify(data), (_key, value) =>
    typeof value === 'number' ? Number(value.toPrecision(12)) : value,
  );

function withEntry(
  source: ScenarioInput,
  command: CommandInput,
  kind: Body['kind'],
  origins: readonly Body[],
): ScenarioInput | undefined {
  const first = origins.filter((body) => KINDS.indexOf(body.kind) <= KINDS.indexOf(kind)).length;
  const isSpawning = source.commands?.some((other) => other.do in ADDS);
  if (isSpawning || (first < origins.length && refersToBodies(source))) return undefined;
  const { do: _do, ...entry } = command;
  const key = LIST_OF[kind];
  return { ...withRoomForIds(source, first, bodiesAdded(command)), [key]: [...(source[key] ?? []), entry] };
}

function withoutEntry(
  source: ScenarioInput,
  kind: Body['kind'],
  erased: readonly Body[],
  bodies: readonly Body[],
): ScenarioInput | undefined {
  const entries: readonly { name?: string }[] = source[LIST_OF[kind]] ?? [];
  const set = erased[0]?.set;
  const index = entries.findIndex(({ name }) => name === set);
  const isWhole =
    erased.every((body) => body.set === set) &&
    erased.length === bodies.filter((body) => body.set === set).length &&
    index === entries.findLastIndex(({ name }) => name === set);
  if (index < 0 || !isWhole || refersToBodies(source)) return undefined;
  const shifted = withRoomForIds(source, erased.at(-1)!.id + 1, -erased.length);
  return { ...shifted, [LIST_OF[kind]]: entries.toSpliced(index, 1) };
}
