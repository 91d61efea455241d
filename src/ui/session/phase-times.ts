/** Reading the clock costs as much as a small scene's phase, so only one tick in this many is timed. */
const SAMPLE_EVERY = 5;

/** Adds up the time spent in each phase of the tick. */
export class PhaseTimes {
  private readonly totals = new Map<string, { milliseconds: number; runs: number }>();

  around(tick: number): ((phase: string, run: () => void) => void) | undefined {
    return tick % SAMPLE_EVERY === 0 ? this.time : undefined;
  }

  /** Mean milliseconds a tick for each phase, since the last call. */
  take(): [phase: string, milliseconds: number][] {
    const means = [...this.totals].map(([phase, total]): [string, number] => [
      phase,
      total.milliseconds / total.runs,
    ]);
    this.totals.clear();
    return means;
  }

  private readonly time = (phase: string, run: () => void): void => {
    const start = performance.now();
    run();
    const { milliseconds = 0, runs = 0 } = this.totals.get(phase) ?? {};
    this.totals.set(phase, { milliseconds: milliseconds + performance.now() - start, runs: runs + 1 });
  };
}
