import { Simulation } from '../dist/index.js';
import { mean, target, timeEach } from './measure.ts';

/** Milliseconds for a tick of a table that is a fifth covered with balls. */
function tickCost(count: number, scatter: number, ticks: number): number {
  const side = 2 * Math.sqrt(count) + 4;
  const sim = new Simulation({
    map: { size: [side, side] },
    balls: [{ at: [side / 2, side / 2], count, spacing: 2, scatter }],
  });
  timeEach(ticks / 3, () => sim.step());
  return mean(timeEach(ticks, () => sim.step()));
}

const usual = tickCost(5000, 5, 300);
target('ms for a tick of 5,000 moving balls', usual, { atMost: 8 });
target('5,000 at rest over 5,000 moving', tickCost(5000, 0, 300) / usual, { atMost: 0.25 });
target('cost for each of 50,000 over that for each of 5,000', tickCost(50_000, 5, 60) / usual / 10, {
  atMost: 2,
});
console.log(`       MB in use at the end: ${Math.round(process.memoryUsage().rss / 1e6)}`);
