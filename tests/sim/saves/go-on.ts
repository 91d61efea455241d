// Loads the saves on standard input, and prints what the next ticks of each do.
import { readFileSync } from 'node:fs';
import { Simulation } from '../../../src/index.ts';
import { future } from './games.ts';

const { saves, ticks } = JSON.parse(readFileSync(0, 'utf8'));
console.log(JSON.stringify(saves.map((save) => future(Simulation.load(save), ticks))));
