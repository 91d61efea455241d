// What the units did, read from their positions and not from their reports.
import type { Simulation, Vec2 } from '../dist/index.js';
import { mean } from './measure.ts';

/** Seconds without a step that count as rest. */
const QUIET = 2;

export const apart = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y);

export function placesOf({ army }: Simulation, name: string): Vec2[] {
  return army.rowsOf(name).map((row) => ({ x: army.units.x[row], y: army.units.y[row] }));
}

export function centreOf(sim: Simulation, name: string): Vec2 {
  const places = placesOf(sim, name);
  return { x: mean(places.map(({ x }) => x)), y: mean(places.map(({ y }) => y)) };
}

/** Runs until the set has stopped with its centre near the goal. The time of its last step, or Infinity. */
export function timeToRest(sim: Simulation, name: string, goal: Vec2, eachTick?: () => void): number {
  let [before, movedAt] = [placesOf(sim, name), sim.time];
  while (sim.time < 300) {
    eachTick?.();
    sim.step();
    const now = placesOf(sim, name);
    if (now.some((place, at) => apart(place, before[at]) > 0)) movedAt = sim.time;
    if (sim.time > movedAt + QUIET && apart(centreOf(sim, name), goal) < 4) return movedAt;
    before = now;
  }
  return Infinity;
}
