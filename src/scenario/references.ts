import { DataError, type DataPath, oneOf, quote } from '../sim/validate.ts';
import type { Body } from './bodies.ts';
import type { Query, Subject } from './expectation-schema.ts';
import { FixtureNames, FIXTURES, type NamedOnMap } from './fixture-names.ts';
import { kindsFor } from './metrics.ts';
import type { Scenario, ScriptedCommand } from './schema.ts';
import { tickAt } from './ticks.ts';

type KindOfBody = Body['kind'];

const KINDS: readonly KindOfBody[] = ['unit', 'car', 'ball'];
const SPAWNERS: Record<string, KindOfBody | undefined> = { spawn: 'unit', addCars: 'car', addBalls: 'ball' };
const SELECTORS: Record<string, KindOfBody> = { units: 'unit', target: 'unit', car: 'car', ball: 'ball' };

/** The names and ids that a scenario may use, so that a misspelt one is refused before the run. */
export class KnownNames {
  private readonly names = { unit: new Set<string>(), car: new Set<string>(), ball: new Set<string>() };
  private readonly kinds = new Map<number, KindOfBody>();
  /** Kinds that commands add more of. Their ids, and the names of single cars and balls, are known only then. */
  private readonly growing = new Set<KindOfBody>();

  constructor(bodies: readonly Body[], commands: readonly ScriptedCommand[] = []) {
    bodies.forEach(({ kind, id, set, name }) => {
      this.kinds.set(id, kind);
      this.names[kind].add(set).add(name);
    });
    for (const command of commands) this.admit(command);
  }

  admit(command: ScriptedCommand): void {
    if (command.do === 'tuneUnits' && command.name) this.names.unit.add(command.name);
    const kind = SPAWNERS[command.do];
    if (!kind) return;
    this.growing.add(kind);
    this.names[kind].add(('name' in command && command.name) || `${kind}s`);
  }

  checkQuery({ metric, of, target }: Query, path: DataPath = []): void {
    this.check(target, [...path, 'target']);
    this.check(of, [...path, 'of'], kindsFor(metric));
  }

  covers({ of = [], target = [] }: Query): boolean {
    const isNamed = (name: string): boolean => KINDS.some((kind) => this.names[kind].has(name));
    return [of, target]
      .flat()
      .every((item) => (typeof item === 'number' ? this.kinds.has(item) : isNamed(item)));
  }

  check(subject: Subject | undefined, path: DataPath, kinds: readonly KindOfBody[] = KINDS): void {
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

/** Refuses names and ids that cannot exist when they are used. `standing` and `bodies` are as the setup makes them. */
export function checkReferences(scenario: Scenario, standing: NamedOnMap, bodies: readonly Body[]): void {
  const { commands, expect, tickRate } = scenario;
  const everyone = new KnownNames(bodies, commands);
  expect.forEach((expectation, index) => everyone.checkQuery(expectation, ['expect', index]));

  // A triggered command may come at any time, so what it makes counts from the start and it is checked last.
  const triggered = commands.filter(({ when }) => when);
  const roster = new KnownNames(bodies, triggered);
  const tickOf = ({ time = 0, when }: ScriptedCommand): number => (when ? 1e15 : tickAt(time, tickRate));
  const fixtures = FIXTURES.map((fixture) => new FixtureNames(fixture, scenario, standing, triggered));
  for (const [index, command] of [...commands.entries()].sort(([, a], [, b]) => tickOf(a) - tickOf(b))) {
    const path = ['commands', index];
    everyone.check(command.when?.of, [...path, 'when', 'of']);
    for (const key in SELECTORS)
      if (key in command) roster.check(Reflect.get(command, key), [...path, key], [SELECTORS[key]]);
    if ('formation' in command && command.formation?.shape === 'compound') {
      for (const [part, { units }] of command.formation.parts.entries())
        roster.check(units, [...path, 'formation', 'parts', part, 'units'], ['unit']);
    }
    for (const names of fixtures) names.follow(command, path);
    roster.admit(command);
  }
  const obstacles = fixtures[FIXTURES.indexOf('obstacle')];
  expect.forEach(
    ({ obstacle }, index) => obstacle && obstacles.checkEverStood(obstacle, ['expect', index, 'obstacle']),
  );
}
