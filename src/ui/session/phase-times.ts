/** Adds up the time spent in each phase of the tick, while somebody is looking. */
export class PhaseTimes {
  watched = false;
  private readonly totals = new Map<string, { milliseconds: number; runs: number }>();

  get around(): ((phase: string, run: () => void) => void) | undefined {
    return this.watched ? this.time : undefined;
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
