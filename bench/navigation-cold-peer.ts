// What `echelon path MAP --queries FILE --repeat 3 --json` times, for Recast and Detour. Run in a fresh process.
import { readFileSync } from 'node:fs';
import { parseMovingAiMap } from '../src/formats/map.ts';
import { parseQueryFile } from '../src/formats/query.ts';
import { median, timeEach } from './measure.ts';
import { buildDetour, sceneOf } from './navigation-peers.ts';

const [mapText, queryText] = process.argv.slice(2).map((file) => readFileSync(file, 'utf8'));
const scene = sceneOf(parseMovingAiMap(mapText).grid);
const { queries } = parseQueryFile(queryText);
let detour;
const [buildMs] = timeEach(1, () => (detour = buildDetour(scene)));
const queryMs = median(timeEach(3, () => queries.map(({ start, goal }) => detour(start, goal))));
console.log(JSON.stringify({ buildMs, queryMs }));
