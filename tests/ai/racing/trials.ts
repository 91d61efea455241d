// Races that the tests run a few of and the benchmark many. Each is judged from where the cars are on every tick.
import { createRandom, nextFloat } from '../../../src/math/random.ts';
import { buildTrack, Simulation } from '../../../src/index.ts';

export const PAIRINGS = [
  { driver: 'line', model: 'bicycle' },
  { driver: 'flags', model: 'arcade' },
];

const cornersOf = ({ x, y, heading, spec: { length, width } }) =>
  [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ].map(([along, across]) => [
    x + (along * length * Math.cos(heading) - across * width * Math.sin(heading)) / 2,
    y + (along * length * Math.sin(heading) + across * width * Math.cos(heading)) / 2,
  ]);

/** The widest gap that a side of either convex polygon leaves between them. */
function gapBetween(a, b) {
  let widest = -Infinity;
  for (const polygon of [a, b]) {
    polygon.forEach(([x, y], index) => {
      const [toX, toY] = polygon[(index + 1) % polygon.length];
      const length = Math.hypot(toX - x, toY - y);
      const [one, other] = [a, b].map((corners) =>
        corners.map(([px, py]) => (px * (toY - y) - py * (toX - x)) / length),
      );
      widest = Math.max(widest, Math.min(...one) - Math.max(...other), Math.min(...other) - Math.max(...one));
    });
  }
  return widest;
}

/**
 * Runs a race until all but the parked cars have covered its laps. Gives each car's time, its touches of other cars,
 * and its touches of the map's obstacles. Touches within half a second of the last count as one.
 */
export function judge(setup, seconds, onTick?) {
  const sim = new Simulation(setup);
  const { track, cars } = sim.race;
  const solids = (setup.map?.obstacles ?? []).map(({ polygon }) => polygon);
  const records = cars.map((car) => ({
    place: { ...car.place },
    covered: car.place.distance > track.length / 3 ? car.place.distance - track.length : car.place.distance,
    time: Infinity,
    contacts: 0,
    hits: 0,
    contactsAt: -1,
    hitsAt: -1,
  }));
  const racing = records.filter((_, index) => sim.race.driving.driverOf(cars[index]) !== 'parked');
  const touch = (record, kind) => {
    if (sim.time - record[`${kind}At`] > 0.5) record[kind]++;
    record[`${kind}At`] = sim.time;
  };
  while (sim.time < seconds && racing.some(({ time }) => time === Infinity)) {
    sim.step();
    cars.forEach((car, index) => {
      const record = records[index];
      const { length, width } = car.spec;
      const before = record.place.distance;
      record.covered += track.ahead(before, track.follow(record.place, car.x, car.y).distance);
      const beyond = record.covered - setup.race.laps * track.length;
      if (beyond >= 0 && record.time === Infinity)
        record.time = sim.time - beyond / Math.hypot(car.vx, car.vy);
      for (let at = 0; at < index; at++) {
        const other = cars[at];
        if (Math.abs(other.x - car.x) + Math.abs(other.y - car.y) > 1.6 * length) continue;
        if (!track.sameLevel(record.place, records[at].place)) continue;
        if (gapBetween(cornersOf(car), cornersOf(other)) > width / 200) continue;
        touch(record, 'contacts');
        touch(records[at], 'contacts');
      }
      if (track.gates[record.place.cell].overhead) return;
      for (const solid of solids) {
        if (Math.abs(solid[0][0] - car.x) + Math.abs(solid[0][1] - car.y) > 5 * length) continue;
        if (gapBetween(cornersOf(car), solid) < width / 50) touch(record, 'hits');
      }
    });
    onTick?.(sim, records);
  }
  return { sim, records: racing };
}

