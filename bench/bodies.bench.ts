// Workers and vehicles. Simulated seconds, the same on every machine, judged from positions and headings.
import { tripsOf } from '../tests/sim/army/mine.ts';
import { throughGap } from '../tests/sim/army/tracks.ts';
import { target } from './measure.ts';

const DOOR = [{ rect: [29, 0, 2, 22] }, { rect: [29, 23.5, 2, 16.5] }];
const SEEDS = [1, 2, 3];
const GAPS: Record<string, Parameters<typeof throughGap>[0]> = {
  '12 tanks, 10 m gap': {},
  '12 tanks, 6 m gap': { gap: 6 },
  '12 tanks, a gap that fits one': { gap: 3.6 },
  '12 tanks, 7 m gap, from one side': { gap: 7, y: 15 },
  '30 tanks, 10 m gap': { count: 30 },
  '12 tanks that turn in 8 m': { turnRadius: 8 },
  '30 riders, 3 m gap': { count: 30, gap: 3, radius: 0.5, turnRadius: 2, speed: 3.5 },
};

for (const by of ['move', 'patrol', 'approach']) {
  const options = { seconds: 180, obstacles: DOOR };
  const share = Math.min(...tripsOf(40, by, options)) / tripsOf(1, by, options)[0];
  target(`40 workers by ${by}: the slowest one's trips over a lone one's`, share, { atLeast: 0.85 });
}

for (const [name, options] of Object.entries(GAPS)) {
  const runs = SEEDS.map((seed) => {
    const { seconds, sideways, overTurn } = throughGap({ ...options, seed });
    return { ratio: seconds / throughGap({ ...options, seed, turnRadius: 0 }).seconds, sideways, overTurn };
  });
  const worst = (key: keyof (typeof runs)[number]): number => Math.max(...runs.map((run) => run[key]));
  target(`${name}: time over that of walkers, at worst`, worst('ratio'), { atMost: 2.3 });
  target(`${name}: share of the way that is sideways`, worst('sideways'), { atMost: 0.04 });
  target(`${name}: radians turned beyond the limit in a tick`, worst('overTurn'), { atMost: 1e-9 });
}
