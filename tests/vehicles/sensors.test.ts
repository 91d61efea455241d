import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseTrack, Simulation } from '../../src/index.ts';
import { createRandom, nextBetween } from '../../src/math/random.ts';
import { rayToSegment } from '../../src/math/segment.ts';
import { dataPath, testWithData } from '../public-data.ts';

const read = (sim, car = 0) => sim.race.driving.readings(sim.race.cars[car]);

function sidesOf({ x, y, heading, spec: { length, width } }) {
  const corners = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ].map(([along, across]) => [
    x + (along * length * Math.cos(heading) - across * width * Math.sin(heading)) / 2,
    y + (along * length * Math.sin(heading) + across * width * Math.cos(heading)) / 2,
  ]);
  return corners.map(([ax, ay], index) => ({
    ax,
    ay,
    bx: corners[(index + 1) % 4][0],
    by: corners[(index + 1) % 4][1],
  }));
}

/** Tries every ray against every segment. */
function expectBruteForce(sim) {
  const { cars, track } = sim.race;
  const fixed = [
    ...(track?.gates.flatMap(({ leftEdge, rightEdge }) => [leftEdge, rightEdge]) ?? []),
    ...sim.ground.terrain.walls,
  ];
  let worst = 0;
  cars.forEach((car, index) => {
    const segments = [...fixed, ...cars.filter((other) => other !== car).flatMap(sidesOf)];
    for (const { x, y, angles, ranges, range, points } of read(sim, index).lidars) {
      angles.forEach((angle, ray) => {
        const [dx, dy] = [Math.cos(car.heading + angle), Math.sin(car.heading + angle)];
        const reach = segments.reduce(
          (least, segment) => Math.min(least, rayToSegment(segment, x, y, dx, dy)),
          range,
        );
        worst = Math.max(
          worst,
          Math.abs(ranges[ray] - reach),
          Math.hypot(points[2 * ray] - x - reach * dx, points[2 * ray + 1] - y - reach * dy),
        );
      });
    }
  });
  expect(worst).toBeLessThan(1e-6);
}

const sensors = {
  lidars: {
    front: {},
    left: { fov: 20 },
    round: { fov: 360, rays: 181 },
    sparse: { fov: 350, rays: 2 },
    one: { rays: 1, direction: 180, range: 9 },
  },
};

function scatteredOn(track, seed) {
  const random = createRandom(seed);
  const { length, scale } = new Simulation({ track }).race.track;
  const first = nextBetween(random, 0, length);
  const cars = [0, 1, 2, 4, 9].map((place) => ({
    distance: first + 9 * scale * place,
    offset: scale * nextBetween(random, -1.5, 1.5),
    turned: nextBetween(random, -3, 3),
    sensors,
  }));
  return new Simulation({ track, cars });
}

test('rays agree with brute force on circuits', () => {
  for (let seed = 0; seed < 12; seed++) expectBruteForce(scatteredOn('meadow', seed));
});

testWithData('rays agree with brute force where folded edges were repaired', () => {
  const track = parseTrack(readFileSync(dataPath('f1tenth', 'Shanghai_centerline.csv'), 'utf8'));
  for (let seed = 0; seed < 12; seed++) expectBruteForce(scatteredOn(track, seed));
});

test('rays agree with brute force among the walls of a map', () => {
  const map = {
    size: [80, 60],
    obstacles: [
      { rect: [30, 10, 5, 20] },
      {
        polygon: [
          [50, 40],
          [70, 45],
          [55, 55],
        ],
      },
    ],
  };
  expectBruteForce(
    new Simulation({
      map,
      cars: [
        [11, 12.3],
        [20.7, 41],
        [45, 33.3],
      ].map((at, heading) => ({ at, heading: heading + 0.1, sensors })),
    }),
  );
});

test('a car sees neither the barriers nor the cars of another level', () => {
  const { track } = new Simulation({ track: 'pretzel' }).race;
  const deck = track.sections.find(({ firstGate }) => track.gates[firstGate].overhead);
  const over = deck.distance + deck.length / 2;
  const { x, y } = track.pointAt(over);
  const under = track.locate(x, y).distance;
  const ahead = (others) =>
    read(
      new Simulation({
        track: 'pretzel',
        cars: [{ distance: under - 12, sensors: { lidars: { beam: { rays: 1 } } } }, ...others],
      }),
    ).lidars[0].ranges[0];
  expect(ahead([])).toBeGreaterThan(20);
  expect(ahead([{ distance: over }])).toBe(ahead([]));
  expect(ahead([{ distance: under }])).toBeCloseTo(12 - 4.529 / 2);
});

test('the usual LIDARs sit on the nose and the sides, and aim within a limit', () => {
  const sim = new Simulation({ cars: [{ at: [0, 0], heading: 0 }] });
  expect(read(sim).lidars.map(({ name, x, y, ranges }) => [name, x, y, ranges.length])).toEqual([
    ['front', 4.529 / 2, 0, 20],
    ['left', 0, -1.915 / 2, 20],
    ['right', 0, 1.915 / 2, 20],
  ]);
  sim.issue({ do: 'aimLidar', car: 0, aim: { front: 30 } });
  expect(read(sim).lidars[0].angles[0]).toBeCloseTo((-15 * Math.PI) / 180);
  expect(() => sim.issue({ do: 'aimLidar', car: 0, aim: { front: 31 } })).toThrow(/front/);
  expect(() => sim.issue({ do: 'aimLidar', car: 0, aim: { roof: 0 } })).toThrow(/no LIDAR called "roof"/);
  expect(
    () => new Simulation({ cars: [{ at: [0, 0], sensors: { lidars: { left: { fov: 121 } } } }] }),
  ).toThrow(/20 to 120/);
});

test('noise is unbiased, grows with its level, and repeats with the seed', () => {
  const scan = (noise, seed = 1) => {
    const lidars = { beam: { rays: 4000, fov: 0.001, mount: [1, 0] } };
    return read(
      new Simulation({
        seed,
        map: { size: [60, 40] },
        cars: [{ at: [10, 20], heading: 0, sensors: { noise, lidars } }],
      }),
    ).lidars[0].ranges;
  };
  const truth = 50 - 4.529 / 2;
  for (const [noise, spread] of [
    ['none', 0],
    ['some', 0.1155],
    ['race', 0.3464],
  ]) {
    const errors = scan(noise).map((range) => range - truth);
    expect(Math.abs(errors.reduce((sum, error) => sum + error) / 4000)).toBeLessThan(0.02);
    expect(Math.abs(Math.hypot(...errors) / Math.sqrt(4000) - spread)).toBeLessThan(0.015);
  }
  expect(scan('race')).toEqual(scan('race'));
  expect(scan('race', 2)).not.toEqual(scan('race'));
});

test('in a right turn the motion sensors tell one story', () => {
  const sim = new Simulation({ cars: [{ model: 'bicycle', at: [0, 0], speed: 20, manual: true }] });
  sim.issue({ do: 'drive', car: 0, throttle: 0.05, wheel: 40 });
  while (sim.time < 3) sim.step();
  const { speed, velocity, gLat, yawRate, slipAngle, wheelSpeeds } = read(sim);
  expect(gLat).toBeGreaterThan(3);
  expect(gLat).toBeCloseTo(speed * yawRate, 1);
  expect(slipAngle).toBeCloseTo(Math.atan2(velocity.y, velocity.x), 6);
  for (const wheel of wheelSpeeds) expect(wheel * 0.34).toBeCloseTo(speed, 0);
});