/** The last of twelve, with the others at a pace of 0.95. With no `skill`, each driver's is drawn from the seed. */
export function charge(track, pairing, seed, laps, skill?, onTick?) {
  const cars = [
    { ...pairing, skill, count: 11, pace: 0.95 },
    { ...pairing, skill },
  ];
  const { sim, records } = judge({ seed, track, cars, race: { laps } }, 400 * laps, onTick);
  return {
    sim,
    gained: records.filter(({ time }) => time > records[11].time).length,
    contacts: records.reduce((sum, { contacts }) => sum + contacts, 0) / 12 / laps,
  };
}

function chance(seed) {
  const random = createRandom(seed, 1);
  return (low = 0, high = 1) => low + (high - low) * nextFloat(random);
}

const mapOf = ({ bounds: { minX, minY, maxX, maxY } }, obstacles) => ({
  origin: [minX - 20, minY - 20],
  size: [maxX - minX + 40, maxY - minY + 40],
  obstacles,
});

const boxAt = ({ x, y }, heading, length, width) => ({
  polygon: cornersOf({ x, y, heading, spec: { length, width } }),
});

/** The offsets of the barriers, or null near a crossing, where what stands on one road would stand on both. */
function edgesAt(track, distance) {
  const { x, y, left, right } = track.gates[track.cellAt(distance)];
  const isCrossing = track
    .cellsNear(x, y, track.width / 2)
    .some(
      (cell) =>
        track.gates[cell].overhead ||
        (track.cellContains(cell, x, y) &&
          Math.abs(track.ahead(distance, track.gates[cell].distance)) > 3 * track.width),
    );
  return isCrossing ? null : [-Math.hypot(left.x - x, left.y - y), Math.hypot(right.x - x, right.y - y)];
}

/** One lap with four crates of 2 m, each on the way that the car takes round the clear track. */
export function crates(source, pairing, seed, onTick?) {
  const random = chance(seed);
  const track = buildTrack(source);
  const setup = { seed, track: source, cars: [{ ...pairing, skill: 1 }], race: { laps: 1 } };
  const wanted = [0, 1, 2, 3].map((quarter) => (track.length * (quarter + random(0.25, 0.85))) / 4);
  const obstacles = [];
  const [clear] = judge(
    setup,
    400,
    (
      {
        race: {
          cars: [car],
        },
      },
      [{ covered }],
    ) => {
      if (covered > wanted[obstacles.length] && edgesAt(track, covered))
        obstacles.push(boxAt(car, random(0, Math.PI), 2 * track.scale, 2 * track.scale));
    },
  ).records;
  const { sim, records } = judge({ ...setup, map: mapOf(track, obstacles) }, 2 * clear.time, onTick);
  return { sim, slowdown: records[0].time / clear.time, hits: records[0].hits + sim.race.cars[0].wallHits };
}

/** The second lap of a lone car at full skill, in seconds. */
export function loneLap(track, entry) {
  let first;
  const setup = { track, cars: [{ ...entry, skill: 1 }], race: { laps: 2 } };
  const { records } = judge(setup, 2000, (sim, [{ covered }]) => {
    const beyond = covered - sim.race.track.length;
    if (beyond >= 0) first ??= sim.time - beyond / sim.race.cars[0].speed;
  });
  return records[0].time - first;
}

/** Ninety cars on pretzel, which take the entries in turn. */
export function fullGrid(seed, entries, onTick?) {
  const cars = Array.from({ length: 90 }, (_, index) => entries[index % entries.length]);
  const sim = new Simulation({ seed, track: 'pretzel', cars, race: { laps: 1 } });
  const { track } = sim.race;
  // The grid reaches most of the way round, so each car is followed from its own place behind the line.
  const places = sim.race.cars.map(({ place }) => ({ ...place }));
  const toGo = places.map(({ distance }) => 2 * track.length - distance);
  while (sim.time < 400 && toGo.some((distance) => distance > 0)) {
    sim.step();
    sim.race.cars.forEach(({ x, y }, index) => {
      const before = places[index].distance;
      if (toGo[index] > 0) toGo[index] -= track.ahead(before, track.follow(places[index], x, y).distance);
    });
    onTick?.(sim);
  }
  return { sim, seconds: sim.time };
}

