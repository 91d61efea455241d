import { InputError } from '../world/input-error.ts';
import type { AnySimulation } from './bodies.ts';
import { decide } from './decide.ts';
import type { Expectation } from './expectation-schema.ts';
import { Observer } from './observer.ts';
import { KnownNames } from './references.ts';
import { describe, type ExpectationResult } from './report.ts';
import { tickAt, timeOf } from './ticks.ts';

/** Judges a simulation that no scenario runs, such as a game's. It sees every tick from now on, whoever steps it. */
export class LiveJudge {
  private readonly observer: Observer;
  /** The first tick whose events it knows. */
  private since: number;

  constructor(readonly sim: AnySimulation) {
    const observer = (this.observer = new Observer(sim));
    observer.begin();
    this.since = sim.tick;
    // A unit that a command puts elsewhere has not walked there.
    sim.commandListeners.add(() => observer.beforeStep());
    sim.tickObservers.add(() => {
      observer.afterStep();
      observer.beforeStep();
    });
    sim.restoreObservers.add(() => {
      observer.begin();
      this.since = sim.tick + 1;
    });
  }

  /** Calls `step`, which must run one tick, until these are decided. An `always` with no `until` lasts as long as the others. */
  check(expectations: readonly Expectation[], step: () => void): ExpectationResult[] {
    const { sim, observer } = this;
    sim.removeLost();
    for (const expectation of expectations) this.refuseBlindCount(expectation);
    const roster = new KnownNames(observer.origins);
    return decide(expectations, { observer, roster, step });
  }

  /** Events that it missed could only raise a count, so they matter to an upper bound alone. */
  private refuseBlindCount(expectation: Expectation): void {
    const { metric, atMost, from = 0 } = expectation;
    const { tickRate } = this.sim.setup;
    if (metric !== 'events' || atMost === undefined || Math.max(1, tickAt(from, tickRate)) >= this.since)
      return;
    const since = timeOf(this.since, tickRate);
    throw new InputError(
      `${describe(expectation)}: events before ${since} s were not seen; call watch() before stepping, or give "from": ${since}`,
    );
  }
}
