import type { Simulation } from '../sim/simulation.ts';
import { DataError, oneOf, quote } from '../sim/validate.ts';
import type { Body } from './bodies.ts';
import type { Query, Subject } from './expectation-schema.ts';
import { kindsFor } from './metrics.ts';
import type { Scenario, ScriptedCommand } from './schema.ts';
import { tickAt } from './ticks.ts';

type Kind = Body['kind'];
type Path = readonly PropertyKey[];

const KINDS: readonly Kind[] = ['unit', 'car', 'ball'];
const SPAWNERS: Record<string, Kind | undefined> = { spawn: 'unit', addCars: 'car', addBalls: 'ball' };
const SELECTORS: Record<string, Kind> = { units: 'unit', target: 'unit', car: 'car', ball: 'ball' };

/** The names and ids that a scenario may use, so that a misspelt one is refused before the run. */
export class Roster {
  private readonly names = { unit: new Set<string>(), car: new Set<string>(), ball: new Set<string>() };
  private readonly kinds = new Map<number, Kind>();
  /** Kinds that commands add more of. Their ids, and the names of single cars and balls, are known only then. */
  private readonly growing = new Set<Kind>();

  constructor(bodies: readonly Body[], commands: readonly ScriptedCommand[] = []) {
    bodies.forEach(({ kind, id, set, name }) => {
      this.kinds.set(id, kind);
      this.names[kind].add(set).add(name);
    });
    for (const command of commands) this.admit(command);
  }

  admit(command: ScriptedCommand): void {
    const kind = SPAWNERS[command.do];
    if (!kind) return;
    this.growing.add(kind);
    this.names[kind].add(('name' in command && command.name) || `${kind}s`);
  }

  checkQuery({ metric, of }: Query, path: Path = []): void {
    this.check(of, [...path, 'of'], kindsFor(metric));
  }

  covers({ of = [] }: Query): boolean {
    const isNamed = (name: string): boolean => KINDS.some((kind) => this.names[kind].has(name));
    return [of].flat().every((item) => (typeof item === 'number' ? this.kinds.has(item) : isNamed(item)));
  }

  check(subject: Subject | undefined, path: Path, kinds: readonly Kind[] = KINDS): void {
    if (Array.isArray(subject)) subject.forEach((item, index) => this.check(item, [...path, index], kinds));
    else if (typeof subject === 'number') {
      const kind = this.kinds.get(subject);
      if (kind ? kinds.includes(kind) : kinds.some((wanted) => this.growing.has(wanted))) return;
      throw new DataError(path, `no ${oneOf(kinds)} has the id ${subject}`);
    } else if (subject !== undefined) {
      if (kinds.some((kind) => this.names[kind].has(subject))) return;
      if (/ \d+$/.test(subject) && kinds.some((kind) => kind !== 'unit' && this.growing.has(kind))) return;
      const known = kinds.flatMap((kind) => [...this.names[kind]]).map(quote);
      const choices = known.length > 0 ? `; expected ${oneOf(known)}` : '';
      throw new DataError(path, `no ${oneOf(kinds)} is named ${quote(subject)} at that time${choices}`);
    }
  }
}

/** Refuses names and ids that cannot exist when they are used. `sim` is at tick 0, before any command. */
export function checkReferences(scenario: Scenario, sim: Simulation, bodies: readonly Body[]): void {
  const { commands, expect, tickRate } = scenario;
  const everyone = new Roster(bodies, commands);
  expect.forEach((expectation, index) => everyone.checkQuery(expectation, ['expect', index]));

  // A triggered command may come at any time, so what it makes counts from the start and it is checked last.
  const triggered = commands.filter(({ when }) => when);
  const roster = new Roster(bodies, triggered);
  const tickOf = ({ time = 0, when }: ScriptedCommand): number => (when ? 1e15 : tickAt(time, tickRate));
  const obstacles = new ObstacleNames(sim, triggered);
  for (const [index, command] of [...commands.entries()].sort(([, a], [, b]) => tickOf(a) - tickOf(b))) {
    const path = ['commands', index];
    everyone.check(command.when?.of, [...path, 'when', 'of']);
    for (const key in SELECTORS)
      if (key in command) roster.check(Reflect.get(command, key), [...path, key], [SELECTORS[key]]);
    if ('formation' in command && command.formation?.shape === 'compound') {
      for (const [part, { units }] of command.formation.parts.entries())
        roster.check(units, [...path, 'formation', 'parts', part, 'units'], ['unit']);
    }
    obstacles.follow(command, path);
    roster.admit(command);
  }
}

/** Follows which obstacles stand, through the commands in the order of their times. */
class ObstacleNames {
  private readonly hasMap: boolean;
  private readonly standing: Set<string>;
  private readonly everStood: Set<string>;
  /** Names that triggered commands add or remove, at times that only the run can tell. */
  private readonly uncertain = new Set<string | undefined>();

  constructor({ ground, setup }: Simulation, triggered: readonly ScriptedCommand[]) {
    this.hasMap = setup.map !== undefined;
    this.standing = new Set(ground.terrain.obstacles.map(({ name }) => name));
    this.everStood = new Set(this.standing);
    for (const command of triggered) {
      if (command.do === 'addObstacle' || command.do === 'removeObstacle') this.uncertain.add(command.name);
      if (command.do === 'addObstacle' && command.name) this.everStood.add(command.name);
    }
  }

  follow(command: ScriptedCommand, path: Path): void {
    if (command.do !== 'addObstacle' && command.do !== 'removeObstacle' && command.do !== 'moveObstacle')
      return;
    if (!this.hasMap) throw new DataError(path, `${command.do} needs the scenario to have a map`);
    const { name } = command;
    if (name === undefined) return void this.uncertain.add(undefined);
    const certain = !command.when && !this.uncertain.has(name);
    if (command.do === 'addObstacle') {
      if (certain && this.standing.has(name))
        throw new DataError(
          [...path, 'name'],
          `an obstacle named ${quote(name)} already stands at that time`,
        );
      this.standing.add(name);
      this.everStood.add(name);
      return;
    }
    const maybeUnnamed = this.uncertain.has(undefined) && /^obstacle-\d+$/.test(name);
    if (!(certain ? this.standing : this.everStood).has(name) && !maybeUnnamed)
      throw new DataError([...path, 'name'], `no obstacle is named ${quote(name)} at that time`);
    if (command.do === 'removeObstacle') this.standing.delete(name);
  }
}
