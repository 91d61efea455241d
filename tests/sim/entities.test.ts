import { Component, Entity, System, SystemPriority, SystemType, vec } from 'excalibur';
import { expect, test } from 'vitest';
import {
  BallComponent,
  CarComponent,
  Recorder,
  ScenarioRun,
  Simulation,
  UnitComponent,
} from '../../src/index.ts';
import { ReplayCheck } from '../../src/scenario/replay.ts';
import { run, throughJson } from './saves/games.ts';

const create = () =>
  new Simulation({
    tickRate: 50,
    units: [{ name: 'blue', team: 2, count: 4, at: [0, 0] }],
    cars: [{ at: [0, 30], speed: 5, manual: true }],
    balls: [{ positions: [[0, -30]], velocity: [2, 0] }],
  });
const idsIn = (sim, Type = UnitComponent) =>
  sim.world.query([Type]).entities.map((each) => each.get(Type).id);
const systemOf = (onUpdate, systemType = SystemType.Update, priority = SystemPriority.Average) =>
  new (class extends System {
    static priority = priority;
    systemType = systemType;
    onUpdate = onUpdate;
  })();
class Health extends Component {}

test('components give what each body is doing now', () => {
  const sim = create();
  const unit = sim.entityOf(1).get(UnitComponent);
  expect([unit.team, unit.set, unit.order]).toEqual([2, 'blue', undefined]);
  sim.issue({ do: 'move', units: 'blue', to: [40, 0] });
  // More units replace the columns.
  sim.issue({ do: 'spawn', count: 100, at: [0, 100] });
  const before = run(sim, 100).entityOf(1).get(UnitComponent).position;
  sim.step();
  expect(unit.order).toMatchObject({ do: 'move', to: [40, 0] });
  expect(unit.position.x).toBeGreaterThan(4);
  expect(unit.velocity.equals(unit.position.sub(before).scale(50))).toBe(true);
  expect(sim.entityOf(4).get(CarComponent).position.x).toBeGreaterThan(3);
  expect(sim.entityOf(5).get(BallComponent).position.equals(vec(4.04, -30))).toBe(true);
});

test.each([
  ['killing an entity', (_, entity) => entity.kill()],
  ['removing an entity', (sim, entity) => sim.world.remove(entity)],
  ['removing an entity at once', (sim, entity) => sim.world.remove(entity, false)],
  ['removing its component', (_, entity) => entity.clearComponents()],
])('%s removes its body by a command', (_, remove) => {
  const [sim, commanded] = [create(), create()];
  const heard = [];
  sim.commandListeners.add(({ command }) => heard.push(command));
  for (const id of [2, 1, 4, 5]) remove(sim, sim.entityOf(id));
  expect(Simulation.load(sim.save()).world.entities).toHaveLength(2);
  sim.step();
  expect(heard).toEqual([
    { do: 'kill', units: [1, 2] },
    { do: 'removeCar', car: [4] },
    { do: 'removeBall', ball: [5] },
  ]);
  for (const command of heard) commanded.issue(command);
  expect(sim.hash()).toBe(run(commanded, 1).hash());
  expect([idsIn(sim), idsIn(sim, CarComponent), idsIn(sim, BallComponent)]).toEqual([[0, 3], [], []]);
});

test('a command kills the entity, whose listeners find the simulation whole and may give commands', () => {
  const sim = create();
  const entity = sim.entityOf(3);
  const unit = entity.get(UnitComponent);
  const spawnedAt = [];
  sim.world
    .query([UnitComponent])
    .entityAdded$.subscribe((each) => spawnedAt.push(each.get(UnitComponent).position));
  const { position } = unit;
  entity.on('kill', () => sim.issue({ do: 'spawn', at: [unit.position.x, unit.position.y] }));
  sim.issue({ do: 'kill', units: 3 });
  expect(spawnedAt).toEqual([position]);
  expect([entity.isActive, sim.world.entities.includes(entity), unit.position.x]).toEqual([
    false,
    false,
    NaN,
  ]);
  expect(idsIn(sim)).toEqual([0, 1, 2, 6]);
});

