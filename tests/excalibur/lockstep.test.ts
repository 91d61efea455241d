import { Actor, CollisionType, Scene, System, SystemType, vec } from 'excalibur';
import { expect, test } from 'vitest';
import { FormationSystem, stepScene, Unit } from '../../src/excalibur/index.ts';
import { Recorder, ScenarioRun, UnitComponent } from '../../src/index.ts';

const LAST_TICK = 360;

/** A game that does all that a game can, in answer to events and ticks and from what it reads on its actors. */
function game(options) {
  const scene = new Scene();
  const formations = new FormationSystem(scene, options);
  const enlist = (pos) => {
    const actor = new Actor({ pos }).addComponent(new Unit({ radius: 10, speed: 200 }));
    scene.add(actor);
    return actor;
  };
  const actors = [0, 1, 2, 3, 4].map((index) => enlist(vec(0, 30 * index)));
  const wall = new Actor({ x: 400, y: 400, width: 20, height: 60, collisionType: CollisionType.Fixed });
  const seen = [];
  formations.events.on('arrived', ({ actors: there, tick }) => {
    seen.push(`arrived ${tick} ${formations.sim.tick}`);
    formations.move(there, there[0].pos.add(vec(80, 0)));
  });
  formations.onTick((tick) => {
    if (tick === 7) actors[0].pos = actors[0].pos.add(vec(-40, 0));
    if (tick === 13) actors[1].kill();
    if (tick === 19) scene.world.remove(actors[2]);
    if (tick === 25) enlist(actors[3].pos.add(vec(0, 90)));
    if (tick === 31) scene.add(wall);
    if (tick === 37) wall.pos = vec(300, 400);
    if (tick === 43) actors[3].removeComponent(Unit, true);
    if (tick <= LAST_TICK) seen.push(`${tick} ${formations.sim.hash()} ${actors[4].pos.x}`);
    if (tick === LAST_TICK) formations.autoStep = false;
  });
  const recorder = new Recorder(formations.sim);
  formations.move(actors, vec(120, 60));
  return { scene, formations, actors, seen, recorder };
}

test('a game plays the same at any frame rate, by hand, and in a replay with no game', () => {
  const byHand = game({ autoStep: false });
  byHand.formations.step(LAST_TICK);
  const arrivals = byHand.seen.filter((line) => line.startsWith('arrived'));
  expect(arrivals.length).toBeGreaterThan(1);
  for (const line of arrivals) expect(line).toMatch(/^arrived (\d+) \1$/);

  for (const frames of [[1000 / 60], [1000 / 30], [1000 / 20], [1000 / 144], [3, 61, 17, 40]]) {
    const { scene, formations, seen } = game();
    for (let frame = 0; formations.sim.tick < LAST_TICK; frame++)
      stepScene(scene, frames[frame % frames.length]);
    expect(seen).toEqual(byHand.seen);
  }
  expect(new ScenarioRun(byHand.recorder.scenario()).finish().sim.hash()).toBe(byHand.formations.sim.hash());
});

test('with its clock stopped it ticks only by hand, and actors never go back', () => {
  const { scene, formations, actors } = game({ autoStep: false });
  stepScene(scene, 500);
  expect(formations.sim.tick).toBe(0);
  formations.step(40);
  const { x } = actors[4].pos;
  expect(x).toBeCloseTo(actors[4].get(UnitComponent).position.x, 9);
  formations.autoStep = true;
  stepScene(scene, 5);
  expect([formations.sim.tick, actors[4].pos.x]).toEqual([40, x]);
});

test.each([
  [{ timescale: 8 }, 8000 / 60, 8],
  [{ timescale: 8 }, 8000 / 20, 24],
  [{ timescale: 0.5 }, 500 / 60, 0.5],
  [{ timescale: 1 }, 190, 4],
  [{ timescale: 8, fixedUpdateTimestep: 100 }, 100, 6],
  [undefined, 8000 / 60, 8],
])('under the engine %o, a frame of %d ms runs %d ticks', (engine, elapsed, ticks) => {
  const { scene, formations } = game();
  scene.engine = engine;
  for (let frame = 0; frame < 10; frame++) formations.onUpdate(elapsed);
  expect(formations.sim.tick).toBe(10 * ticks);
});

test("the actors are the simulation's entities, and its systems run once a tick", () => {
  const { scene, formations, actors } = game();
  const { world } = formations.sim;
  expect(world.query([UnitComponent]).entities).toEqual(actors);
  expect(scene.entities).toEqual(actors);
  const times = [];
  world.add(
    new (class extends System {
      systemType = SystemType.Update;
      onUpdate = (elapsed) => times.push(elapsed);
    })(),
  );
  stepScene(scene, 50);
  expect(times).toEqual([1000 / 60, 1000 / 60, 1000 / 60]);
});

test('an actor that a pool brings back, or that goes to another scene, is a unit again', () => {
  const [here, there] = [game(), game()];
  const [pooled, , , , traveller] = here.actors;
  pooled.kill();
  here.formations.step();
  here.scene.add(pooled);
  there.scene.transfer(traveller);
  for (const { scene } of [there, here, there]) stepScene(scene);
  expect(here.formations.actorsOf([0, 4, 5])).toEqual([pooled]);
  expect(there.formations.actorsOf([5])).toEqual([traveller]);
  expect([pooled.isActive, traveller.isActive, traveller.get(Unit).id]).toEqual([true, true, 5]);
});
