import { expect, test } from 'vitest';
import { catalogue, loadScenario } from '../../../src/cli/scenario-files.ts';
import { buildTrack, defineDriver, ScenarioRun, Simulation } from '../../../src/index.ts';
import '../../../src/vitest/index.ts';
import { charge, crates, fullGrid, judge, loneLap, PAIRINGS, randomRace, runRandomRace } from './trials.ts';

const OPEN_MAP = { origin: [-600, -600], size: [1200, 1200] };
/** Meadow's first straight runs along y = 40, from the start line at x = 228 to a right-hand bend at x = 360. */
const meadow = buildTrack('meadow');
const at = (distance, offset = 0) => {
  const { x, y } = meadow.pointAt(distance, offset);
  return [x, y];
};
function runFor(sim, seconds, onTick?) {
  for (const end = sim.time + seconds; sim.time < end; onTick?.()) sim.step();
  return sim;
}
const eachPairing = test.each(PAIRINGS);

eachPairing('$driver comes through the field from last on a tile track, cleanly', (pairing) => {
  const { gained, contacts } = charge('pretzel', pairing, 1, 8, 1);
  expect(gained).toBeGreaterThanOrEqual(7);
  expect(contacts).toBeLessThanOrEqual(0.2);
});

eachPairing('$driver goes round crates on its way, and loses little time', (pairing) => {
  for (const track of ['meadow', 'pretzel', { generate: 'tiles', seed: 5 }]) {
    const { hits, slowdown } = crates(track, pairing, 2);
    expect(hits).toBe(0);
    expect(slowdown).toBeLessThan(1.15);
  }
});

test('line takes the open side of a crate that stands where its way crosses the road', () => {
  expect(crates('meadow', PAIRINGS[0], 26).slowdown).toBeLessThan(1.1);
});

test('a full grid of both kinds of car gets round', () => {
  expect(fullGrid(1, PAIRINGS).seconds).toBeLessThan(150);
});

test.each([1, 2, 3, 4, 5, 6])('every car finishes random race %i', (seed) => {
  expect(runRandomRace(randomRace(['meadow', 'pretzel'], seed)).unfinished).toBe(0);
});

test.each([...PAIRINGS, { driver: 'lidar', model: 'bicycle' }])(
  'a lap of $driver takes its usual time over its pace',
  (entry) => {
    const usual = loneLap('pretzel', entry);
    for (const pace of [0.5, 0.7])
      expect(Math.abs((pace * loneLap('pretzel', { ...entry, pace })) / usual - 1)).toBeLessThan(0.04);
  },
);

test('setDriver changes the pace and keeps it, and refuses one out of range', () => {
  const sim = new Simulation({ track: 'meadow', cars: [{ skill: 1 }], race: { laps: 3 } });
  expect(() => sim.issue({ do: 'setDriver', car: 0, pace: 0.4 })).toThrow(/pace/);
  const { timing } = sim.race.cars[0];
  while (timing.laps.length < 2) sim.step();
  sim.issue({ do: 'setDriver', car: 0, pace: 0.8 });
  sim.issue({ do: 'setDriver', car: 0, aggression: 1 });
  while (!sim.race.finished) sim.step();
  expect(timing.laps[1] / timing.laps[2]).toBeCloseTo(0.8, 1);
});

test.each(['pillar', 'sideways-car', 'shut-road', 'stalled-car', 'stalled-past-the-line', 'recovery'])(
  'racing/%s passes on other seeds, which play differently',
  (name) => {
    const scenario = loadScenario(catalogue().get(`racing/${name}`));
    const runs = [2, 3].map((seed) => new ScenarioRun(scenario, { seed }).finish());
    for (const run of runs) expect(run).toPassScenario();
    const [one, other] = runs.map(({ sim }) => sim.race.cars.map(({ x }) => x));
    expect(one).not.toEqual(other);
  },
);

