import { clamp } from '../../math/scalar.ts';
import { type RunSnapshot, ScenarioRun } from '../../scenario/run.ts';
import type { Scenario, ScenarioInput } from '../../scenario/schema.ts';
import type { CommandInput } from '../../sim/schema.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { InputError } from '../../world/input-error.ts';
import { Checkpoints } from './checkpoints.ts';
import { PhaseTimes } from './phase-times.ts';

/** A command that the user gave. */
export interface Input {
  tick: number;
  command: CommandInput;
}

interface Moment {
  run: RunSnapshot;
  given: number;
}

/** Snapshots hold about this many bodies in all, which is some 200 MB. */
const BODIES_IN_CHECKPOINTS = 500_000;
const FEWEST_CHECKPOINTS = 8;
const MOST_CHECKPOINTS = 400;
/** A scrub lands where it can get to in this long. A frame allows twice that, so that one is enough. */
const SCRUB_BUDGET_MS = 35;

/** One scenario being played, with the user's commands, on a timeline that can go back. */
export class Session {
  readonly run: ScenarioRun;
  readonly phases = new PhaseTimes();
  /** The last tick that has been played. */
  furthest = 0;
  /** The tick that a seek is on its way to. */
  goal?: number;
  /** Counts jumps in time, after which trails and plots are out of date. */
  jumps = 0;
  /** Rises with each thing that the user does to it. At 0 there is nothing to keep. */
  changes = 0;
  /** The key under which this play is kept in the browser. */
  workId?: string;
  /** When the commands come from a server, the last tick for which they are known. */
  horizon?: number;
  onStep?: () => void;

  private readonly checkpoints: Checkpoints<Moment>;
  private inputs: Input[];
  /** How many of the inputs lie behind the present. */
  private given = 0;

  constructor(scenario: ScenarioInput, inputs: readonly Input[] = []) {
    this.run = new ScenarioRun(scenario, { checkpoints: true });
    this.checkpoints = new Checkpoints(this.moment());
    this.inputs = [...inputs];
    this.giveInputs();
  }

  get sim(): Simulation {
    return this.run.sim;
  }

  get scenario(): Scenario {
    return this.run.scenario;
  }

  get allInputs(): readonly Input[] {
    return this.inputs;
  }

  /** Gives a command now. In the past, this starts a new future in place of the old. */
  issue(command: CommandInput): void {
    if (this.horizon !== undefined)
      throw new InputError('This race runs on the server, so it can only be watched.');
    const { tick } = this.sim;
    this.run.issue(command);
    this.inputs.length = this.given;
    this.given = this.inputs.push({ tick, command });
    this.checkpoints.dropAfter(tick);
    this.furthest = tick;
    this.goal = undefined;
    this.changes++;
  }

  /** Whether this command of the user's lies in the past of the present moment. */
  hasGiven(command: CommandInput): boolean {
    return this.inputs.some((input, index) => input.command === command && index < this.given);
  }

  /** Takes a server's commands, which are complete up to `horizon`. */
  receive(inputs: readonly Input[], horizon: number): void {
    for (const input of inputs) this.inputs.push(input);
    this.horizon = horizon;
    this.giveInputs();
  }

  step(): void {
    const { run, sim } = this;
    if (sim.tick === this.horizon) return;
    const start = performance.now();
    run.step(this.phases.around(sim.tick));
    this.furthest = Math.max(this.furthest, sim.tick);
    const bodies = sim.army.units.rows + sim.balls.balls.length + 10 * sim.race.cars.length;
    const capacity = Math.max(FEWEST_CHECKPOINTS, Math.min(MOST_CHECKPOINTS, BODIES_IN_CHECKPOINTS / bodies));
    this.checkpoints.passed(sim.tick, performance.now() - start, capacity, () => this.moment());
    this.giveInputs();
    this.onStep?.();
  }

  /** Sets out for exactly this tick. `travel` does the work. */
  seek(tick: number): void {
    this.goal = clamp(tick, 0, this.horizon ?? Infinity);
    this.jumps++;
    const checkpoint = this.checkpoints.atOrBefore(this.goal);
    if (this.sim.tick <= this.goal && this.sim.tick >= checkpoint.tick) return;
    this.run.restore(checkpoint.state.run);
    this.given = checkpoint.state.given;
    this.giveInputs();
  }

  /** Like `seek`, but in a scene too heavy to get there at once it lands close by. */
  scrub(tick: number): void {
    this.checkpoints.take(this.sim.tick, () => this.moment());
    this.seek(this.checkpoints.withinReach(tick, SCRUB_BUDGET_MS));
  }

  /** Simulates toward the goal for up to `budget` milliseconds. */
  travel(budget: number = 2 * SCRUB_BUDGET_MS): void {
    const deadline = performance.now() + budget;
    while (this.sim.tick < (this.goal ?? 0) && performance.now() < deadline) this.step();
    if (this.sim.tick >= (this.goal ?? 0)) this.goal = undefined;
  }

  private moment(): Moment {
    return { run: this.run.snapshot(), given: this.given };
  }

  private giveInputs(): void {
    while (this.inputs[this.given]?.tick <= this.sim.tick) this.run.issue(this.inputs[this.given++].command);
  }
}
