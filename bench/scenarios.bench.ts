import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Actor, MotionSystem, Scene, vec } from 'excalibur';
import { FormationSystem, Unit } from '../dist/excalibur.js';
import { ScenarioRun, scenarioText, Simulation } from '../dist/index.js';
import { median, target, timeEach } from './measure.ts';

const folder = mkdtempSync(join(tmpdir(), 'echelon-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

function fileOf(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const REPORT_MEMORY = fileOf(
  'memory.cjs',
  "process.on('exit', () => console.error(process.resourceUsage().maxRSS))",
);

/** The seconds and the peak megabytes of the whole process. */
function echelon(...args: string[]): { seconds: number; megabytes: number } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['-r', REPORT_MEMORY, 'dist/cli.js', ...args], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`echelon ${args.join(' ')} failed: ${stderr}`);
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024,
  };
}

/** Blocks of 100 that march side by side, and are still marching at the end. */
function marching(count: number, duration: number) {
  const blocks = Array.from({ length: count / 100 }, (_, index) => ({
    name: `block ${index}`,
    x: (index % 10) * 30,
    y: Math.floor(index / 10) * 30,
  }));
  return {
    version: 1,
    duration,
    units: blocks.map(({ name, x, y }) => ({ name, count: 100, at: [x, y] })),
    commands: blocks.map(({ name, x, y }) => ({
      do: 'move',
      units: name,
      to: [x + 4 * duration + 20, y],
      formation: { shape: 'box' },
    })),
  };
}

const marchingFile = (count: number, duration: number): string =>
  fileOf(`${count}-${duration}.json`, JSON.stringify(marching(count, duration)));

const small = 'examples/scenario-test/gate.json';
target(
  'echelon run on 24 units for 40 s, whole process, s',
  median([1, 2, 3, 4, 5].map(() => echelon('run', small).seconds)),
  { atMost: 0.4 },
);

{
  const run = new ScenarioRun(marching(10_000, 60)).advance(1);
  const snapshot = run.snapshot();
  target('snapshot of 10,000 units, ms', median(timeEach(21, () => run.snapshot())), { atMost: 20 });
  target('restore of 10,000 units, ms', median(timeEach(21, () => run.restore(snapshot))), { atMost: 20 });
}

{
  const scale = 32;

  const scene = new Scene();
  const formations = new FormationSystem(scene);
  const bare = new Simulation(formations.sim.setup);
  const { units, commands } = marching(1000, 60);
  for (const [index, { name, at }] of units.entries()) {
    const places = Array.from({ length: 100 }, (_, place) => [
      (at[0] + (place % 10) * 1.5) * scale,
      (at[1] + Math.floor(place / 10) * 1.5) * scale,
    ]);
    const set = { name, radius: 0.5 * scale, speed: 3.5 * scale };
    bare.issue({ do: 'spawn', positions: places, ...set });
    for (const [x, y] of places) scene.add(new Actor({ pos: vec(x, y) }).addComponent(new Unit(set)));
    for (const side of [bare, formations])
      side.issue({ ...commands[index], to: commands[index].to.map((value) => value * scale) });
  }
  const motion = scene.world.get(MotionSystem);
  const sides = [() => bare.step(), () => formations.onUpdate(1000 / 60), () => motion.onUpdate(1000 / 60)];
  const rounds = Array.from({ length: 15 }, () => sides.map((side) => median(timeEach(60, side)))).slice(5);
  const [alone, adapted, engine] = sides.map((_, side) => median(rounds.map((round) => round[side])));
  console.log(
    `1,000 Actors, ms a frame: bare ${alone.toFixed(3)}, adapter ${adapted.toFixed(3)}; Excalibur's own MotionSystem ${engine.toFixed(3)}`,
  );
  target('1,000 Actors through the adapter, over the bare simulation', adapted / alone, { atMost: 1.5 });
}

{
  const trace = join(folder, 'trace.csv');
  const [short, long] = [6, 60].map((duration) =>
    echelon('run', marchingFile(1000, duration), '--trace', trace),
  );
  console.log(
    `a trace of ${(statSync(trace).size / 1e6).toFixed(0)} MB peaks at ${long.megabytes.toFixed(0)} MB of memory`,
  );
  target('memory for a trace ten times as long, ratio', long.megabytes / short.megabytes, { atMost: 1.25 });
  const crowd = marchingFile(10_000, 5);
  const extra = echelon('run', crowd, '--trace', trace).seconds - echelon('run', crowd).seconds;
  console.log(`tracing 10,000 units: ${(3.01 / extra).toFixed(1)} million rows a second`);
}

if (availableParallelism() < 2) console.log('skipped the sweep: it needs two cores');
else {
  // Each thread has its own start and warm-up to pay for, which weighs more in the short sweep.
  for (const seeds of ['40', '200']) {
    const [one, two] = ['1', '2'].map(
      (jobs) => echelon('sweep', marchingFile(500, 30), '--seeds', seeds, '--jobs', jobs).seconds,
    );
    target(`sweep of ${seeds} runs on two threads over one (${one.toFixed(1)} s), speed`, one / two, {
      atLeast: 1.7,
    });
  }
}

{
  // The hardest play to record: a hand on the controls on every tick.
  const [tenth, hour] = [360, 3600].map((duration) => {
    const run = new ScenarioRun(
      { version: 1, duration, track: 'meadow', cars: [{ name: 'me' }] },
      { checkpoints: true },
    );
    while (!run.done)
      run.issue({ do: 'drive', car: 'me', throttle: 0.5, steer: Math.sin(run.sim.tick / 40) }).step();
    const file = fileOf('play.json', scenarioText(run.recording()));
    return { ...echelon('replay', file), size: statSync(file).size / 1e6 };
  });
  console.log(
    `an hour's recording of ${hour.size.toFixed(0)} MB replays in ${hour.seconds.toFixed(1)} s and ${hour.megabytes.toFixed(0)} MB`,
  );
  target('replay of an hour over six minutes, time', hour.seconds / tenth.seconds, { atMost: 11 });
}
