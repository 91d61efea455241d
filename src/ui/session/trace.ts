import type { ScenarioRun } from '../../scenario/run.ts';
import { InputError } from '../../world/input-error.ts';
import type { Session } from './session.ts';

/** A panel's refresh spends no longer than this on a past that it has not seen. */
const BUDGET_MS = 25;

/** For the run on show, an idle one with the same setup. It keeps its navmesh and racing lines, which are slow to make. */
const spares = new WeakMap<ScenarioRun, ScenarioRun>();

/**
 * Something measured along the timeline, as a function of the document and the tick. What was not seen being
 * played is played again on a run of its own, so the samples never depend on how the present was reached.
 */
export class Trace<Sample> {
  private readonly samples = new Map<number, Sample>();
  /** It tells the truth up to `until`. Later commands may have come since it was made. */
  private replay?: { run: ScenarioRun; of: ScenarioRun; until: number };
  private revisionsSeen: number;
  private jumpsSeen: number;

  /** It is measured on each tick that is a multiple of `every`, from the first to the last that `span` gives for the present. */
  constructor(
    readonly session: Session,
    readonly every: number,
    private readonly span: (now: number) => [first: number, last: number],
    private readonly measure: (run: ScenarioRun) => Sample,
  ) {
    this.revisionsSeen = session.revisions.length;
    this.jumpsSeen = session.jumps;
  }

  /** Call after each tick. It saves playing that tick again. */
  note(): void {
    const { samples, session } = this;
    this.forgetRevised();
    if (session.sim.tick % this.every !== 0) return;
    const [first, last] = this.span(session.sim.tick);
    for (const tick of samples.keys()) if (tick < first) samples.delete(tick);
    if (session.sim.tick <= last && !samples.has(session.sim.tick)) this.take(session.run);
  }

  /** The samples in order. A long gap fills over several calls. */
  read(budget: number = BUDGET_MS): [tick: number, sample: Sample][] {
    const { samples, every, session } = this;
    const [first, last] = this.span(session.sim.tick);
    this.note();
    for (const tick of samples.keys()) if (tick > last) samples.delete(tick);
    const ticks: number[] = [];
    for (let tick = every * Math.ceil(Math.max(0, first) / every); tick <= last; tick += every)
      ticks.push(tick);
    // While the timeline is being dragged, a replay would be thrown away at once.
    const settled = session.jumps === this.jumpsSeen && session.goal === undefined;
    this.jumpsSeen = session.jumps;
    if (settled)
      this.fill(
        ticks.filter((tick) => !samples.has(tick)),
        performance.now() + budget,
      );
    return ticks.filter((tick) => samples.has(tick)).map((tick) => [tick, samples.get(tick)!]);
  }

  private fill(missing: readonly number[], deadline: number): void {
    for (const tick of missing) {
      const run = this.replayBefore(tick);
      while (run.sim.tick < tick) {
        if (performance.now() > deadline) return;
        stepPastRefusals(run);
      }
      this.take(run);
    }
    this.endReplay();
  }

  private replayBefore(tick: number): ScenarioRun {
    const { replay, session } = this;
    if (replay && replay.run.sim.tick <= tick && tick <= replay.until) return replay.run;
    this.endReplay();
    const run = session.fork(tick, spares.get(session.run));
    spares.delete(session.run);
    this.replay = { run, of: session.run, until: session.sim.tick };
    return run;
  }

  private endReplay(): void {
    if (this.replay) spares.set(this.replay.of, this.replay.run);
    this.replay = undefined;
  }

  private take(run: ScenarioRun): void {
    this.samples.set(run.sim.tick, this.measure(run));
  }

  private forgetRevised(): void {
    const { revisions } = this.session;
    for (; this.revisionsSeen < revisions.length; this.revisionsSeen++) {
      const from = revisions[this.revisionsSeen];
      for (const tick of this.samples.keys()) if (tick >= from) this.samples.delete(tick);
      if (this.replay) this.replay.until = Math.min(this.replay.until, from - 1);
    }
  }
}

/** The page plays on past a command that is refused, and has reported it already. */
export function stepPastRefusals(run: ScenarioRun): void {
  try {
    run.step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}
