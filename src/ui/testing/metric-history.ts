import type { Expectation } from '../../scenario/expectation-schema.ts';
import { valueOf, type Verdict } from '../../scenario/judge.ts';
import type { Session } from '../session/session.ts';
import { Trace } from '../session/trace.ts';

/** Over the whole scene, a few for each pixel of the plot. */
const SAMPLES = 600;

/** The value that an expectation is judged by, from the start to the present. */
export class MetricHistory {
  readonly trace: Trace<number>;

  constructor(
    session: Session,
    readonly expectation: Expectation,
  ) {
    const { endTick } = session.run;
    const span = (now: number): [number, number] => [0, Math.min(now, endTick)];
    this.trace = new Trace(session, Math.ceil(endTick / SAMPLES), span, (run) =>
      valueOf(expectation, run.observer),
    );
  }

  /** In order. The verdict's own readings are among them, since a breach may last for one tick. */
  points({ tick, value, extreme }: Verdict, budget?: number): [tick: number, value: number][] {
    const values = new Map(this.trace.read(budget));
    if (extreme) values.set(extreme.tick, extreme.value);
    if (tick !== undefined && value !== undefined) values.set(tick, value);
    return [...values].sort(([a], [b]) => a - b);
  }
}
