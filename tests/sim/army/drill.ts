import { Simulation } from '../../../src/index.ts';

/** A simulation with the means to run it and look at its units. */
export function drill(setup, commands = [], extensions = undefined) {
  const sim = new Simulation(setup, extensions);
  const events = [];
  for (const command of commands) sim.issue(command);
  const { units } = sim.army;
  const of = (selection) =>
    sim.army.rowsOf(selection).map((row) => ({
      x: units.x[row],
      y: units.y[row],
      heading: units.heading[row],
      speed: Math.hypot(units.vx[row], units.vy[row]),
    }));
  const run = (seconds, each = undefined) => {
    for (let tick = 0; tick < seconds * sim.setup.tickRate; tick++) {
      sim.step();
      events.push(...sim.events);
      if (each?.()) return true;
    }
    return false;
  };
  const hasArrived = (selection) => sim.army.arrivedShare(sim.army.rowsOf(selection)) === 1;
  return {
    sim,
    of,
    run,
    hasArrived,
    centre: (selection) => centre(of(selection)),
    heard: () => events.map((event) => event.type),
    /** Runs until the units have arrived, and says whether they did in time. */
    arrive: (selection, seconds = 60) => run(seconds, () => sim.tick % 6 === 0 && hasArrived(selection)),
  };
}

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const span = (values) => Math.max(...values) - Math.min(...values);
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const centre = (points) => ({ x: mean(points.map((p) => p.x)), y: mean(points.map((p) => p.y)) });

/** How many stand at each distinct value, in rising order. */
export function tally(values, within = 0.2) {
  const counts = [];
  values
    .toSorted((a, b) => a - b)
    .forEach((value, at, sorted) =>
      at > 0 && value - sorted[at - 1] < within ? counts[counts.length - 1]++ : counts.push(1),
    );
  return counts;
}
