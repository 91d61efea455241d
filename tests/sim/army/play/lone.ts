// Lone units on random country, each timed against the quickest way that a fine grid has.
import { countryOf } from './country.ts';
import { createDice } from './dice.ts';
import { Land } from './land.ts';
import { quickestFrom } from './quickest.ts';
import { apart } from './walls.ts';

/** Seconds. Getting going and coming to rest take about half of one, which would swamp a shorter walk. */
const SHORTEST = 10;

export function loneWalks(Simulation, seed: number, count: number) {
  const dice = createDice(seed, 6);
  const { map, shores } = countryOf(createDice(seed, 1));
  const land = new Land(map, shores);
  const { radius, speed, ...kind } = {
    team: 0,
    radius: dice.pick([0.3, 0.5, 0.5, 0.8]),
    speed: dice.pick([2.5, 3.5, 5]),
    surfaces: dice.pick([{}, {}, { water: 0.6 }]),
  };
  const walls = land.wallsFor(kind);
  const spot = () => {
    const point = [dice.below(walls.width), dice.below(walls.height)];
    return walls.clearance[walls.nodeAt(...point)] > 1.5 ? point : spot();
  };
  const from = spot();
  const quickestTo = quickestFrom(land, kind, radius, speed, from);
  const goals = Array.from({ length: 10 * count }, spot).filter(
    (to) => quickestTo(to) > SHORTEST && quickestTo(to) < Infinity,
  );
  return goals.slice(0, count).map((to) => {
    const setup = { map, units: [{ ...kind, radius, speed, positions: [from] }] };
    const sim = new Simulation(setup);
    sim.issue({ do: 'move', units: 0, to });
    const quickest = quickestTo(to);
    while (!sim.events.some(({ type }) => type === 'arrived') && sim.time < 3 * quickest) sim.step();
    const isThere = apart([sim.army.units.x[0], sim.army.units.y[0]], to) < radius;
    return { seed, setup, to, quickest, ratio: isThere ? sim.time / quickest : Infinity };
  });
}
