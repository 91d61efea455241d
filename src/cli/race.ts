import { Recorder } from '../scenario/recorder.ts';
import { scenarioText } from '../scenario/write.ts';
import { Simulation } from '../sim/simulation.ts';
import { carLimits } from '../vehicles/limits.ts';
import type { CarModel } from '../vehicles/specs.ts';
import { within } from '../world/input-error.ts';
import { OutputFile, refuseToOverwrite } from './files.ts';
import { EXIT } from './outcome.ts';
import { withProgress } from './progress.ts';
import { cpuField, driverModules, type FieldOptions, readTrack } from './race-field.ts';
import { resultsOf, resultsTable } from './race-results.ts';
import { type TraceOptions, TraceWriter } from './trace.ts';

interface RaceCommandOptions extends FieldOptions, TraceOptions {
  cars: number;
  laps: number;
  model?: CarModel;
  timeLimit?: number;
}

/** A car that averages less than this share of its top speed runs out of time. */
const SLOWEST_PACE = 0.06;
const TICKS_BETWEEN_REPORTS = 20;

export async function raceCommand(file: string, options: RaceCommandOptions): Promise<void> {
  const { laps, walls, seed, trace, record } = options;
  refuseToOverwrite([file, ...driverModules(options)], [trace, record]);
  const track = readTrack(file);
  const model = options.model ?? (track.tiles ? 'arcade' : 'bicycle');
  const { cars, extensions } = await cpuField(options.cars, model, options);
  const sim = within(file, () => new Simulation({ seed, track, cars, race: { laps, walls } }, extensions));
  const { race } = sim;
  const distance = laps * race.track!.length;
  const timeLimit =
    options.timeLimit ?? 60 + cars.length + distance / (SLOWEST_PACE * carLimits(race.cars[0].spec).topSpeed);

  const writer = trace === undefined ? undefined : new TraceWriter(trace, sim, options.traceEvery);
  const recording =
    record === undefined ? undefined : { file: new OutputFile(record), recorder: new Recorder(sim) };
  await withProgress(file, () => {
    for (let tick = 0; tick < TICKS_BETWEEN_REPORTS; tick++) {
      sim.step();
      writer?.sample();
      if (race.finished || sim.time >= timeLimit) return 1;
    }
    return Math.min(0.99, Math.max(sim.time / timeLimit, race.standings.at(-1)!.timing.progress / distance));
  });
  writer?.commit();
  recording?.file.write(scenarioText(recording.recorder.scenario(race.track!.name)));
  recording?.file.commit();

  if (!race.finished) {
    console.error(`The time limit of ${timeLimit.toFixed(0)} s passed before every car had finished.`);
    process.exitCode = EXIT.failed;
  }
  const results = resultsOf(sim);
  console.log(options.json ? JSON.stringify({ finished: race.finished, ...results }) : resultsTable(results));
}
