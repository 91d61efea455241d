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
  /** Kinds that commands add more of. Their ids, and the names of single cars, are known only then. */
  private readonly growing = new Set<Kind>();

  constructor(bodies: readonly Body[], commands: readonly ScriptedCommand[] = []) {
    bodies.forEach(({ kind, id, set, name }) => {
      this.kinds.set(id, kind);
      this.names[kind].add(set).add(name).delete('');
    });
    for (const command of commands) this.admit(command);
  }

  admit(command: ScriptedCommand): void {
    const kind = SPAWNERS[command.do];
    if (!kind) return;
    this.growing.add(kind);
    if ('name' in command && command.name) this.names[kind].add(command.name);
  }

  checkQuery({ metric, of }: Query, path: Path = []): void {
    this.check(of, [...path, 'of'], kindsFor(metric));
  }

  check(subject: Subject | undefined, path: Path, kinds: readonly Kind[] = KINDS): void {
    if (Array.isArray(subject)) subject.forEach((item, index) => this.check(item, [...path, index], kinds));
    else if (typeof subject === 'number') {
      const kind = this.kinds.get(subject);
      if (kind ? kinds.includes(kind) : kinds.some((wanted) => this.growing.has(wanted))) return;
      throw new DataError(path, `no ${oneOf(kinds)} has the id ${subject}`);
    } else if (subject !== undefined) {
      if (kinds.some((kind) => this.names[kind].has(subject))) return;
      if (kinds.includes('car') && this.growing.has('car') && / \d+$/.test(subject)) return;
      const known = kinds.flatMap((kind) => [...this.names[kind]]).map(quote);
      const choices = known.length > 0 ? `; expected ${oneOf(known)}` : '';
      throw new DataError(path, `no ${oneOf(kinds)} is named ${quote(subject)} at that time${choices}`);
    }
  }
}

/** Refuses names and ids that cannot exist when they are used. `sim` is at tick 0, before any command. */
export function checkReferences(scenario: Scenario, _sim: Simulation, bodies: readonly Body[]): void {
  const { commands, expect, tickRate } = scenario;
  const everyone = new Roster(bodies, commands);
  expect.forEach((expectation, index) => everyone.checkQuery(expectation, ['expect', index]));

  // A triggered command may come at any time, so what it makes counts from the start and it is checked last.
  const triggered = commands.filter(({ when }) => when);
  const roster = new Roster(bodies, triggered);
  const tickOf = ({ time = 0, when }: ScriptedCommand): number => (when ? 1e15 : tickAt(time, tickRate));
  for (const [index, command] of [...commands.entries()].sort(([, a], [, b]) => tickOf(a) - tickOf(b))) {
    const path = ['commands', index];
    everyone.check(command.when?.of, [...path, 'when', 'of']);
    for (const key in SELECTORS)
      if (key in command) roster.check(Reflect.get(command, key), [...path, key], [SELECTORS[key]]);
    if ('formation' in command && command.formation?.shape === 'compound') {
      for (const [part, { units }] of command.formation.parts.entries())
        roster.check(units, [...path, 'formation', 'parts', part, 'units'], ['unit']);
    }
    roster.admit(command);
  }
}
