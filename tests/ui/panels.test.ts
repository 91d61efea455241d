import { expect, test } from 'vitest';
import { ScenarioRun, Simulation } from '../../src/index.ts';
import { paintLidar } from '../../src/ui/paint/race-overlays.ts';
import { CarHistory } from '../../src/ui/panels/car-history.ts';
import { knobsOf, spanFor } from '../../src/ui/panels/knobs.ts';
import { classification, gapOf, towerRows } from '../../src/ui/panels/standings.ts';
import { benchOf, goTo } from './bench-of.ts';

function advance(sim, seconds) {
  for (let tick = 0; tick < seconds / sim.dt; tick++) sim.step();
}

test('results stay as they were at the flag, whatever the cars do afterwards', () => {
  const cars = [{ count: 3 }, { name: 'stalled', manual: true }];
  const sim = new Simulation({ track: 'meadow', cars, race: { laps: 2 } });
  const { race } = sim;
  const read = () => [classification(race).map(({ cells }) => cells), gapOf(race.car('stalled'), race)];
  while (race.cars.filter(({ result }) => result).length < 3) sim.step();
  const atTheFlag = read();
  expect([atTheFlag[0].length, atTheFlag[1]]).toEqual([3, '+2 laps']);
  const second = race.standings[1];
  const hits = second.wallHits;
  sim.issue({ do: 'setDriver', car: race.standings[0].id, driver: 'lidar' });
  sim.issue({ do: 'placeCar', car: second.id, turned: Math.PI });
  sim.issue({ do: 'drive', car: second.id, throttle: 1, assist: true });
  advance(sim, 40);
  expect([second.timing.wrongWay, second.wallHits > hits]).toEqual([true, true]);
  expect(read()).toEqual(atTheFlag);
});

test('results have a row for each of 60 cars, and the tower always has one for the chosen car', () => {
  const cars = Array.from({ length: 60 }, (_, index) => ({
    name: `car ${index}`,
    timing: { bestLap: 20 },
    result: { time: 20 + index, driver: 'line', wallHits: 0, carHits: 1 },
  }));
  expect(classification({ standings: cars }).at(-1).cells).toEqual([
    '60',
    'car 59',
    'line',
    '+59.00',
    '20.000',
    '1',
  ]);
  expect(towerRows({ standings: cars }, cars[40], 24)).toEqual([...cars.slice(0, 23), cars[40]]);
});

test("LIDAR shows the chosen car's rays, however many cars have sensors", () => {
  const bench = benchOf({ track: 'meadow', cars: [{ count: 16, driver: 'lidar' }], view: { follow: 15 } });
  const origins = [];
  paintLidar({ line: (from) => origins.push(from), disc() {} }, bench, 1);
  const nearest = (point) =>
    bench.sim.race.cars.toSorted(
      (a, b) => Math.hypot(a.x - point.x, a.y - point.y) - Math.hypot(b.x - point.x, b.y - point.y),
    )[0];
  expect(origins.some((origin) => nearest(origin).id === 15)).toBe(true);
});

test('a knob shows what each car has, and sets all of them or one', () => {
  const sim = new Simulation({
    track: 'meadow',
    cars: [{ spec: { speedCap: 30 } }, { spec: { speedCap: 36 } }],
  });
  const knob = (only) => knobsOf(sim, only)[0].knobs.find(({ name }) => name === 'speedCap');
  expect(knob().values).toEqual([30, 36]);
  sim.issue(knob(sim.race.cars[1]).command(200));
  expect(knob().values).toEqual([30, 200]);
  sim.issue(knob().command(20));
  expect(knob().values).toEqual([20, 20]);
});

test('every slider covers its value, and both its ends are values that the simulation takes', () => {
  const setup = {
    map: { size: [400, 400] },
    units: [{ count: 1, at: [20, 20] }],
    cars: [{ at: [100, 100] }, { at: [200, 200], model: 'bicycle' }],
    balls: [{ at: [300, 300] }],
  };
  const sim = new Simulation(setup);
  const numbers = knobsOf(sim).flatMap(({ knobs }) => knobs.filter(({ limits }) => limits));
  expect(numbers.length).toBeGreaterThan(40);
  for (const { name, values, limits, command } of numbers) {
    const { min, max, step } = spanFor(values[0], limits);
    expect([min <= values[0], values[0] <= max, (max - min) / step > 100], name).toEqual([true, true, true]);
    for (const value of [min, max, values[0]]) sim.issue(command(value));
  }
});

test("a car's plots depend on the document and the tick, and not on the way there", () => {
  const race = { track: 'meadow', cars: [{ count: 2 }, { driver: 'line' }] };
  /** What the car did in the ten seconds up to a tick, on a run of its own. */
  const truth = (scenario, id, last) => {
    const run = new ScenarioRun(scenario);
    const rows = [];
    for (; run.sim.tick <= last; run.step()) {
      const { speed, controls } = run.sim.race.car(id);
      if (run.sim.tick % 3 === 0 && run.sim.tick >= last - 600)
        rows.push([run.sim.time, Math.abs(speed), controls.brake]);
    }
    return rows;
  };
  const bench = benchOf(race);
  const history = new CarHistory(bench);
  const check = () => {
    // The first look after a jump waits to see whether the timeline is still moving.
    history.samples();
    const shown = history.samples(Infinity).map(({ time, speed, brake }) => [time, speed, brake]);
    expect(shown).toEqual(truth(bench.session.scenario, bench.car.id, bench.sim.tick));
  };
  for (const act of [
    () => goTo(bench, 900),
    () => (bench.carId = 2),
    () => goTo(bench, 400),
    () => bench.issue({ do: 'drive', car: 2, brake: 1 }),
    () => goTo(bench, 700),
    () => (bench.undo(), goTo(bench, 700)),
  ]) {
    act();
    check();
  }
});
