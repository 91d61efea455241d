import { clamp } from '../../math/scalar.ts';
import { type RunSnapshot, ScenarioRun } from '../../scenario/run.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { timeOf } from '../../scenario/ticks.ts';
import type { CommandInput } from '../../sim/schema.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { DataError } from '../../sim/validate.ts';
import { Checkpoints } from './checkpoints.ts';
import { RunLog } from './run-log.ts';
import { firstDifference, FROM_SETUP } from './difference.ts';
import type { SceneDocument } from './document.ts';
import { withRoomFor } from './edits/duration.ts';
import { PhaseTimes } from './phase-times.ts';

/** Snapshots hold about this many bodies in all, which is some 200 MB. */
const BODIES_IN_CHECKPOINTS = 500_000;
const FEWEST_CHECKPOINTS = 8;
const MOST_CHECKPOINTS = 400;
/** A scrub lands where it can get to in this long. A frame allows twice that, so that one is enough. */
const SCRUB_BUDGET_MS = 35;

/** Plays a document, on a timeline that can go back. The state is always what the document gives at that tick. */
export class Session {
  /** Replaced when the document's setup changes. Its own `scenario` may be out of date. */
  run: ScenarioRun;
  readonly runLog = new RunLog();
  readonly phases = new PhaseTimes();
  /** For each change of the run, the first tick that it can affect. */
  readonly revisions: number[] = [];
  /** The tick that a seek is on its way to. */
  goal?: number;
  /** Counts jumps in time, after which trails and plots are out of date. */
  jumps = 0;
  /** Counts changes of the document. */
  changes = 0;
  /** When the commands come from a server, the last tick for which they are known. */
  horizon?: number;
  onStep?: () => void;

  private current: SceneDocument;
  private checkpoints: Checkpoints<RunSnapshot>;

  constructor(document: SceneDocument) {
    this.current = document;
    this.run = new ScenarioRun(document.scenario, { checkpoints: true });
    this.checkpoints = new Checkpoints(this.run.snapshot());
  }

  get document(): SceneDocument {
    return this.current;
  }

  get scenario(): Scenario {
    return this.current.scenario;
  }

  get sim(): Simulation {
    return this.run.sim;
  }

  /** The user's place on the timeline, which the simulation may still be on its way to. */
  get present(): number {
    return this.goal ?? this.sim.tick;
  }

  /** The last tick that has been played. */
  get furthest(): number {
    return this.runLog.furthest;
  }

  /** Plays another document, from the last snapshot that holds for both. One that cannot start changes nothing. */
  play(document: SceneDocument, tick: number = this.present): void {
    const from = firstDifference(this.scenario, document.scenario);
    if (from <= 0) {
      this.run = new ScenarioRun(document.scenario, { checkpoints: true });
      this.checkpoints = new Checkpoints(this.run.snapshot());
    } else {
      this.run.checkReferences(document.scenario);
      this.checkpoints.dropFrom(from);
      if (this.sim.tick >= from) this.run.restore(this.checkpoints.atOrBefore(from).state);
      this.run.revise(document.scenario.commands);
    }
    this.adopt(document, Math.max(0, from), from - 1);
    this.seek(tick);
  }

  /** Like `play`, but at no cost, for a document whose past differs only in ending with this command. */
  give(command: CommandInput, document: SceneDocument): void {
    const { run, sim } = this;
    if (this.present > sim.tick || firstDifference(this.scenario, document.scenario) === FROM_SETUP)
      return this.play(document);
    run.issue(command);
    this.goOnWith(document, sim.tick);
    this.adopt(document, sim.tick, sim.tick);
  }

  /** Takes a server's commands, which are complete up to `horizon`. */
  receive(stamped: readonly { tick: number; command: CommandInput }[], horizon: number): void {
    const { tickRate } = this.scenario;
    const added = stamped.map(({ tick, command }) => ({ time: timeOf(tick, tickRate), ...command }));
    this.horizon = horizon;
    this.current = this.current.with((source) => ({
      ...withRoomFor(source, horizon / tickRate),
      commands: (source.commands ?? []).concat(added),
    }));
    for (const { tick, command } of stamped) if (tick <= this.sim.tick) this.run.issue(command);
    if (stamped.length > 0) this.goOnWith(this.current, stamped[0].tick);
  }

  step(): void {
    const { run, sim } = this;
    if (sim.tick === this.horizon) return;
    const start = performance.now();
    try {
      run.step(this.phases.around(sim.tick));
    } catch (error) {
      if (error instanceof DataError) this.runLog.refusal ??= { tick: sim.tick, error };
      throw error;
    } finally {
      this.runLog.note(run);
    }
    const bodies = sim.army.units.rows + sim.balls.balls.length + 10 * sim.race.cars.length;
    const capacity = Math.max(FEWEST_CHECKPOINTS, Math.min(MOST_CHECKPOINTS, BODIES_IN_CHECKPOINTS / bodies));
    this.checkpoints.passed(sim.tick, performance.now() - start, capacity, () => run.snapshot());
    this.onStep?.();
  }

  /** Sets out for exactly this tick. `travel` does the work. */
  seek(tick: number): void {
    const goal = clamp(tick, 0, this.horizon ?? Infinity);
    this.jumps++;
    const checkpoint = this.checkpoints.atOrBefore(goal);
    if (this.sim.tick > goal || this.sim.tick < checkpoint.tick) this.run.restore(checkpoint.state);
    this.goal = goal > this.sim.tick ? goal : undefined;
  }

  /** Like `seek`, but in a scene too heavy to get there at once it lands close by. */
  scrub(tick: number): void {
    this.checkpoints.take(this.sim.tick, () => this.run.snapshot());
    this.seek(this.checkpoints.withinReach(tick, SCRUB_BUDGET_MS));
  }

  /** Simulates toward the goal for up to `budget` milliseconds. */
  travel(budget: number = 2 * SCRUB_BUDGET_MS): void {
    const deadline = performance.now() + budget;
    while (this.sim.tick < (this.goal ?? 0) && performance.now() < deadline) this.step();
    if (this.sim.tick >= (this.goal ?? 0)) this.goal = undefined;
  }

  /** A run of one's own, at this tick or some way before it. A `spare` from the present `run` saves setting one up. */
  fork(tick: number, spare?: ScenarioRun): ScenarioRun {
    const run = spare ?? new ScenarioRun(this.scenario);
    run.restore(this.checkpoints.atOrBefore(tick).state);
    run.revise(this.scenario.commands);
    return run;
  }

  /** The run has been given all of the document's commands up to the present, and those from `tick` are new. */
  private goOnWith({ scenario }: SceneDocument, tick: number): void {
    this.run.revise(scenario.commands);
    if (tick === 0) this.checkpoints = new Checkpoints(this.run.snapshot());
    else this.checkpoints.dropFrom(tick);
  }

  private adopt(document: SceneDocument, from: number, lastKnown: number): void {
    this.current = document;
    this.changes++;
    if (from < Infinity) this.revisions.push(from);
    this.runLog.forgetAfter(Math.max(0, lastKnown));
  }
}
