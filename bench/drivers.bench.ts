import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseTrack, type SetupInput } from '../src/index.ts';
import {
  charge,
  crates,
  fullGrid,
  loneLap,
  PAIRINGS,
  randomRace,
  runRandomRace,
} from '../tests/ai/racing/trials.ts';
import { mean, target } from './measure.ts';

type Source = NonNullable<SetupInput['track']>;

const data = process.env.ECHELON_DATA;
const RANDOM_RACES = Number(process.env.RANDOM_RACES ?? 1000);
/** The flying laps of 0.1.0's drivers at full skill, in seconds: `line` in a bicycle car, and `flags` in an arcade one. */
const EARLIER_LAPS = {
  meadow: [28.66, 26.27],
  quarry: [68.98, 59.76],
  pretzel: [25.57, 18.64],
  switchback: [51.8, 37.1],
  cloverleaf: [44.12, 34.31],
};

const tracksIn = (...folder: string[]): Source[] =>
  readdirSync(join(data!, ...folder))
    .filter((file) => /(?<!raceline)\.(csv|json)$/.test(file))
    .map((file) => parseTrack(readFileSync(join(data!, ...folder, file), 'utf8')));
const generated = (kind: 'tiles' | 'circuit'): Source[] =>
  [1, 2, 3].map((seed) => ({ generate: kind, seed }));

const KINDS: Record<string, Source[]> = {
  'shipped circuits': ['meadow', 'quarry', 'estuary'],
  'shipped tile tracks': ['pretzel', 'switchback', 'cloverleaf'],
  'generated circuits': generated('circuit'),
  'generated tile tracks': generated('tiles'),
  ...(data && {
    // Eight laps of a real circuit take a while, so every fifth stands for the rest.
    'public circuits': [
      ...tracksIn('circuits', 'tracks').filter((_, index) => index % 5 === 0),
      tracksIn('f1tenth')[0],
    ],
    'public tile tracks': tracksIn('tile-tracks'),
  }),
};
if (!data) console.log('Skipped the public tracks: set ECHELON_DATA to their folder.');
const tracks = Object.values(KINDS).flat();

PAIRINGS.forEach((pairing, index) => {
  const who = `${pairing.driver} in the ${pairing.model} car`;
  const charges = Object.entries(KINDS).flatMap(([kind, sources]) => {
    const races = sources.map((track, seed) => charge(track, pairing, seed + 1, 8, 1));
    target(`${who}, last of 12 on ${kind}: places gained`, mean(races.map(({ gained }) => gained)), {
      atLeast: 7,
    });
    return races.map(({ contacts }) => contacts);
  });
  target(`${who}: contacts a car a lap in those races, at worst`, Math.max(...charges), { atMost: 0.2 });

  const laps = tracks.flatMap((track) =>
    [1, 2, 3].map((seed) => crates(track, pairing, seed)).map(({ hits, slowdown }) => ({ hits, slowdown })),
  );
  target(
    `${who}, ${laps.length} laps with four crates: hits`,
    laps.reduce((sum, { hits }) => sum + hits, 0),
    { atMost: 0 },
  );
  target(
    `${who}: time with crates over the clear time, at worst`,
    Math.max(...laps.map(({ slowdown }) => slowdown)),
    { atMost: 1.15 },
  );

  const errors = tracks.map((track) =>
    Math.abs((0.7 * loneLap(track, { ...pairing, pace: 0.7 })) / loneLap(track, pairing) - 1),
  );
  target(
    `${who}: % between a lap at a pace of 0.7 and the full lap over 0.7, at worst`,
    100 * Math.max(...errors),
    { atMost: 4 },
  );
  const ratios = Object.entries(EARLIER_LAPS).map(
    ([track, earlier]) => loneLap(track, pairing) / earlier[index],
  );
  target(`${who}: a lone lap over that of 0.1.0, at worst`, Math.max(...ratios), { atMost: 1.005 });
});

const grids = [1, 2, 3].map((seed) => fullGrid(seed, PAIRINGS).seconds);
target('90 cars of both kinds, one lap of pretzel: s until all are home, at worst', Math.max(...grids), {
  atMost: 150,
});
const everyKind = ['flags', 'line', 'lidar'].flatMap((driver) =>
  ['arcade', 'bicycle'].map((model) => ({ driver, model })),
);
target(
  'the same with every driver in every model',
  Math.max(...[1, 2].map((seed) => fullGrid(seed, everyKind).seconds)),
  { atMost: 150 },
);
const lidars = everyKind.filter(({ driver }) => driver === 'lidar');
target('the same with all on lidar', fullGrid(1, lidars).seconds, { atMost: 150 });

const stuck = Array.from({ length: RANDOM_RACES }, (_, index) => index + 1).filter(
  (seed) => runRandomRace(randomRace(tracks, seed)).unfinished > 0,
);
target(`of ${RANDOM_RACES} random races, those in which a car did not finish`, stuck.length, { atMost: 0 });
if (stuck.length > 0) console.log(`       seeds: ${stuck.join(', ')}`);
