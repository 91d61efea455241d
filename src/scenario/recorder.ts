import { PhaseSystem } from '../sim/phase-system.ts';
import type { Simulation, StampedCommand } from '../sim/simulation.ts';
import { InputError } from '../world/input-error.ts';
import { bodiesOf } from './bodies.ts';
import type { Scenario, ScriptedCommand } from './schema.ts';

export const ENGINE_VERSION = '0.1.0';
export const CHECKPOINT_DIGITS = 4;
/** Larger scenes are hashed less often, so that recording costs little beside the tick. */
const BODIES_HASHED_A_TICK = 1000;

/** Newest first. Links never change, so snapshots from different branches of a timeline can share them. */
interface CommandLog {
  readonly stamped: StampedCommand;
  readonly earlier?: CommandLog;
}

export interface RecorderSnapshot {
  readonly log?: CommandLog;
  readonly checkpoints: string;
}

export function checkpointOf(sim: Simulation): string {
  return sim.hash().slice(0, CHECKPOINT_DIGITS);
}

/** Calls `visit` at the end of each tick, before any command is given at the new tick. */
export function afterEachTick(sim: Simulation, visit: () => void): void {
  sim.world.add(new PhaseSystem('recording', [visit]));
}

/** Turns any play into a scenario that replays it. Attach it before the first command or step. */
export class Recorder {
  private log?: CommandLog;
  private checkpoints = '';
  private readonly every?: number;

  /** Checkpoints let a replay name the first tick that differs. They cost a hash of the state each. */
  constructor(
    private readonly sim: Simulation,
    { checkpoints = true }: { checkpoints?: boolean } = {},
  ) {
    if (sim.tick > 0) throw new InputError(`a recording starts at tick 0, not ${sim.tick}`);
    sim.commandListeners.add((stamped) => (this.log = { stamped, earlier: this.log }));
    if (!checkpoints) return;
    const every = (this.every = Math.max(1, Math.ceil(bodiesOf(sim).length / BODIES_HASHED_A_TICK)));
    afterEachTick(sim, () => {
      if (sim.tick % every === 0) this.checkpoints += checkpointOf(sim);
    });
  }

  /** The play so far, with its map and track inside. */
  scenario(name?: string): Scenario {
    const { sim, every, checkpoints } = this;
    const commands: ScriptedCommand[] = [];
    for (let link = this.log; link; link = link.earlier)
      commands.push({ time: timeOf(link.stamped.tick, sim.setup.tickRate), ...link.stamped.command });
    const recording = { engine: ENGINE_VERSION, hash: sim.hash(), ...(every && { every, checkpoints }) };
    return {
      version: 1,
      ...(name && { name }),
      duration: timeOf(Math.max(1, sim.tick), sim.setup.tickRate),
      ...sim.setup,
      commands: commands.reverse(),
      expect: [],
      ...(sim.tick > 0 && { recording }),
    };
  }

  snapshot(): RecorderSnapshot {
    return { log: this.log, checkpoints: this.checkpoints };
  }

  restore({ log, checkpoints }: RecorderSnapshot): void {
    this.log = log;
    this.checkpoints = checkpoints;
  }
}

/** Four decimals are easy to read, and still name one tick at the highest tick rate. */
function timeOf(tick: number, tickRate: number): number {
  return Math.round((tick / tickRate) * 1e4) / 1e4;
}
