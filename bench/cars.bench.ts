import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildTrack, parseTrack, Simulation } from '../dist/index.js';
import { storm, stormPlace } from '../tests/sim/race/storm.ts';
import { median, target, timeEach } from './measure.ts';

const show = (name: string, value: number): void =>
  console.log(`       ${name}: ${Number(value.toPrecision(3))}`);

/** A wavy ring of about this length, as a TUM file with a point every 5 m. */
function circuitFile(length: number): string {
  const count = Math.round(length / 5);
  const waves = Math.round(length / 500);
  const rows = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = length / 6.5 + 30 * Math.sin(waves * angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle), 6, 6.5]
      .map((value) => value.toFixed(6))
      .join();
  });
  return ['# x_m,y_m,w_tr_right_m,w_tr_left_m', ...rows].join('\n');
}

function loading(): void {
  const firstLoad = `
    import { readFileSync } from 'node:fs';
    import { buildTrack, parseTrack } from '${new URL('../dist/index.js', import.meta.url)}';
    const text = readFileSync(0, 'utf8');
    const start = performance.now();
    buildTrack(parseTrack(text));
    console.log(performance.now() - start);`;
  const [usual, long] = [circuitFile(7000), circuitFile(70_000)];
  const cold = [1, 2, 3].map(() =>
    Number(execFileSync(process.execPath, ['--input-type=module', '-e', firstLoad], { input: usual })),
  );
  target('ms to load a 7 km circuit, first thing in a process', median(cold), { atMost: 100 });
  const warm = [usual, long].map((text) => median(timeEach(7, () => buildTrack(parseTrack(text)))));
  show('ms once warm', warm[0]);
  target('load time for each km at 70 km over that at 7 km', warm[1] / warm[0] / 10, { atMost: 1.5 });
}

/** Microseconds for each car and tick in the phases that move, collide and time it. Drivers are left out. */
function physicsCost(length: number, count: number): number {
  const track = parseTrack(circuitFile(length));
  const sim = new Simulation({
    track,
    cars: [{ count, model: 'bicycle', driver: 'flags', distance: 0, spacing: length / 1.1 / count }],
  });
  const ticks = Math.ceil(60_000 / count);
  const recorded: { throttle: number; brake: number; steer: number; reverse: boolean }[][] = [];
  for (let tick = 0; tick < 300; tick++) sim.step();
  const start = sim.snapshot();
  for (let tick = 0; tick < ticks; tick++) {
    sim.step();
    recorded.push(sim.race.cars.map(({ controls }) => ({ ...controls })));
  }
  const { race } = sim;
  const rounds = Array.from({ length: 5 }, () => {
    sim.restore(start);
    return timeEach(1, () => {
      for (const controls of recorded) {
        for (let index = 0; index < count; index++) race.cars[index].controls = controls[index];
        race.integrate();
        race.collide();
        race.timing();
      }
    })[0];
  });
  return (1000 * median(rounds)) / ticks / count;
}

function ticking(): void {
  const [short, long] = [physicsCost(2000, 1), physicsCost(200_000, 1)];
  target("µs for one bicycle car's physics, walls and timing", short, { atMost: 2 });
  target('the same on a 200 km track over that on 2 km', long / short, { atMost: 1.25 });
  const [field, crowd] = [physicsCost(7000, 200), physicsCost(70_000, 2000)];
  show('µs for each of 200 cars', field);
  target('cost for each of 2,000 cars over that for each of 200', crowd / field, { atMost: 2 });
}

function lapTimes(folder: string): void {
  const original = { 'training-grounds': 25.74, 'winding-heights': 46.02, 'maelstrom-speedway': 103.26 };
  for (const [name, seconds] of Object.entries(original)) {
    const track = parseTrack(readFileSync(join(folder, 'tile-tracks', `${name}.json`), 'utf8'));
    const sim = new Simulation({ track, cars: [{ count: 6, driver: 'flags' }], race: { laps: 3 } });
    while (!sim.race.finished && sim.time < 6 * seconds) sim.step();
    const timings = sim.race.cars.map(({ timing }) => timing);
    target(`${name}: cars that finish`, timings.filter(({ laps }) => laps.length === 3).length, {
      atLeast: 6,
    });
    target(`${name}: best lap, s`, Math.min(...timings.flatMap(({ laps }) => laps)), { atMost: seconds });
  }
}

function storms(): void {
  const faults = Array.from(
    { length: 1000 },
    (_, seed) => storm(Simulation, seed, 8, stormPlace(seed)).fault ?? [],
  ).flat();
  for (const fault of faults.slice(0, 5)) console.log(fault);
  target('of 1,000 runs of random controls, those with a NaN or a car through a wall', faults.length, {
    atMost: 0,
  });
}

loading();
ticking();
if (process.env.ECHELON_DATA) lapTimes(process.env.ECHELON_DATA);
else console.log('Skipped the lap times: set ECHELON_DATA to the folder of public maps and tracks.');
storms();
