import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  buildTrack,
  parseTrack,
  RaceEnvironment,
  racingLine,
  type SetupInput,
  Simulation,
} from '../dist/index.js';
import { field } from './crowd-workloads.ts';
import { mean, median, target, timeEach } from './measure.ts';
import { edgesOf, leastClearance, readRows, yardstickLap } from './yardstick.ts';

/** These peers cannot run here. They were measured on a machine where DetourCrowd's tick of 1,000 took this long. */
const PEERS = { detourMs: 4.6, gymOneCar: 5400, gymEightCars: 385, torcs: 1540 };
/** A car's tick in a field of 20 in 0.1.0, on that same machine. */
const EARLIER_MICROSECONDS = { flags: 5.5, line: 14, lidar: 68 };
const ORIGINAL_BEST_LAPS = {
  'training-grounds': 25.74,
  'winding-heights': 46.02,
  'maelstrom-speedway': 103.26,
};
const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const data = process.env.ECHELON_DATA;

const show = (name: string, value: number): void =>
  console.log(`       ${name}: ${Number(value.toPrecision(3))}`);
const trackIn = (...path: string[]): SetupInput['track'] =>
  parseTrack(readFileSync(join(data!, ...path), 'utf8'));

function run(setup: SetupInput): { sim: Simulation; contacts: number } {
  const sim = new Simulation(setup);
  let contacts = 0;
  while (!sim.race.finished && sim.time < 1500) {
    sim.step();
    contacts += sim.events.filter(({ type }) => type === 'carHit').length;
  }
  return { sim, contacts };
}

async function speed(): Promise<void> {
  const { detourCrowd } = await import('./crowd-peer.ts');
  const workload = field(1000);
  const slower =
    median(timeEach(180, detourCrowd(workload, new Simulation(workload.setup)).step)) / PEERS.detourMs;
  show("this machine's time for a job, over that of the peers' machine", slower);

  const track = data ? trackIn('f1tenth', 'Austin_centerline.csv') : 'estuary';
  const sensors = {
    noise: 'some',
    lidars: { scanner: { rays: 1080, fov: 269.3, range: data ? 30 : 200 } },
  } as const;
  for (const [count, peer, times] of [
    [1, PEERS.gymOneCar, 3],
    [8, PEERS.gymEightCars, 5],
  ]) {
    const race = new RaceEnvironment({ track, cars: [{ count, model: 'bicycle', manual: true, sensors }] });
    let results = race.resetAll();
    const steps = 1000 / count;
    const batch = (): void => {
      for (let step = 0; step < steps; step++) {
        const actions = results.map(
          ({
            observation: {
              speed,
              lidars: [{ ranges }],
            },
          }) => ({
            throttle: speed < 2 ? 0.3 : 0,
            wheel: (400 * (ranges[720] - ranges[360])) / (ranges[720] + ranges[360] + 1e-9),
          }),
        );
        results = race.stepAll(actions);
      }
    };
    const rate = (1000 * steps) / median(timeEach(15, batch));
    show(`steps a second with ${count} × 1,080 noisy beams`, rate);
    target(`${count} × 1,080 beams, times f1tenth_gym`, (rate * slower) / peer, { atLeast: times });
  }

  const tickMs = (setup: SetupInput, ticks: number): number => {
    const sim = new Simulation(setup);
    return (
      median(
        timeEach(11, () => {
          for (let tick = 0; tick < ticks; tick++) sim.step();
        }),
      ) / ticks
    );
  };
  const alone =
    1000 / 60 / tickMs({ track: 'estuary', cars: [{ model: 'bicycle', driver: 'line' }] }, 20_000);
  show('one car on the line, times real time', alone);
  target('one car on the line, times TORCS', (alone * slower) / PEERS.torcs, { atLeast: 5 });
  for (const [driver, earlier] of Object.entries(EARLIER_MICROSECONDS)) {
    // A field takes a race or two to get the engine to compile its drivers.
    for (let round = 0; round < 2; round++)
      tickMs(
        { track: 'estuary', cars: [{ count: 20, model: 'bicycle', driver }] },
        driver === 'lidar' ? 20 : 120,
      );
    const [usual, many] = [20, 200].map(
      (count) =>
        (1000 *
          tickMs(
            { track: 'estuary', cars: [{ count, model: 'bicycle', driver }] },
            driver === 'lidar' ? 20 : 120,
          )) /
        count,
    );
    show(`µs a tick for each of 20 cars on ${driver}`, usual);
    target(`that over the cost in 0.1.0`, usual / slower / earlier, { atMost: 2 });
    target(`cost for each car on ${driver} at 200 over that at 20`, many / usual, { atMost: 2 });
  }
}