eachPairing('$driver steers round units, balls and a patch of ice', (pairing) => {
  const setup = { track: 'meadow', map: OPEN_MAP, cars: [{ ...pairing, skill: 1 }], race: { laps: 1 } };
  const way = [];
  judge(
    { ...setup, map: undefined },
    60,
    (
      {
        race: {
          cars: [{ x, y }],
        },
      },
      [{ covered }],
    ) => {
      if (covered > [80, 430, 960][way.length]) way.push([x, y]);
    },
  );
  const sim = new Simulation({
    ...setup,
    units: [{ count: 4, at: way[0], columns: 2, spacing: 1.2 }],
    balls: [{ at: way[1], radius: 1 }],
    map: {
      ...OPEN_MAP,
      patches: [
        {
          surface: pairing.model === 'arcade' ? 'dirt' : 'ice',
          rect: [way[2][0] - 25, way[2][1] - 1.5, 50, 3],
        },
      ],
    },
  });
  sim.issue({ do: 'hold', units: 'units' });
  const stood = () => [...sim.army.units.x.slice(0, 4), sim.balls.balls[0].x];
  const before = stood();
  const surfaces = new Set();
  runFor(sim, 36, () => surfaces.add(sim.race.cars[0].surface));
  expect(sim.race.finished).toBe(true);
  expect(stood()).toEqual(before);
  expect([...surfaces]).toEqual(['asphalt']);
});

eachPairing('$driver stops short of units that shut the road, and goes on when they march off', (pairing) => {
  const [x, y] = at(110);
  const sim = new Simulation({
    track: 'meadow',
    map: OPEN_MAP,
    units: [{ name: 'wall', count: 12, at: [x, y], columns: 1, spacing: 1.2 }],
    cars: [pairing],
  });
  sim.issue({ do: 'hold', units: 'wall' });
  const [car] = sim.race.cars;
  const events = [];
  runFor(sim, 10, () => events.push(...sim.events));
  const waitingAt = car.x;
  runFor(sim, 5);
  expect(car.x).toBe(waitingAt);
  expect(x - car.x).toBeGreaterThan(4);
  expect(x - car.x).toBeLessThan(15);
  sim.issue({ do: 'move', units: 'wall', to: [x, y - 30] });
  runFor(sim, 12, () => events.push(...sim.events));
  expect(car.place.distance).toBeGreaterThan(150);
  expect(events.filter(({ type }) => type.endsWith('Hit'))).toEqual([]);
});

eachPairing(
  'a field of $driver queues at a shut road, at rest and untouched, and races on when it opens',
  (pairing) => {
    const { x, y } = meadow.pointAt(300);
    const sim = new Simulation({
      seed: 3,
      track: 'meadow',
      map: { ...OPEN_MAP, obstacles: [{ name: 'gate', rect: [x - 15, y + 10, 30, 1] }] },
      cars: [{ ...pairing, count: 8 }],
    });
    const { cars } = sim.race;
    const places = () => cars.map(({ x, y }) => [x, y]);
    runFor(sim, 22, () => expect(Math.min(...cars.map(({ speed }) => speed))).toBeGreaterThan(-0.01));
    const waiting = places();
    runFor(sim, 10);
    places().forEach(([x, y], index) =>
      expect(Math.hypot(x - waiting[index][0], y - waiting[index][1])).toBeLessThan(0.01),
    );
    expect(cars.map((car) => sim.race.driving.intentOf(car).doing)).toEqual(cars.map(() => 'waiting'));
    sim.issue({ do: 'removeObstacle', name: 'gate' });
    runFor(sim, 12);
    for (const { place, carHits, wallHits } of cars) {
      expect(place.distance).toBeGreaterThan(350);
      expect(carHits + wallHits).toBe(0);
    }
  },
);

test('ice that is laid during a race is driven as if it had always been there, and a save agrees', () => {
  const ice = { surface: 'ice', rect: [330, 0, 100, 120] };
  const start = (patches) =>
    new Simulation({ track: 'meadow', map: { ...OPEN_MAP, patches }, cars: [PAIRINGS[0]] });
  const [early, late] = [start([ice]), runFor(start([]), 0.1)];
  late.issue({ do: 'addPatch', ...ice });
  const loaded = Simulation.load(JSON.parse(JSON.stringify(late.save())));
  for (const sim of [early, late, loaded]) while (sim.time < 15) sim.step();
  expect(late.race.cars[0].x).toBe(loaded.race.cars[0].x);
  expect(late.race.cars[0].place.distance).toBeCloseTo(early.race.cars[0].place.distance, 0);
  expect(late.race.cars[0].wallHits).toBe(0);
});

