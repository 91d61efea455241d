import { Actor, Scene, vec } from 'excalibur';
import { expect, test } from 'vitest';
import { FormationSystem, Unit } from '../../src/excalibur/index.ts';

test('actors can be tanks and workers, and be tuned and turned', () => {
  const scene = new Scene();
  const formations = new FormationSystem(scene);
  const [tank, worker] = [{ turnRadius: 64 }, { solid: false }].map((options) => {
    const actor = new Actor({ x: 300, y: 0 }).addComponent(new Unit({ radius: 16, speed: 100, ...options }));
    scene.add(actor);
    return actor;
  });
  const play = (seconds) => {
    for (let frame = 0; frame < 60 * seconds; frame++) formations.onUpdate(1000 / 60);
  };
  formations.move(tank, vec(150, 0));
  play(3);
  expect([tank.pos.x, tank.get(Unit).heading, worker.pos.x].map(Math.round)).toEqual([150, 0, 300]);

  formations.issue({ do: 'face', units: tank, toward: vec(150, 500) });
  formations.issue({ do: 'tuneUnits', units: worker, speed: 20 });
  formations.move(worker, vec(900, 0));
  play(5);
  expect(tank.get(Unit).heading).toBeCloseTo(Math.PI / 2, 1);
  expect(worker.pos.x).toBeGreaterThan(390);
  expect(worker.pos.x).toBeLessThan(401);
});