function lineGrowth(): void {
  const [usual, long] = [7000, 70_000].map((length) => {
    const centre = Array.from({ length: length / 5 }, (_, index) => {
      const angle = (2 * Math.PI * index) / (length / 5);
      const radius = length / 6.5 + 30 * Math.sin((length / 250) * angle);
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    const track = buildTrack({ centre, width: 12 });
    return median(timeEach(3, () => racingLine(track)));
  });
  target('time for each km of line at 70 km over that at 7 km', long / usual / 10, { atMost: 1.5 });
}

function lines(files: string[]): void {
  const folder = mkdtempSync(join(tmpdir(), 'echelon-'));
  const firstLine = `
    import { readFileSync } from 'node:fs';
    import { buildTrack, parseTrack, racingLine } from '${new URL('../dist/index.js', import.meta.url)}';
    const track = buildTrack(parseTrack(readFileSync(process.argv[1], 'utf8')));
    const start = performance.now();
    racingLine(track, { quick: true });
    console.log(performance.now() - start);`;
  const rows = files.map((file) => {
    const [source, out] = [join(data!, 'circuits', 'tracks', file), join(folder, file)];
    const [ms] = timeEach(1, () =>
      execFileSync(process.execPath, [CLI, 'line', source, '--width', '1.5', '--out', out], {
        stdio: 'ignore',
      }),
    );
    const ours = readRows(out);
    const gain = 1 - yardstickLap(ours) / yardstickLap(readRows(join(data!, 'circuits', 'racelines', file)));
    const firstMs = Number(execFileSync(process.execPath, ['--input-type=module', '-e', firstLine, source]));
    return { ms, firstMs, gain: 100 * gain, clearance: leastClearance(ours, edgesOf(readRows(source))) };
  });
  rmSync(folder, { recursive: true });
  target('% faster than the published lines, on average', mean(rows.map(({ gain }) => gain)), { atLeast: 1 });
  target('% faster, at worst', Math.min(...rows.map(({ gain }) => gain)), { atLeast: 0 });
  target('m from the edges, at least', Math.min(...rows.map(({ clearance }) => clearance)), { atLeast: 0.7 });
  target('ms for the whole command, at worst', Math.max(...rows.map(({ ms }) => ms)), { atMost: 2000 });
  target('ms for a first line in a new process, at worst', Math.max(...rows.map(({ firstMs }) => firstMs)), {
    atMost: 100,
  });
}

function races(files: string[]): void {
  const rows = files.map((file) => {
    const track = trackIn('circuits', 'tracks', file);
    const alone = run({ track, cars: [{ model: 'bicycle', driver: 'line', skill: 1 }], race: { laps: 2 } })
      .sim.race;
    const lap = alone.cars[0].timing.bestLap!;
    const cars = [
      { count: 11, model: 'bicycle' },
      { model: 'bicycle', skill: 1, aggression: 1 },
    ] as const;
    const { sim, contacts } = run({ track, cars: [...cars], race: { laps: 3 } });
    return {
      overProfile: lap / alone.driving.lineOf(alone.cars[0])!.lapTime,
      overYardstick: lap / yardstickLap(readRows(join(data!, 'circuits', 'racelines', file))),
      unfinished: Number(!sim.race.finished),
      wallHits: sim.race.cars.reduce((sum, car) => sum + car.wallHits, 0),
      contacts: contacts / 3,
      gained: 12 - sim.race.cars[11].timing.position,
    };
  });
  const worst = (key: keyof (typeof rows)[number]): number => Math.max(...rows.map((row) => row[key]));
  target("one car's lap over its speed profile's, at worst", worst('overProfile'), { atMost: 1.04 });
  target("one car's lap over the yardstick on the published line, at worst", worst('overYardstick'), {
    atMost: 1,
  });
  target('12 cars, 3 laps: unfinished', worst('unfinished'), { atMost: 0 });
  target('12 cars, 3 laps: wall hits, at worst', worst('wallHits'), { atMost: 0 });
  target('12 cars, 3 laps: contacts a lap, at worst', worst('contacts'), { atMost: 0.99 });
  target(
    'places gained by the best driver from the back, at worst',
    Math.min(...rows.map(({ gained }) => gained)),
    { atLeast: 1 },
  );
  show('places gained, on average', mean(rows.map(({ gained }) => gained)));

  for (const [name, original] of Object.entries(ORIGINAL_BEST_LAPS)) {
    const { race } = run({
      track: trackIn('tile-tracks', `${name}.json`),
      cars: [{ count: 6, driver: 'flags' }],
      race: { laps: 3 },
    }).sim;
    const best = race.finished ? Math.min(...race.cars.map(({ timing }) => timing.bestLap!)) : Infinity;
    target(`${name}: best lap of six on flags, s`, best, { atMost: original });
  }
}

await speed();
lineGrowth();
if (data) {
  const files = readdirSync(join(data, 'circuits', 'tracks'));
  lines(files);
  races(files);
} else console.log('Skipped the public circuits and tile tracks: set ECHELON_DATA to their folder.');
