// Units among surfaces, gates and links: how near to the quickest they are, and random play.
import { Simulation } from '../dist/index.js';
import { loneWalks } from '../tests/sim/army/play/lone.ts';
import { play } from '../tests/sim/army/play/play.ts';
import { faultLines, summarise } from '../tests/sim/army/play/report.ts';
import { mean, target } from './measure.ts';

const seeds = (count: number): number[] => Array.from({ length: count }, (_, at) => 101 + at);

const ratios = seeds(30).flatMap((seed) => loneWalks(Simulation, seed, 10).map(({ ratio }) => ratio));
target(`${ratios.length} lone units: time over the quickest, mean`, mean(ratios), { atMost: 1.06 });
target('the same, at worst', Math.max(...ratios), { atMost: 1.18 });

const games = seeds(20).map((seed) => play(Simulation, seed, { country: true, largest: 100 }));
const faults = games.flatMap(faultLines);
for (const line of [...faults, summarise(games).lines[0]]) console.log(`       ${line}`);
target('faults in random play', faults.length, { atMost: 0 });
