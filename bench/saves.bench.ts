import { Entity, type Scene, World } from 'excalibur';
import { Simulation } from '../dist/index.js';
import { median, target, timeEach } from './measure.ts';

/** Blocks of 100 on the march among rocks, on ground that has been edited. */
function marching(count: number): Simulation {
  const blocks = Array.from({ length: count / 100 }, (_, index) => ({
    name: `block ${index}`,
    x: 20 + (index % 10) * 30,
    y: 20 + Math.floor(index / 10) * 30,
  }));
  const sim = new Simulation({
    map: {
      size: [600, 40 + 0.03 * count],
      obstacles: blocks.map(({ x, y }) => ({ rect: [x + 12, y - 2, 3, 3] })),
    },
    units: blocks.map(({ name, x, y }) => ({ name, count: 100, at: [x, y] })),
  });
  sim.issue({ do: 'addObstacle', rect: [500, 10, 4, 4] });
  for (const { name, x, y } of blocks)
    sim.issue({ do: 'move', units: name, to: [x + 250, y], formation: { shape: 'box' } });
  for (let tick = 0; tick < 180; tick++) sim.step();
  return sim;
}

/** The bytes that stay in use for what `make` gives. */
function bytesKept(make: () => unknown): number {
  const used = (): number => (gc!(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const before = used();
  const kept = [make()];
  const bytes = used() - before;
  kept.pop();
  return bytes;
}

{
  const sim = marching(10_000);
  let save!: ReturnType<Simulation['save']>;
  const saves = timeEach(9, () => (save = sim.save()));
  const text = JSON.stringify(save);
  const [parsed, writing, parsing] = [
    JSON.parse(text),
    timeEach(5, () => JSON.stringify(save)),
    timeEach(5, () => JSON.parse(text)),
  ];
  const loads = timeEach(9, () => Simulation.load(parsed));
  console.log(
    `JSON.stringify and JSON.parse add ${median(writing).toFixed(0)} and ${median(parsing).toFixed(0)} ms`,
  );
  const lasting = JSON.stringify(sim.save({ exact: false }));
  console.log(
    `10,000 units: ${(text.length / 1e6).toFixed(1)} MB, or ${(lasting.length / 1e6).toFixed(1)} MB with no exact part`,
  );
  console.log(
    `the first save and load of a process take ${saves[0].toFixed(0)} and ${loads[0].toFixed(0)} ms`,
  );
  console.log(
    `a load from the lasting part: ${median(timeEach(5, () => Simulation.load(JSON.parse(lasting)))).toFixed(0)} ms`,
  );
  console.log(`a hash: ${median(timeEach(21, () => sim.hash())).toFixed(1)} ms`);
  target('save of 10,000 units, ms', median(saves), { atMost: 100 });
  target('load of 10,000 units, ms', median(loads), { atMost: 100 });
}

{
  const count = 50_000;
  const units = bytesKept(() => new Simulation({ units: [{ count, at: [0, 0] }] }));
  const entities = bytesKept(() => {
    const world = new World({} as Scene);
    for (let index = 0; index < count; index++) world.add(new Entity([], 'units'));
    return world;
  });
  console.log(
    `50,000 units keep ${(units / 1e6).toFixed(0)} MB, and as many empty entities ${(entities / 1e6).toFixed(0)} MB`,
  );
  // The bound is no more than release 0.1.0 kept.
  target('memory of 50,000 units over that of as many empty entities', units / entities, { atMost: 1.2 });
}
