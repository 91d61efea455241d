import type { CommandInput, SetupInput } from '../sim/schema.ts';
import { setupSchema } from '../sim/schema.ts';
import { type Extensions, Simulation, type Snapshot } from '../sim/simulation.ts';
import { validate } from '../sim/validate.ts';
import { InputError, within } from '../world/input-error.ts';
import type { Body } from './bodies.ts';
import { checkScenario } from './check.ts';
import {
  type Expectation,
  expectationSchema,
  type Query,
  querySchema,
  seconds,
  type Subject,
} from './expectation-schema.ts';
import { deadlineOf, isUntimed, judge, pending, type Verdict } from './judge.ts';
import { read } from './metrics.ts';
import { Observer, type ObserverSnapshot } from './observer.ts';
import { Recorder, type RecorderSnapshot } from './recorder.ts';
import { checkReferences, Roster } from './references.ts';
import { describe, type ExpectationResult, resultOf } from './report.ts';
import type { Scenario, ScenarioInput } from './schema.ts';
import { Script, type ScriptState } from './script.ts';
import { tickAt } from './ticks.ts';

export interface RunOptions {
  /** In place of the scenario's own. */
  seed?: number;
  extensions?: Extensions;
  /** Keep checkpoint hashes for `recording()`. */
  checkpoints?: boolean;
}

/** Opaque. It belongs to the run that made it, or to another of the same scenario. */
export interface RunSnapshot {
  readonly tick: number;
  readonly sim: Snapshot;
  readonly observer: ObserverSnapshot;
  readonly script: ScriptState;
  readonly recorder: RecorderSnapshot;
  readonly verdicts: readonly Verdict[];
}

/** A scenario under way: its simulation, its commands, and how its expectations stand. */
export class ScenarioRun {
  readonly scenario: Scenario;
  readonly sim: Simulation;
  readonly extensions?: Extensions;
  /** The tick at which `duration` is over. */
  readonly endTick: number;
  /** @internal */
  readonly observer: Observer;
  private readonly script: Script;
  private readonly recorder: Recorder;
  private verdicts: readonly Verdict[];
  private known?: { origins: readonly Body[]; roster: Roster };

  constructor(scenario: ScenarioInput, { seed, extensions, checkpoints = false }: RunOptions = {}) {
    this.scenario = checkScenario(seed === undefined ? scenario : { ...scenario, seed });
    this.extensions = extensions;
    const setup = Object.entries(this.scenario).filter(([key]) => key in setupSchema.shape);
    this.sim = new Simulation(Object.fromEntries(setup) as SetupInput, extensions);
    this.endTick = Math.max(1, tickAt(this.scenario.duration, this.scenario.tickRate));
    this.verdicts = this.scenario.expect.map(pending);
    this.observer = new Observer(this.sim);
    checkReferences(this.scenario, this.sim, this.observer.bodies);
    this.recorder = new Recorder(this.sim, { checkpoints });
    this.script = new Script(this.scenario.commands, this.observer);
    this.script.advance();
  }

  get done(): boolean {
    return this.sim.tick >= this.endTick;
  }

  get results(): ExpectationResult[] {
    return this.verdicts.map((verdict) => resultOf(verdict, this.scenario.tickRate));
  }

  /** Whether every expectation has passed. One that is still pending has not. */
  get passed(): boolean {
    return this.verdicts.every(({ status }) => status === 'passed');
  }

  /** Runs one tick, judges it, then gives the commands that are due. It may go on past the end. */
  step(around?: Parameters<Simulation['step']>[0]): void {
    this.observer.beforeStep();
    this.sim.step(around);
    this.observer.afterStep();
    // A triggered order must not hide the arrival that it follows, but "the end" is the state that gets hashed.
    this.judgeAll({ untimed: false });
    this.script.advance();
    if (this.sim.tick === this.endTick) this.judgeAll({ untimed: true });
  }

