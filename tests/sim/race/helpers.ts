import { Simulation } from '../../../src/index.ts';

/** Runs for some seconds, and returns the events. */
export function run(sim, seconds, eachTick = () => {}) {
  const events = [];
  for (let tick = Math.round(seconds / sim.dt); tick > 0; tick--) {
    sim.step();
    events.push(...sim.events);
    eachTick();
  }
  return events;
}

/** Changes that leave a car of either model coasting for ever. */
export const COASTING = {
  arcade: { friction: 1, alignment: 0 },
  bicycle: { dragArea: 0, rollingResistance: 0 },
};

export function coasting(model, entry) {
  return { model, manual: true, ...entry, spec: { ...COASTING[model], ...entry.spec } };
}

export function withCar(setup, car) {
  const sim = new Simulation({ ...setup, cars: [car] });
  return [sim, sim.race.cars[0]];
}

export function cornersOf({ x, y, heading, spec }) {
  return [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ].map(([ahead, right]) => ({
    x: x + (ahead * spec.length * Math.cos(heading) - right * spec.width * Math.sin(heading)) / 2,
    y: y + (ahead * spec.length * Math.sin(heading) + right * spec.width * Math.cos(heading)) / 2,
  }));
}
