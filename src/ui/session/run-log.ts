import type { Verdict } from '../../scenario/judge.ts';
import type { ScenarioRun } from '../../scenario/run.ts';
import type { SimulationEvent } from '../../sim/schema.ts';
import type { DataError } from '../../sim/validate.ts';

interface VerdictChange {
  tick: number;
  status: Verdict['status'];
}

/** What is known to happen in the document's run, up to the furthest tick that has been played. */
export class RunLog {
  furthest = 0;
  /** In order of time. */
  readonly events: SimulationEvent[] = [];
  /** Each time that a command which waits for an event was given, with its place in the document. */
  readonly fired: { tick: number; index: number }[] = [];
  /** The first command that could not be carried out. */
  refusal?: { tick: number; error: DataError };
  /** By expectation. */
  private decided: (VerdictChange | undefined)[] = [];

  verdictOf(index: number): VerdictChange | undefined {
    return this.decided[index];
  }

  /** Call after each tick. */
  note(run: ScenarioRun): void {
    const { tick, events } = run.sim;
    if (tick <= this.furthest) return;
    this.furthest = tick;
    for (const event of events) this.events.push(event);
    for (const index of run.fired) this.fired.push({ tick, index });
    run.verdicts.forEach(({ status }, index) => {
      if (status !== 'pending') this.decided[index] ??= { tick, status };
    });
  }

  forgetAfter(tick: number): void {
    const isKept = (entry?: { tick: number }): boolean => entry !== undefined && entry.tick <= tick;
    this.furthest = Math.min(this.furthest, tick);
    for (const list of [this.events, this.fired]) list.length = list.findLastIndex(isKept) + 1;
    this.decided = this.decided.map((decision) => (isKept(decision) ? decision : undefined));
    if (!isKept(this.refusal)) this.refusal = undefined;
  }
}
