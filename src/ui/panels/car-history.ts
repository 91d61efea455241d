import type { ScenarioRun } from '../../scenario/run.ts';
import { Trace } from '../session/trace.ts';
import type { Workbench } from '../workbench.ts';

export const WINDOW_SECONDS = 10;
const SAMPLES_A_SECOND = 20;

export type CarSample = Record<'time' | 'speed' | 'throttle' | 'brake' | 'gLat' | 'gLong', number>;

function sampleOf({ sim }: ScenarioRun, id: number): CarSample | undefined {
  const car = sim.race.car(id);
  if (!car) return undefined;
  const { speed, controls, gLat, gLong } = car;
  return {
    time: sim.time,
    speed: Math.abs(speed),
    throttle: controls.throttle,
    brake: controls.brake,
    gLat,
    gLong,
  };
}

/** What the chosen car did in the seconds up to the present. */
export class CarHistory {
  private current?: { id: number; trace: Trace<CarSample | undefined> };

  constructor(private readonly bench: Workbench) {
    bench.tickListeners.add(() => this.trace()?.note());
  }

  samples(budget?: number): CarSample[] {
    return (
      this.trace()
        ?.read(budget)
        .flatMap(([, sample]) => sample ?? []) ?? []
    );
  }

  private trace(): Trace<CarSample | undefined> | undefined {
    const { car, session, sim } = this.bench;
    if (!car) return undefined;
    const { id } = car;
    const { tickRate } = sim.setup;
    const every = Math.ceil(tickRate / SAMPLES_A_SECOND);
    if (
      this.current?.id !== id ||
      this.current.trace.session !== session ||
      this.current.trace.every !== every
    ) {
      const span = (now: number): [number, number] => [now - WINDOW_SECONDS * tickRate, now];
      this.current = { id, trace: new Trace(session, every, span, (run) => sampleOf(run, id)) };
    }
    return this.current.trace;
  }
}
