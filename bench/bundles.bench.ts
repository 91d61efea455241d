// What the library adds to a game's Vite build: minified and gzipped, without Excalibur.
import { bundleOf } from '../tests/package/bundle.ts';
import { target } from './measure.ts';

const CASES = [
  ['seek', 'echelon-sandbox', 2],
  ['buildNavMesh', 'echelon-sandbox', 75],
  ['FormationSystem, Unit, FormationControls', 'echelon-sandbox/excalibur', 125],
  ['RaceSystem, Racer', 'echelon-sandbox/excalibur'],
  ['Simulation', 'echelon-sandbox'],
] as const;

for (const [names, entry, atMost] of CASES) {
  const { kilobytes } = await bundleOf(names, entry);
  if (atMost) target(`${names}, kB`, kilobytes, { atMost });
  else console.log(`       ${names}, kB: ${kilobytes.toFixed(1)}`);
}
