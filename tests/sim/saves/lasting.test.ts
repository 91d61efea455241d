import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Simulation, UnitComponent } from '../../../src/index.ts';
import { bodiesOf } from '../../../src/scenario/bodies.ts';
import { hashData } from '../../../src/world/hash-data.ts';
import { future, race, run, skirmish, throughJson } from './games.ts';

const reopen = (sim, extensions) => Simulation.load(throughJson(sim.save({ exact: false })), extensions);
const outline = (sim) =>
  bodiesOf(sim).map(({ kind, id, name, x, y, radius, heading }) => [
    kind,
    id,
    name,
    x,
    y,
    radius,
    heading.toFixed(6),
  ]);
const until = (sim, type, seconds) => {
  const events = [];
  for (let tick = 0; tick < 60 * seconds; tick++)
    events.push(...run(sim, 1).events.filter((event) => event.type === type));
  return events;
};

test('the lasting part keeps every body, the ground, the weights and what is scheduled', () => {
  const sim = run(skirmish(3), 142);
  const loaded = reopen(sim);
  expect(outline(loaded)).toEqual(outline(sim));
  const rest = (each) => [
    each.tick,
    each.nextId,
    each.army.weights,
    each.balls.mouse.targetX,
    each.race.cars[0].manual,
    each.ground.terrain.obstacles,
  ];
  expect(rest(loaded)).toEqual(rest(sim));
  expect(rest(run(loaded, 120))).toEqual(rest(run(sim, 120)));
});

test('units carry on with their orders and queues, and the names of the dead still answer', () => {
  const shapes = { pair: ({ count }) => Array.from({ length: count }, (_, index) => [2 * index, 0]) };
  const sim = new Simulation(
    {
      map: { size: [60, 40] },
      units: ['blue', 'guard', 'scout', 'dead'].map((name, team) => ({
        name,
        team,
        count: 2,
        at: [5, 5 + 10 * team],
      })),
    },
    { shapes },
  );
  for (const command of [
    { do: 'kill', units: 'dead' },
    { do: 'hold', units: 'guard' },
    {
      do: 'patrol',
      units: 'scout',
      points: [
        [5, 35],
        [15, 35],
      ],
    },
    { do: 'move', units: 'blue', to: [25, 5], formation: { shape: 'line', width: 4, facing: [1, 0] } },
    { do: 'move', units: 'blue', to: [40, 10], formation: { shape: 'custom', name: 'pair' }, queue: true },
  ])
    sim.issue(command);
  const loaded = reopen(run(sim, 90), { shapes });
  expect(() => reopen(sim)).toThrow('no shape is named "pair"');
  loaded.issue({ do: 'stop', units: 'dead' });
  const units = [0, 2, 4].map((id) => loaded.entityOf(id).get(UnitComponent));
  expect(units.map(({ order, team }) => [order.do, team])).toEqual([
    ['move', 0],
    ['hold', 1],
    ['patrol', 2],
  ]);
  expect(until(loaded, 'arrived', 20).filter((event) => event.units.includes(0))).toHaveLength(2);
  expect(Math.hypot(units[0].position.x - 40, units[0].position.y - 10)).toBeLessThan(2.5);
});

test.each([undefined, 'line', 'circle', 'wedge'])(
  'a group that had arrived in shape %s stays, is not reported again, and takes its next order',
  (shape) => {
    const sim = new Simulation({ units: [{ name: 'blue', count: 12, at: [0, 0] }] });
    sim.issue({ do: 'move', units: 'blue', to: [10, 4], formation: shape && { shape } });
    expect(until(sim, 'arrived', 12)).toHaveLength(1);
    const loaded = reopen(sim);
    expect(until(loaded, 'arrived', 6)).toEqual([]);
    for (const [index, { x, y }] of bodiesOf(loaded).entries())
      expect(Math.hypot(x - bodiesOf(sim)[index].x, y - bodiesOf(sim)[index].y)).toBeLessThan(0.5);
    loaded.issue({ do: 'move', units: 'blue', to: [20, 4], queue: true });
    expect(until(loaded, 'arrived', 12).map(({ units }) => units.length)).toEqual([12]);
  },
);

