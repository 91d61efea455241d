import { ENGINE_VERSION } from '../sim/version.ts';
import { InputError } from '../world/input-error.ts';
import { CHECKPOINT_DIGITS, checkpointOf } from './recorder.ts';
import type { ScenarioRun } from './run.ts';
import type { Scenario } from './schema.ts';

export interface Difference {
  /** The first tick at which the state is known to differ. */
  tick: number;
  /** The last tick at which it was known to agree. */
  agreedAt: number;
}

/** A sentence for the user, if another version of the engine made this recording. */
export function versionNotice({ recording }: Scenario): string | undefined {
  if (!recording || recording.engine === ENGINE_VERSION) return undefined;
  return `Recorded with Echelon ${recording.engine}; this is ${ENGINE_VERSION}, so it may play out differently.`;
}

/** Compares a fresh run of a recording with the recorded hashes, as it steps. */
export class ReplayCheck {
  private mismatch?: number;
  private agreedAt = 0;

  constructor(private readonly run: ScenarioRun) {
    const { sim, scenario } = run;
    if (!scenario.recording) throw new InputError('not a recording: it has no "recording" key');
    const { every = 1, checkpoints = '' } = scenario.recording;
    sim.tickObservers.add(() => {
      const end = (sim.tick / every) * CHECKPOINT_DIGITS;
      if (this.mismatch !== undefined || sim.tick % every !== 0 || end > checkpoints.length) return;
      if (checkpointOf(sim) === checkpoints.slice(end - CHECKPOINT_DIGITS, end)) this.agreedAt = sim.tick;
      else this.mismatch = sim.tick;
    });
  }

  /** The last tick that the recording knows. */
  get lastTick(): number {
    const { scenario, endTick } = this.run;
    return Math.min(scenario.recording!.tick ?? endTick, endTick);
  }

  /** Undefined while the replay agrees with the recording. */
  get difference(): Difference | undefined {
    const { sim, scenario } = this.run;
    const endsElsewhere = sim.tick === this.lastTick && sim.hash() !== scenario.recording!.hash;
    const tick = this.mismatch ?? (endsElsewhere ? sim.tick : undefined);
    return tick === undefined ? undefined : { tick, agreedAt: Math.min(this.agreedAt, tick - 1) };
  }
}