/**
 * A lap of one of the tracks, with up to six heaps of obstacles and parked cars, and cars that are spun on the way.
 * Each heap leaves a lane of at least one and a half cars' width, so every car has a way.
 */
export function randomRace(tracks, seed) {
  const random = chance(seed);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const source = pick([pick(tracks), { generate: 'tiles', seed }, { generate: 'circuit', seed }]);
  const track = buildTrack(source);
  const [length, width] = [4.529 * track.scale, 1.915 * track.scale];
  const field = random() < 0.3 ? PAIRINGS : [pick(PAIRINGS)];
  const cars = Array.from({ length: Math.floor(random(1, 9)) }, () => ({
    ...pick(field),
    turned: random() < 0.25 ? random(-Math.PI, Math.PI) : 0,
  }));
  const racers = cars.length;
  const obstacles = [];
  const heaps = Math.floor(random(1, 7));
  const room = (track.length - 20 * length) / heaps;
  for (let heap = 0; heap < heaps; heap++) {
    const distance = 4 * length + heap * room + random(0, Math.max(0, room - 8 * length));
    const edges = edgesAt(track, distance);
    if (!edges) continue;
    const half = random(0.75, 1.5) * width;
    // No car can keep to the very inside of a hairpin.
    const bend = [-1, 0, 1].map((step) => track.gates[track.cellAt(distance + step * length)].curvature);
    const [low, high] = [Math.min(...bend), Math.max(...bend)];
    const lane = random(
      Math.max(edges[0] + half, low < 0 ? 1 / low + 1.5 * length : -Infinity),
      Math.min(edges[1] - half, high > 0 ? 1 / high - 1.5 * length : Infinity),
    );
    const way = [-1, -0.5, 0, 0.5, 1]
      .map((step) => track.pointAt(distance + step * length, lane))
      .map((pose) => boxAt(pose, pose.heading, length, 2 * half).polygon);
    const placed = [...way];
    for (let tries = Math.floor(random(1, 7)); tries > 0; tries--) {
      const [along, offset] = [distance + random(-0.8, 0.8) * length, random(edges[0], edges[1])];
      const pose = track.pointAt(along, offset);
      const [isCar, turned] = [random() < 0.4, random(-Math.PI, Math.PI)];
      const size = isCar ? [length, width] : [random(0.2, 3) * width, random(0.2, 1.5) * width];
      const { polygon } = boxAt(pose, pose.heading + turned, ...size);
      const isOnRoad = polygon.every(
        ([x, y]) =>
          Math.abs(track.ahead(along, track.locate(x, y)?.distance ?? along + track.length / 2)) < 3 * length,
      );
      if (!isOnRoad || placed.some((other) => gapBetween(polygon, other) < 0.02 * width)) continue;
      placed.push(polygon);
      if (isCar) cars.push({ driver: 'parked', distance: along, offset, turned });
      else obstacles.push({ polygon });
    }
  }
  const spins = Array.from({ length: Math.floor(random(0, 4)) }, () => ({
    tick: Math.floor(random(120, 1500)),
    car: Math.floor(random(0, racers)),
    turned: random(-Math.PI, Math.PI),
  }));
  return {
    setup: { seed, track: source, map: mapOf(track, obstacles), cars, race: { laps: 1 } },
    spins,
    seconds: 120 + track.length / (2 * length),
  };
}

/** Runs such a race. A spun car is left at rest where it was, facing any way. */
export function runRandomRace({ setup, spins, seconds }, onTick?) {
  const { sim, records } = judge(setup, seconds, (running, all) => {
    for (const { tick, car, turned } of spins) {
      if (tick !== running.tick) continue;
      const { distance, offset } = running.race.cars[car].place;
      running.issue({ do: 'placeCar', car, distance, offset, turned });
    }
    onTick?.(running, all);
  });
  return { sim, records, unfinished: records.filter(({ time }) => time === Infinity).length };
}