  /** Runs for so many seconds. */
  advance(time: number): this {
    const ticks = tickAt(
      within('time', () => validate(seconds, time)),
      this.scenario.tickRate,
    );
    for (let tick = 0; tick < ticks; tick++) this.step();
    return this;
  }

  /** Runs until the condition holds, and says whether it did before the scenario's end. */
  until(condition: (run: this) => boolean): boolean {
    while (!condition(this)) {
      if (this.done) return false;
      this.step();
    }
    return true;
  }

  finish(): this {
    while (!this.done) this.step();
    return this;
  }

  /** Gives a command now. It is recorded with the scenario's own. */
  issue(command: CommandInput): this {
    this.sim.issue(command);
    return this;
  }

  /** Copies of the units, cars and balls, in the order of ids. */
  bodies(of?: Subject): Body[] {
    if (of !== undefined) this.roster().check(of, []);
    return this.observer.select(of).map((body) => ({ ...body }));
  }

  /** A metric's value now. Where each body has a value of its own, the largest. */
  measure(query: Query): number {
    const checked = validate(querySchema, query);
    if (checked.of !== undefined) this.roster().checkQuery(checked);
    const { values } = read(checked, this.observer);
    return values.length > 0 ? values.reduce((a, b) => Math.max(a, b)) : NaN;
  }

  /**
   * Steps until further expectations are decided. Their times count from the scenario's start, ticks already
   * run are not judged, and one that gives no time is about the present.
   */
  check(...expectations: Expectation[]): ExpectationResult[] {
    const { tickRate } = this.scenario;
    const checks = expectations.map((given) => {
      const expectation = validate(expectationSchema, given);
      this.roster().checkQuery(expectation);
      const last = deadlineOf(expectation, tickRate, this.sim.tick, this.endTick);
      if (last === undefined) throw new InputError(`${describe(expectation)}: its time has gone by`);
      const shown = isUntimed(expectation)
        ? { ...expectation, name: describe(expectation, 'now') }
        : expectation;
      return { last, verdict: pending(shown) };
    });
    for (;;) {
      for (const check of checks) check.verdict = judge(check.verdict, this.observer, check.last);
      if (checks.every(({ verdict }) => verdict.status !== 'pending')) break;
      this.step();
    }
    return checks.map(({ verdict }) => resultOf(verdict, tickRate));
  }

  /** All that has been played, as a scenario. A run that stands at its end keeps its expectations. */
  recording(): Scenario {
    const { name, duration, expect, view } = this.scenario;
    const { tick } = this.sim;
    // A set that only an unfired trigger would have spawned is not in the recording.
    const played = new Roster(this.observer.origins);
    const kept = expect.filter((expectation) => played.covers(expectation));
    return {
      ...this.recorder.scenario(name),
      ...((tick === 0 || tick === this.endTick) && { duration, expect: kept }),
      ...(view && { view }),
    };
  }

  snapshot(): RunSnapshot {
    return {
      tick: this.sim.tick,
      sim: this.sim.snapshot(),
      observer: this.observer.snapshot(),
      script: this.script.state,
      recorder: this.recorder.snapshot(),
      verdicts: this.verdicts,
    };
  }

  /** Goes to a snapshot, earlier or later. The recording follows: it holds the way to that snapshot. */
  restore(snapshot: RunSnapshot): void {
    this.sim.restore(snapshot.sim);
    this.observer.restore(snapshot.observer);
    this.script.state = snapshot.script;
    this.recorder.restore(snapshot.recorder);
    this.verdicts = snapshot.verdicts;
  }

  private judgeAll({ untimed }: { untimed: boolean }): void {
    this.verdicts = this.verdicts.map((verdict) =>
      isUntimed(verdict.expectation) === untimed ? judge(verdict, this.observer, this.endTick) : verdict,
    );
  }

  private roster(): Roster {
    const { origins } = this.observer;
    if (this.known?.origins !== origins)
      this.known = { origins, roster: new Roster(origins, this.scenario.commands) };
    return this.known.roster;
  }
}
