import { packable, unpacked } from '../sim/pack-state.ts';
import type { CommandInput, SetupInput } from '../sim/schema.ts';
import { setupSchema } from '../sim/schema.ts';
import { type Extensions, Simulation, type Snapshot } from '../sim/simulation.ts';
import { validate } from '../sim/validate.ts';
import { within } from '../world/input-error.ts';
import type { Body } from './bodies.ts';
import { checkScenario } from './check.ts';
import { decide } from './decide.ts';
import { type Expectation, type Query, querySchema, seconds, type Subject } from './expectation-schema.ts';
import { isUntimed, judge, pending, type Verdict } from './judge.ts';
import { read } from './metrics.ts';
import { Observer, type ObserverSnapshot } from './observer.ts';
import { Recorder, type RecorderSnapshot } from './recorder.ts';
import { fixturesOf } from './fixture-names.ts';
import { checkReferences, KnownNames } from './references.ts';
import { type ExpectationResult, resultOf } from './report.ts';
import type { Scenario, ScenarioInput } from './schema.ts';
import { Script, type ScriptState } from './script.ts';
import { tickAt } from './ticks.ts';
import { unusedSurfaces } from './unused-surfaces.ts';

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
  /** What is probably a slip in the scenario, but does not stop it from running. */
  readonly warnings: readonly string[];
  /** @internal */
  readonly observer: Observer;
  /** @internal Refuses names and ids that cannot exist, in any scenario that has this setup. */
  readonly checkReferences: (scenario: Scenario) => void;
  /** @internal Replaced, never changed. */
  verdicts: readonly Verdict[];
  private readonly script: Script;
  private readonly recorder: Recorder;
  private known?: { origins: readonly Body[]; roster: KnownNames };

  constructor(scenario: ScenarioInput, { seed, extensions, checkpoints = false }: RunOptions = {}) {
    this.scenario = checkScenario(seed === undefined ? scenario : { ...scenario, seed });
    this.extensions = extensions;
    const setup = Object.entries(this.scenario).filter(([key]) => key in setupSchema.shape);
    this.sim = new Simulation(Object.fromEntries(setup) as SetupInput, extensions);
    this.endTick = Math.max(1, tickAt(this.scenario.duration, this.scenario.tickRate));
    this.verdicts = this.scenario.expect.map(pending);
    this.observer = new Observer(this.sim);
    const [standing, { bodies }] = [fixturesOf(this.sim.ground), this.observer];
    this.checkReferences = (checked) => checkReferences(checked, standing, bodies);
    this.checkReferences(this.scenario);
    this.warnings = unusedSurfaces(this.scenario, this.sim.ground.patches);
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

  /** Once it is done: a line for each of the scenario's commands that was never given, with the reason. */
  get unplayed(): string[] {
    return this.done ? this.script.unplayed(this.scenario.duration) : [];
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

  /** @internal Goes on with other timed commands. Up to the present they must be those that were given. */
  revise(commands: Scenario['commands']): void {
    this.script.revise(commands);
  }

  /** @internal The places of the triggered commands that the last step gave. */
  get fired(): readonly number[] {
    return this.script.fired;
  }

  /** @internal The hashes of what has been played. */
  hashes(): NonNullable<Scenario['recording']> {
    return this.recorder.hashes();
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
    const { observer, endTick } = this;
    return decide(expectations, { observer, endTick, roster: this.roster(), step: () => this.step() });
  }

  /** All that has been played, as a scenario. A run that stands at its end keeps its expectations. */
  recording(): Scenario {
    const { name, duration, expect, view } = this.scenario;
    const { tick } = this.sim;
    // A set that only an unfired trigger would have spawned is not in the recording.
    const played = new KnownNames(this.observer.origins);
    const kept = expect.filter((expectation) => played.covers(expectation));
    return {
      ...this.recorder.scenario(name),
      ...((tick === 0 || tick === this.endTick) && { duration, expect: kept }),
      ...(view && { view }),
    };
  }

  snapshot(): RunSnapshot {
    return packable({
      tick: this.sim.tick,
      sim: this.sim.snapshot(),
      observer: this.observer.snapshot(),
      script: this.script.state,
      recorder: this.recorder.snapshot(),
      verdicts: this.verdicts,
    });
  }

  /** Goes to a snapshot, earlier or later. The recording follows: it holds the way to that snapshot. */
  restore(given: RunSnapshot): void {
    const snapshot = unpacked(given) ?? given;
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

  private roster(): KnownNames {
    const { origins } = this.observer;
    if (this.known?.origins !== origins)
      this.known = { origins, roster: new KnownNames(origins, this.scenario.commands) };
    return this.known.roster;
  }
}
