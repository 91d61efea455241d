import { scramble } from '../math/hash.ts';
import type { SimulationCore, StampedCommand } from '../sim/core.ts';
import { setupSchema } from '../sim/schema.ts';
import { validate } from '../sim/validate.ts';
import { ENGINE_VERSION } from '../sim/version.ts';
import { InputError } from '../world/input-error.ts';
import type { Scenario, ScriptedCommand } from './schema.ts';
import { timeOf } from './ticks.ts';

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

/** A digest of how the bodies stand and move. The whole state would cost a crowd several ticks to hash. */
export function checkpointOf(sim: SimulationCore): string {
  // A sum does not depend on the order of the bodies, which a restore may change.
  let sum = 0;
  const motion = new Float64Array(5);
  const words = new Int32Array(motion.buffer);
  for (const { id, position, velocity, heading = 0 } of sim.host.links()) {
    motion[0] = position.x;
    motion[1] = position.y;
    motion[2] = velocity.x;
    motion[3] = velocity.y;
    motion[4] = heading;
    let digest = id + 1;
    for (const word of words) digest = scramble(digest ^ word);
    sum = (sum + digest) | 0;
  }
  return (sum >>> 0).toString(16).padStart(8, '0').slice(0, CHECKPOINT_DIGITS);
}

/** Turns any play into a scenario that replays it. Attach it before the first command or step. */
export class Recorder {
  private log?: CommandLog;
  private checkpoints = '';
  private readonly every?: number;

  /** Checkpoints let a replay name the first tick that differs. */
  constructor(
    private readonly sim: SimulationCore,
    { checkpoints = true }: { checkpoints?: boolean } = {},
  ) {
    if (sim.tick > 0) throw new InputError(`a recording starts at tick 0, not ${sim.tick}`);
    sim.commandListeners.add((stamped) => (this.log = { stamped, earlier: this.log }));
    if (!checkpoints) return;
    const every = (this.every = Math.max(1, Math.ceil(sim.host.count / BODIES_HASHED_A_TICK)));
    sim.tickObservers.add(() => {
      if (sim.tick % every === 0) this.checkpoints += checkpointOf(sim);
    });
  }

  /** The play so far, with its map and track inside. */
  scenario(name?: string): Scenario {
    const { sim } = this;
    const commands: ScriptedCommand[] = [];
    for (let link = this.log; link; link = link.earlier)
      commands.push({ time: timeOf(link.stamped.tick, sim.setup.tickRate), ...link.stamped.command });
    return {
      version: 1,
      ...(name && { name }),
      duration: timeOf(Math.max(1, sim.tick), sim.setup.tickRate),
      ...validate(setupSchema, sim.setup),
      commands: commands.reverse(),
      expect: [],
      ...(sim.tick > 0 && { recording: this.hashes() }),
    };
  }

  /** @internal */
  hashes(): NonNullable<Scenario['recording']> {
    const { sim, every, checkpoints } = this;
    return { engine: ENGINE_VERSION, hash: sim.hash(), ...(every && { every, checkpoints }) };
  }

  snapshot(): RecorderSnapshot {
    return { log: this.log, checkpoints: this.checkpoints };
  }

  restore({ log, checkpoints }: RecorderSnapshot): void {
    this.log = log;
    this.checkpoints = checkpoints;
  }
}