test("a user's update systems run once a tick with its time, and draw systems do not", () => {
  const sim = create();
  const calls = [];
  const note = (name) => (elapsed) => calls.push([name, sim.tick, elapsed]);
  sim.world.add(
    Object.assign(systemOf(note('after')), { onPostUpdate: (_, elapsed) => note('post')(elapsed) }),
  );
  sim.world.add(systemOf(note('before'), SystemType.Update, SystemPriority.Higher));
  sim.world.add(systemOf(note('draw'), SystemType.Draw));
  run(sim, 2);
  expect(calls).toEqual(
    [0, 1].flatMap((tick) => [
      ['before', tick, 20],
      ['after', tick + 1, 20],
      ['post', tick + 1, 20],
    ]),
  );
});

test("users' own entities and components are removed as in any Excalibur world", () => {
  const sim = create();
  const [mine, unit] = [new Entity([new Health()]), sim.entityOf(0).addComponent(new Health())];
  const wounded = sim.world.query([Health]);
  unit.removeComponent(Health);
  run(sim, 1).world.add(mine);
  expect(wounded.entities).toEqual([mine]);
  mine.kill();
  expect([run(sim, 1).army.count, wounded.entities]).toEqual([4, []]);
});

test("a user's entity that was made a body loses its components as any other does", () => {
  const [sim, mine] = [create(), new Entity([new Health()])];
  sim.issue({ do: 'spawn', at: [9, 9] }, [mine]);
  mine.clearComponents();
  expect([run(sim, 1).army.count, mine.has(Health), mine.isActive]).toEqual([4, false, true]);
});

test.each([SystemPriority.Higher, SystemPriority.Average])(
  'what a system of priority %i does is replayed without it',
  (priority) => {
    const sim = create();
    const units = sim.world.query([UnitComponent]);
    const fight = () => {
      if (sim.tick === 5) sim.issue({ do: 'move', units: 'blue', to: [9, 9] });
      if (sim.tick % 20 === 10) units.entities[0].kill();
    };
    sim.world.add(systemOf(fight, SystemType.Update, priority));
    const recorder = new Recorder(sim);
    expect(run(sim, 45).army.count).toBe(2);
    const replay = new ScenarioRun(throughJson(recorder.scenario()));
    const check = new ReplayCheck(replay);
    expect([replay.finish().sim.hash(), check.difference]).toEqual([sim.hash(), undefined]);
  },
);

test('a restore brings back the very entities of its snapshot, whichever timeline it is on', () => {
  const sim = create();
  const start = sim.snapshot();
  const veteran = sim.entityOf(0).addComponent(new Health());
  veteran.kill();
  sim.issue({ do: 'spawn', at: [9, 9] });
  const [recruit, first] = [sim.entityOf(6), sim.snapshot()];
  sim.restore(start);
  expect([sim.entityOf(0) === veteran, veteran.isActive, veteran.has(Health), recruit.isActive]).toEqual([
    true,
    true,
    true,
    false,
  ]);
  sim.issue({ do: 'addCars', at: [50, 50] });
  const car = sim.entityOf(6);
  sim.restore(first);
  expect([sim.entityOf(6) === recruit, car.isActive, veteran.isActive]).toEqual([true, false, false]);
  expect(recruit.get(UnitComponent).position).toEqual(vec(9, 9));
  expect([run(sim, 1).world.entities.length, sim.army.count]).toEqual([6, 4]);
});

test('a load lists the entities in the order that they had', () => {
  const sim = create();
  sim.issue({ do: 'kill', units: 0 });
  sim.issue({ do: 'spawn', at: [9, 9] });
  expect(idsIn(Simulation.load(sim.save()))).toEqual(idsIn(sim));
});