test('flags keeps a drifting nose off the inside of a narrow hairpin', () => {
  const centre = [0, 1].flatMap((half) => {
    const straight = Array.from({ length: 30 }, (_, step) => [5 * step - 75, -15]);
    const bend = Array.from({ length: 10 }, (_, step) => (step * Math.PI) / 10).map((angle) => [
      75 + 15 * Math.sin(angle),
      -15 * Math.cos(angle),
    ]);
    return [...straight, ...bend].map((point) => point.map((value) => (half ? -value : value)));
  });
  const sim = runFor(new Simulation({ track: { centre, width: 8 }, cars: [{ skill: 1 }] }), 25);
  expect(sim.race.cars[0].timing.laps.length).toBeGreaterThan(0);
  expect(sim.race.cars[0].wallHits).toBe(0);
});

test('a car that has driven into a dead end backs out of it', () => {
  // prettier-ignore
  const polygon = [[280, 37.5], [300, 37.5], [300, 42.5], [280, 42.5], [280, 42], [299, 42], [299, 38], [280, 38]];
  const setup = {
    track: 'meadow',
    map: { ...OPEN_MAP, obstacles: [{ polygon }] },
    cars: [{ at: [290, 40] }],
  };
  const [car] = runFor(new Simulation(setup), 30).race.cars;
  expect(car.place.distance).toBeGreaterThan(150);
  expect(car.wallHits).toBe(0);
});

eachPairing('$driver gets out of a pocket 45 m deep, with 3 m of road on each side of it', (pairing) => {
  // prettier-ignore
  const polygon = [[285, 36], [330, 36], [330, 44], [285, 44], [285, 43.5], [329, 43.5], [329, 36.5], [285, 36.5]];
  const map = { ...OPEN_MAP, obstacles: [{ polygon }] };
  const [car] = runFor(new Simulation({ track: 'meadow', map, cars: [{ ...pairing, at: [322, 40] }] }), 50)
    .race.cars;
  expect(car.place.distance).toBeGreaterThan(150);
  expect(car.wallHits).toBe(0);
});

test('a car that faces backwards, flush against a barrier, gets racing again', () => {
  const cars = [{ model: 'bicycle', distance: 50, offset: 6.04, turned: Math.PI }];
  const [car] = runFor(new Simulation({ track: 'meadow', cars }), 20).race.cars;
  expect(car.place.distance).toBeGreaterThan(150);
});

eachPairing('$driver treats a car the same whoever drives it', (pairing) => {
  const setup = { track: 'meadow', cars: [{ ...pairing, pace: 0.7 }, pairing] };
  const [cpu, human] = [new Simulation(setup), new Simulation(setup)];
  runFor(cpu, 20, () => {
    human.issue({ do: 'drive', car: 0, ...cpu.race.cars[0].controls });
    human.step();
  });
  expect(cpu.race.cars[1].timing.position).toBe(1);
  expect(human.race.cars[1].x).toBe(cpu.race.cars[1].x);
});

test('with a faster car behind, a bold driver moves once to cover the inside of a bend', () => {
  const leader = { model: 'bicycle', skill: 1, pace: 0.93, aggression: 1, distance: 640, speed: 25 };
  const attacker = { model: 'bicycle', skill: 1, aggression: 0, distance: 600, speed: 25 };
  const [alone, attacked] = [[leader], [leader, attacker]].map((cars) => {
    const sim = new Simulation({ track: 'meadow', cars });
    const { place } = sim.race.cars[0];
    const offsets = [];
    runFor(sim, 16, () => place.distance < 60 && offsets.push(place.offset));
    return offsets;
  });
  expect(attacked.at(-1)).toBeGreaterThan(alone.at(-1) + 2);
  expect(attacked.at(-1)).toBeGreaterThan(Math.max(...attacked) - 0.2);
});

eachPairing('$driver lets a lapping car by, and after the flag keeps to the left', (pairing) => {
  const cars = [
    { ...pairing, skill: 1 },
    { ...pairing, skill: 1, pace: 0.6, aggression: 1 },
  ];
  const offsets = [];
  const { sim, records } = judge(
    { track: 'meadow', cars, race: { laps: 4 } },
    400,
    ({ race, time }, [winner]) => {
      if (time > winner.time + 5) offsets.push(race.cars[0].place.offset);
    },
  );
  expect(Math.max(...sim.race.cars[0].timing.laps.slice(1))).toBeLessThan(loneLap('meadow', pairing) + 1);
  expect(records[0].contacts).toBe(0);
  // The road reaches 7 m to each side.
  expect(offsets.reduce((a, b) => a + b) / offsets.length).toBeLessThan(-3);
});