test('a group that waits at a shut gate goes on waiting, and keeps its queue', () => {
  const sim = new Simulation({ map: { size: [30, 10] }, units: [{ name: 'blue', count: 4, at: [5, 5] }] });
  sim.issue({ do: 'move', units: 'blue', to: [22, 5] });
  sim.issue({ do: 'move', units: 'blue', to: [5, 5], queue: true });
  run(sim, 30).issue({ do: 'addObstacle', name: 'gate', rect: [15, 0, 1, 10] });
  expect(until(sim, 'blocked', 8)).toHaveLength(1);
  const loaded = reopen(sim);
  const heard = (ticks) => Array.from({ length: ticks }, () => run(loaded, 1).events.map(({ type }) => type));
  expect(heard(200).flat()).toEqual([]);
  loaded.issue({ do: 'removeObstacle', name: 'gate' });
  expect(heard(1200).flat()).toEqual(['resumed', 'arrived', 'arrived']);
});

test.each([NaN, Infinity, undefined])(
  'a command for tick %d is refused, since no save could hold it',
  (tick) => {
    const command = { do: 'spawn', at: [0, 0] };
    expect(() => new Simulation().schedule([{ tick, command }])).toThrow('tick: ');
  },
);

test('a race keeps its laps, drivers and tuning, and is finished in much the same times', () => {
  const sim = race();
  sim.issue({ do: 'removeCar', car: 'blind' });
  while (sim.race.standings.at(-1).timing.laps.length === 0) run(sim, 60);
  const loaded = reopen(sim);
  const cars = (each) =>
    each.race.cars.map((car) => [
      car.name,
      car.spec,
      car.timing.laps,
      car.timing.position,
      car.result,
      each.race.driving.driverOf(car),
    ]);
  expect(cars(loaded)).toEqual(cars(sim));
  for (const each of [sim, loaded])
    for (let second = 0; second < 200 && !each.race.finished; second++) run(each, 60);
  for (const [index, { result, timing }] of loaded.race.cars.entries()) {
    expect(timing.laps).toHaveLength(2);
    expect(result.time / sim.race.cars[index].result.time).toBeCloseTo(1, 1);
  }
});

test('a game that was opened from its lasting part can be saved exactly', () => {
  const sim = run(reopen(run(skirmish(4), 80)), 3);
  expect(future(Simulation.load(sim.save()), 60)).toEqual(future(sim, 60));
});

test('a unit that an obstacle was put on just before the save gets out from under it', () => {
  const sim = run(new Simulation({ map: { size: [20, 20] }, units: [{ at: [10, 10] }] }), 1);
  sim.issue({ do: 'addObstacle', rect: [8, 8, 3, 4] });
  const [{ x, y }] = bodiesOf(run(reopen(sim), 1));
  expect(sim.ground.terrain.isOpen(x, y)).toBe(true);
});

test("another release's whole save opens as its lasting part alone does", () => {
  const sim = run(skirmish(5), 60);
  const { format, checksum: _checksum, ...content } = { ...sim.save(), engine: '0.1.9' };
  const loaded = Simulation.load({ format, ...content, checksum: hashData(content) });
  expect(loaded.hash()).not.toBe(sim.hash());
  expect(future(loaded, 30)).toEqual(future(reopen(sim), 30));
});

// Users hold saves like this one, so it is never made again. It pins the lasting part and the checksum. Its exact part
// was cut to a stub, which no release but the one that it names would read.
test('a save of format 1 opens, and its game is played to the end', () => {
  const sim = Simulation.load(JSON.parse(readFileSync('tests/sim/saves/format-1.json', 'utf8')));
  const {
    army,
    race: { cars },
    balls,
    ground,
  } = sim;
  expect([sim.tick, army.count, army.weights.separation, balls.balls.length]).toEqual([2400, 9, 1.5, 3]);
  expect(cars.map(({ name, spec, timing }) => [name, spec.model, timing.laps.length])).toEqual([
    ['red', 'arcade', 1],
    ['green', 'bicycle', 1],
  ]);
  expect(ground.terrain.obstacles.map(({ name }) => name)).toEqual(['gate']);
  const orders = bodiesOf(sim).flatMap(({ id }) => sim.entityOf(id).get(UnitComponent)?.order.do ?? []);
  expect(orders).toEqual([...Array(5).fill('move'), 'hold', 'hold', 'patrol', 'follow']);

  run(sim, 60 * 60);
  expect(ground.terrain.obstacles).toEqual([]);
  for (const { x, y } of bodiesOf(sim).filter(({ set }) => set === 'blue'))
    expect(Math.hypot(x - 460, y - 420)).toBeLessThan(4);
  expect(sim.race.finished).toBe(true);
});
