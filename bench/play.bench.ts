// Seeded games of random play, judged by geometry of their own. Simulated seconds, the same on every machine.
import { Simulation } from '../dist/index.js';
import { type Game, play } from '../tests/sim/army/play/play.ts';
import { countKept, faultLines, slowLines, summarise } from '../tests/sim/army/play/report.ts';
import { target } from './measure.ts';

/** Orders that are wholly superseded do not count. */
const ORDERS = 2000;
/** Ends the run if every game throws. */
const MAX_GAMES = 200;

if (!process.env.ECHELON_DATA) console.log('Forests stand in for real maps: set ECHELON_DATA to have those.');
const games: Game[] = [];
for (let kept = 0; kept < ORDERS && games.length < MAX_GAMES; kept += countKept(games.at(-1)!)) {
  const game = play(Simulation, games.length + 1);
  for (const line of [...faultLines(game), ...slowLines(game)]) console.log(`       ${line}`);
  games.push(game);
}

const { faults, median, slowShare, lines } = summarise(games);
for (const line of lines) console.log(`       ${line}`);
const ROWS = {
  'orders blocked that have a way': ['false blocked', 'not resumed'],
  'orders unfinished': ['unfinished'],
  'games with a unit not at rest': ['never at rest', 'velocity at rest'],
};
const named = Object.values(ROWS).flat();
const others = Object.keys(faults).filter((kind) => !named.includes(kind));
for (const [name, kinds] of Object.entries({ ...ROWS, 'other faults': others })) {
  const count = kinds.reduce((sum, kind) => sum + (faults[kind] ?? 0), 0);
  target(name, count, { atMost: 0 });
}
target('no gap limiting the flow: median time over walking time', median, { atMost: 1.25 });
target('of 150 of those, over twice the walk plus 10 s', 150 * slowShare, { atMost: 0.99 });