test('if a flag is moved, the way of flags moves with it', () => {
  const nearest = (shift) => {
    const sim = new Simulation({ track: 'pretzel', cars: [{ driver: 'flags', skill: 1 }] });
    const flag = sim.race.track.flags.find(({ turn, distance }) => turn === 0 && distance > 60);
    const [acrossX, acrossY] = [-Math.sin(flag.heading), Math.cos(flag.heading)];
    Object.assign(flag, { x: flag.x + shift * acrossX, y: flag.y + shift * acrossY });
    const [car] = sim.race.cars;
    while (car.timing.progress < flag.distance) sim.step();
    return car.place.offset;
  };
  expect(nearest(3) - nearest(0)).toBeGreaterThan(1.5);
  expect(nearest(-3) - nearest(0)).toBeLessThan(-1.5);
});

test.each(['flags', 'line', 'lidar'])('%s goes where it says that it aims', (driver) => {
  const sim = new Simulation({ track: 'quarry', cars: [{ driver, model: 'bicycle' }] });
  const [car] = sim.race.cars;
  const trail = [];
  const aims = [];
  runFor(sim, 30, () => {
    trail.push([car.x, car.y]);
    if (sim.tick % 30 === 0 && sim.time < 28) aims.push(sim.race.driving.intentOf(car).aim);
  });
  const misses = aims.map(({ x, y }) => Math.min(...trail.map(([toX, toY]) => Math.hypot(toX - x, toY - y))));
  expect(Math.max(...misses)).toBeLessThan(driver === 'lidar' ? 2.5 : 1);
});

test("a user's driver sees cars, units, balls, obstacles and patches in one form", () => {
  let seen;
  const watcher = defineDriver({ drive: (view) => ((seen = view.look(100)), {}) });
  const square = (distance, offset) => [...at(distance, offset).map((middle) => middle - 1), 2, 2];
  const setup = {
    track: 'meadow',
    map: {
      ...OPEN_MAP,
      obstacles: [{ rect: square(50, 3) }, { rect: square(55, 30) }],
      patches: [{ surface: 'ice', rect: [...at(60, -4), 12, 2] }],
    },
    units: [{ positions: [at(30, -2)] }],
    balls: [{ at: at(40, 1), radius: 1, velocity: [0, 2] }],
    cars: [
      { distance: 10, driver: 'watcher' },
      { distance: 20, offset: 2, speed: 5, manual: true },
      { distance: 300, driver: 'parked' },
    ],
  };
  new Simulation(setup, { drivers: { watcher } }).step();
  const extent = (kind) => {
    const things = seen.filter((thing) => thing.kind === kind);
    const [least, most] = [Math.min, Math.max].map(
      (pick) => (key) => Math.round(pick(...things.map((thing) => thing[key]))) + 0,
    );
    return [least('from'), most('to'), least('left'), most('right'), most('speed'), most('drift')];
  };
  expect(extent('car')).toEqual([8, 12, 1, 3, 5, 0]);
  expect(extent('ball')).toEqual([29, 31, 0, 2, 0, 2]);
  expect(extent('obstacle')).toEqual([39, 41, 2, 4, 0, 0]);
  expect(extent('patch').slice(2)).toEqual([-4, -2, 0, 0]);
  expect(seen.find(({ kind }) => kind === 'unit').from).toBeCloseTo(19.5, 1);
});

test.each(['arcade', 'bicycle'])('lidar steers the %s car round units and balls', (model) => {
  const sim = new Simulation({
    track: 'meadow',
    map: OPEN_MAP,
    cars: [{ driver: 'lidar', model, distance: 5 }],
    units: [{ count: 4, at: at(60), columns: 2, spacing: 1.2 }],
    balls: [-4, 0].map((offset) => ({ at: at(110, offset), radius: 1.5 })),
  });
  sim.issue({ do: 'hold', units: 'units' });
  const stood = () => [...sim.army.units.x.slice(0, 4), ...sim.balls.balls.map(({ x }) => x)];
  const before = stood();
  runFor(sim, 12, () => expect(stood()).toEqual(before));
  expect(sim.race.cars[0].place.distance).toBeGreaterThan(130);
});

test('a ray reads the distance to a ball, with no track too', () => {
  const sensors = { lidars: { ring: { fov: 360, rays: 3 } } };
  const sim = new Simulation({ cars: [{ at: [0, 0], sensors }], balls: [{ at: [20, 0.6], radius: 1 }] });
  const [{ ranges, range }] = sim.race.driving.readings(sim.race.cars[0]).lidars;
  expect([...ranges]).toEqual([range, expect.closeTo(19.2), range]);
});
