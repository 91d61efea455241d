import { createRandom, nextFloat } from '../../../src/math/random.ts';
import { Simulation } from '../../../src/index.ts';

export const throughJson = (data) => JSON.parse(JSON.stringify(data));

export function run(sim, ticks) {
  for (let tick = 0; tick < ticks; tick++) sim.step();
  return sim;
}

/** What each of the next ticks does, by hash and by events. */
export function future(sim, ticks) {
  return Array.from({ length: ticks }, () => (sim.step(), `${sim.hash()} ${JSON.stringify(sim.events)}`));
}

/** Marching units, a car and balls among slanted rocks that come, move and go. */
export function skirmish(seed) {
  const random = createRandom(seed);
  const between = (low, high) => low + (high - low) * nextFloat(random);
  const place = () => [between(5, 75), between(5, 45)];
  const rock = ([x, y]) => ({
    polygon: [0, 2, 4].map((turn) => [
      x + between(1, 3) * Math.cos(turn),
      y + between(1, 3) * Math.sin(turn),
    ]),
  });
  const sim = new Simulation({
    seed,
    map: { size: [80, 50], obstacles: Array.from({ length: 60 }, () => rock(place())) },
    units: [
      { name: 'blue', count: 30, at: [12, 25], jitter: 0.2 },
      { name: 'red', team: 1, count: 20, at: [60, 25], radius: 0.7, speed: 5, role: 'heavy' },
      { name: 'guards', count: 4, at: [40, 25] },
    ],
    cars: [{ name: 'car', at: [40, 47], manual: true }],
    balls: [{ name: 'balls', at: [40, 10], count: 6, scatter: 15 }],
  });
  const changes = [
    (tick) => ({ do: 'addObstacle', name: `rock ${tick}`, ...rock(place()) }),
    () => ({ do: 'moveObstacle', name: 'obstacle-1', by: [between(-1, 1), between(-1, 1)] }),
    (tick) => ({ do: 'removeObstacle', name: `obstacle-${2 + tick / 5}` }),
    () => ({ do: 'spawn', name: 'blue', count: 2, at: place() }),
    () => ({ do: 'kill', units: Math.floor(between(0, 50)) }),
    () => ({ do: 'knock', units: 'red', by: [between(-4, 4), between(-4, 4)] }),
    () => ({ do: 'drive', car: 'car', throttle: 0.4, steer: between(-1, 1) }),
    () => ({ do: 'mouseBall', to: place() }),
    () => ({ do: 'setSteering', weights: { separation: between(0.5, 2) } }),
  ];
  const marches = [
    () => ({ do: 'move', units: 'blue', to: place(), formation: { shape: 'line', width: 12 } }),
    () => ({ do: 'move', units: 'blue', to: place(), formation: { shape: 'circle' }, queue: true }),
    () => ({ do: 'patrol', units: 'red', points: [place(), place()] }),
    () => ({ do: 'follow', units: [0, 1, 2], target: 'red' }),
  ];
  const all = [...marches, ...changes];
  sim.issue({ do: 'hold', units: 'guards' });
  sim.schedule(
    Array.from({ length: 50 }, (_, index) => ({
      tick: 5 * index,
      command: all[index % all.length](5 * index),
    })),
  );
  return sim;
}

/** Every built-in driver, both models, and changes on the way. */
export function race(seed = 1) {
  const sim = new Simulation({
    seed,
    track: 'meadow',
    race: { laps: 2, countdown: 0.5 },
    cars: [
      { name: 'flags', count: 3 },
      { name: 'line', model: 'bicycle', count: 2 },
      { name: 'blind', model: 'bicycle', driver: 'lidar', sensors: { noise: 'race' } },
      { name: 'me', manual: true },
    ],
  });
  sim.schedule([
    { tick: 40, command: { do: 'drive', car: 'me', throttle: 1, steer: 0.1, assist: true } },
    { tick: 90, command: { do: 'tuneCar', car: 'flags 1', spec: { bounce: 0.1 } } },
    { tick: 130, command: { do: 'removeCar', car: 'flags 2' } },
    { tick: 170, command: { do: 'autopilot', car: 'me' } },
  ]);
  return sim;
}
