import type { Ground } from '../sim/ground/ground.ts';
import { DataError, type DataPath, quote } from '../sim/validate.ts';
import type { Scenario, ScriptedCommand } from './schema.ts';

/** What a map has lists of, by name, and the key of each list. */
export const FIXTURE_LISTS = { obstacle: 'obstacles', patch: 'patches', link: 'links' } as const;
export type Fixture = keyof typeof FIXTURE_LISTS;
export const FIXTURES = Object.keys(FIXTURE_LISTS) as Fixture[];

const EDITS: Partial<Record<ScriptedCommand['do'], Fixture>> = {
  addObstacle: 'obstacle',
  removeObstacle: 'obstacle',
  moveObstacle: 'obstacle',
  setGate: 'obstacle',
  addPatch: 'patch',
  removePatch: 'patch',
  addLink: 'link',
  removeLink: 'link',
};

/** Which of those a command adds, changes or removes one of. */
export const fixtureOf = (command: Pick<ScriptedCommand, 'do'>): Fixture | undefined => EDITS[command.do];

export type NamedOnMap = Record<Fixture, readonly { name: string }[]>;

export function fixturesOf({ terrain, patches, links }: Ground): NamedOnMap {
  return { obstacle: terrain.obstacles, patch: patches, link: links };
}

const nameOf = (command: ScriptedCommand): string | undefined => Reflect.get(command, 'name');

/** Follows which obstacles, patches or links stand, through the commands in the order of their times. */
export class FixtureNames {
  private readonly hasMap: boolean;
  private readonly standing: Set<string>;
  private readonly everStood: Set<string>;
  /** Names that triggered commands add or remove, at times that only the run can tell. */
  private readonly uncertain = new Set<string | undefined>();

  /** After a triggered `setMap`, only the run can tell about any name. */
  private mayBeReplaced = false;

  constructor(
    private readonly fixture: Fixture,
    { map }: Scenario,
    first: NamedOnMap,
    triggered: readonly ScriptedCommand[],
  ) {
    this.hasMap = map !== undefined;
    this.standing = new Set(first[fixture].map(({ name }) => name));
    this.everStood = new Set(this.standing);
    for (const command of triggered) {
      if (command.do === 'setMap') this.mayBeReplaced = true;
      if (fixtureOf(command) !== fixture) continue;
      const name = nameOf(command);
      if (/^(add|remove)/.test(command.do)) this.uncertain.add(name);
      if (command.do.startsWith('add') && name) this.everStood.add(name);
    }
  }

  follow(command: ScriptedCommand, path: DataPath): void {
    const { fixture } = this;
    if (command.do === 'setMap') return this.replace(command, path);
    if (command.do === 'approach' && fixture === 'obstacle')
      for (const name of [command.obstacle ?? []].flat())
        this.checkStands(name, command, [...path, 'obstacle']);
    if (fixtureOf(command) !== fixture) return;
    // Cars feel patches on ground that has no bounds.
    if (!this.hasMap && fixture !== 'patch')
      throw new DataError(path, `${command.do} needs the scenario to have a map`);
    const name = nameOf(command);
    if (name === undefined) return void this.uncertain.add(undefined);
    if (this.mayBeReplaced) return;
    const certain = !command.when && !this.uncertain.has(name);
    if (command.do.startsWith('add')) {
      if (certain && this.standing.has(name))
        throw new DataError(
          [...path, 'name'],
          `${fixture === 'obstacle' ? 'an' : 'a'} ${fixture} named ${quote(name)} already stands at that time`,
        );
      this.standing.add(name);
      this.everStood.add(name);
      return;
    }
    this.checkStands(name, command, [...path, 'name']);
    if (command.do.startsWith('remove')) this.standing.delete(name);
  }

  /** Call when all commands have been followed. */
  checkEverStood(name: string, path: DataPath): void {
    this.checkStands(name, { when: true }, path);
  }

  private checkStands(name: string, { when }: { when?: unknown }, path: DataPath): void {
    const { fixture, uncertain } = this;
    const maybeUnnamed = uncertain.has(undefined) && name.replace(/-\d+$/, '') === fixture;
    const known = when || uncertain.has(name) ? this.everStood : this.standing;
    if (!known.has(name) && !maybeUnnamed && !this.mayBeReplaced)
      throw new DataError(path, `no ${fixture} is named ${quote(name)} at that time`);
  }

  private replace(command: Extract<ScriptedCommand, { do: 'setMap' }>, path: DataPath): void {
    if (!this.hasMap) throw new DataError(path, 'setMap needs the scenario to have a map');
    const items = command[FIXTURE_LISTS[this.fixture]];
    if (!items && this.fixture !== 'obstacle') return;
    this.standing.clear();
    for (const { name } of items ?? []) {
      if (name === undefined) this.uncertain.add(undefined);
      else for (const names of [this.standing, this.everStood]) names.add(name);
    }
  }
}
