import { createRandom, nextFloat } from '../../../src/math/random.ts';
import { cornersOf } from './helpers.ts';

const NUMBERS = ['x', 'y', 'heading', 'vx', 'vy', 'yawRate', 'gLong', 'gLat', 'slipAngle', 'skid'];

/** Judges by the polygons alone, on the car's own level, with none of the engine's contact code. */
function isOnRoad(track, cell, { x, y }) {
  const count = track.gates.length;
  for (let step = 0; step < 120; step++) {
    const at = (cell + (step & 1 ? -(step + 1) / 2 : step / 2) + 120 * count) % count;
    const [gate, next] = [track.gates[at], track.gateAfter(at)];
    const corners = [gate.left, next.left, next.right, gate.right];
    const inside = (a, index) => {
      const b = corners[(index + 1) % 4];
      return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x) >= -1e-9;
    };
    if (corners.every(inside)) return true;
  }
  return false;
}

export function faultOf({ race, ground }, car) {
  if (!NUMBERS.every((key) => Number.isFinite(car[key])) || !Number.isFinite(car.timing.progress))
    return 'is not finite';
  // A map's walls are its obstacles rounded to a lattice of a few micrometres.
  const slack = race.track ? 0 : 1e-5;
  const corners = cornersOf({
    ...car,
    spec: { length: car.spec.length - slack, width: car.spec.width - slack },
  });
  const outline = corners.flatMap((a, index) => [
    a,
    { x: (a.x + corners.at(index - 1).x) / 2, y: (a.y + corners.at(index - 1).y) / 2 },
  ]);
  const isFree = (point) =>
    race.track ? isOnRoad(race.track, car.place.cell, point) : ground.terrain.isOpen(point.x, point.y);
  return outline.every(isFree) ? undefined : 'is through a wall';
}

/** Drives three cars at random from a high speed. Returns the first fault, if any, and the count of wall hits. */
export function storm(Simulation, seed, seconds, place) {
  const random = createRandom(seed);
  const chance = () => nextFloat(random);
  const model = seed % 2 ? 'arcade' : 'bicycle';
  const aids = chance() < 0.5;
  const spec = model === 'bicycle' ? { tractionControl: aids, antiLock: aids, stabilityControl: aids } : {};
  const sim = new Simulation({
    seed,
    tickRate: [60, 50, 60, 20][Math.floor(4 * chance())],
    race: { walls: chance() < 0.25 ? 'stop' : 'bounce' },
    ...place,
    cars: [
      {
        model,
        spec,
        count: 3,
        manual: true,
        speed: 90 * chance(),
        ...(place.track ? { distance: 5000 * chance() } : { at: [50, 50] }),
      },
    ],
  });
  while (sim.time < seconds) {
    for (const car of sim.race.cars) {
      if (sim.tick > 0 && chance() > 2 * sim.dt) continue;
      const steer = [-1, 1, 0, 0.4 * chance() - 0.2][Math.floor(4 * chance())];
      sim.issue({
        do: 'drive',
        car: car.id,
        throttle: Number(chance() < 0.85),
        brake: Number(chance() < 0.15),
        steer,
        reverse: chance() < 0.2,
      });
    }
    sim.step();
    for (const car of sim.race.cars) {
      const fault = faultOf(sim, car);
      if (fault) return { fault: `seed ${seed}: ${car.name} ${fault} at tick ${sim.tick}`, hits: 0 };
    }
  }
  return { hits: sim.race.cars.reduce((sum, { wallHits }) => sum + wallHits, 0) };
}

/** Tile tracks, circuits, a small track with folded edges, and a map with thin walls and spikes. */
export function stormPlace(seed) {
  const star = Array.from({ length: 10 }, (_, index) => {
    const radius = index % 2 ? 8 : 18;
    return [radius * Math.cos((index * Math.PI) / 5), radius * Math.sin((index * Math.PI) / 5)];
  });
  const obstacles = [
    { rect: [30, 20, 0.2, 60] },
    {
      polygon: [
        [100, 40],
        [62, 50],
        [100, 43],
      ],
    },
    { rect: [50, 60, 0.5, 0.5] },
    {
      polygon: [
        [0, 0],
        [100, 20],
        [100, 0],
      ],
    },
  ];
  return [
    { track: { generate: 'tiles', seed } },
    { track: 'switchback' },
    { track: { generate: 'circuit', seed } },
    { track: { centre: star, width: 2.2 } },
    { map: { size: [100, 100], obstacles } },
  ][seed % 5];
}
