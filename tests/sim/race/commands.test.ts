import { expect, test } from 'vitest';
import { BALL_CONSTANTS, CAR_CONSTANTS, InputError, Simulation } from '../../../src/index.ts';
import { createRandom, nextFloat } from '../../../src/math/random.ts';
import { faultOf } from './storm.ts';

/** Any command for cars and balls, with constants at the very ends of their ranges. */
function randomCommand(chance, sim) {
  const pick = (list) => list[Math.floor(chance() * list.length)];
  const point = () => [200 * chance(), 200 * chance()];
  const extreme = (constants) => {
    const [name, { min, max, default: usual }] = pick(Object.entries(constants));
    return { [name]: pick([min, max, usual, Math.min(max, 2 * usual)]) };
  };
  const model = pick(['arcade', 'bicycle']);
  const car = pick(sim.race.cars)?.id ?? 0;
  const place = sim.race.track ? { distance: 600 * chance(), offset: 10 * chance() - 5 } : { at: point() };
  const pose = { ...place, turned: 6 * chance(), speed: 60 * chance() };
  const drive = {
    do: 'drive',
    car,
    throttle: chance(),
    steer: 2 * chance() - 1,
    reverse: chance() < 0.2,
    assist: chance() < 0.5,
  };
  return pick([
    drive,
    drive,
    { do: 'addCars', model, count: 2, manual: true, ...pose },
    { do: 'placeCar', car, ...pose },
    { do: 'removeCar', car },
    { do: 'tuneCar', model, spec: extreme(CAR_CONSTANTS[model]) },
    { do: 'tuneCar', model: 'bicycle', spec: { tractionControl: false, antiLock: false } },
    { do: 'setRace', walls: pick(['stop', 'bounce']) },
    {
      do: 'addBalls',
      at: point(),
      count: 4,
      radius: 3 * chance() + 0.1,
      mass: pick([0.01, 1, 5000]),
      scatter: 50,
    },
    { do: 'tuneBalls', physics: extreme(BALL_CONSTANTS) },
    { do: 'mouseBall', to: point(), radius: 8 * chance() + 0.5 },
    ...(sim.race.track
      ? []
      : [{ do: 'addObstacle', rect: [...point(), 30 * chance() + 0.1, 30 * chance() + 0.1] }]),
  ]);
}

test('a storm of commands leaves every body finite and out of the walls, and replays from a snapshot', () => {
  for (let seed = 0; seed < 14; seed++) {
    const random = createRandom(seed);
    const setup = {
      map: { size: [210, 200] },
      units: [{ at: [40, 90], count: 20 }],
      ...(seed % 2 && { track: 'pretzel' }),
    };
    const sim = new Simulation(setup);
    const taken = [];
    let saved;
    sim.commandListeners.add((stamped) => saved && taken.push(stamped));
    while (sim.tick < 600) {
      if (sim.tick === 300) saved = sim.snapshot();
      try {
        if (sim.tick % 4 === 0) sim.issue(randomCommand(() => nextFloat(random), sim));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
      sim.step();
      const faults = [
        ...sim.race.cars.flatMap((car) => (faultOf(sim, car) ? `${car.name} ${faultOf(sim, car)}` : [])),
        ...sim.balls.balls.filter(({ x, y }) => !sim.ground.terrain.isOpen(x, y)).map(({ name }) => name),
      ];
      if (faults.length > 0) expect.fail(`seed ${seed}, tick ${sim.tick}: ${faults}`);
    }
    const again = new Simulation(setup);
    again.restore(saved);
    again.schedule(taken);
    while (again.tick < sim.tick) again.step();
    expect([seed, again.hash()]).toEqual([seed, sim.hash()]);
  }
});
