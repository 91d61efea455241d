// Organic shapes against ranked ones. Simulated seconds, the same on every machine.
import { type Formation, Simulation, type Vec2 } from '../dist/index.js';
import { mean, target } from './measure.ts';
import { apart, placesOf, timeToRest } from './positions.ts';

/** Units further apart in depth than this are in different ranks. */
const RANK_GAP = 0.6;
// prettier-ignore
const CASES: [name: string, count: number, formation: Formation][] = [
  ['line of 20', 20, { shape: 'line', width: 40 }],
  ['line of 100 in four ranks', 100, { shape: 'line', width: 48, ranks: 4 }],
  ['circle of 24', 24, { shape: 'circle', radius: 7 }],
  ['circle of 60', 60, { shape: 'circle', radius: 16 }],
  ['circle of 100', 100, { shape: 'circle', radius: 25 }],
  ['curve of 30', 30, { shape: 'curve', points: [[-24, -4], [-8, 3], [8, -3], [24, 4]] }],
  ['Bézier of 30', 30, { shape: 'bezier', points: [[-24, -5], [0, 12], [24, -5]] }],
];

const evennessOf = (gaps: number[]): number =>
  1 - Math.sqrt(mean(gaps.map((gap) => (gap / mean(gaps) - 1) ** 2)));

/** The gaps between neighbours along each rank, for a shape that is centred on the origin and faces east. */
function gapsAlongRanks(places: Vec2[], { shape }: Formation): number[][] {
  const isRing = shape === 'circle';
  const depth = ({ x, y }: Vec2): number => (isRing ? Math.hypot(x, y) : shape === 'line' ? x : 0);
  const along = ({ x, y }: Vec2): number => (isRing ? Math.atan2(y, x) : y);
  const ranks: Vec2[][] = [];
  for (const place of places.toSorted((a, b) => depth(a) - depth(b))) {
    const last = ranks.at(-1);
    if (last && depth(place) - depth(last.at(-1)!) < RANK_GAP) last.push(place);
    else ranks.push([place]);
  }
  return ranks
    .filter((rank) => rank.length > 1)
    .map((rank) => {
      rank.sort((a, b) => along(a) - along(b));
      return rank.map((place, at) => apart(place, rank.at(at - 1)!)).slice(isRing ? 0 : 1);
    });
}

function form(
  count: number,
  formation: Formation,
  style: Formation['style'],
  from: number,
  separation?: number,
) {
  const sim = new Simulation({ units: [{ count, at: [-from, 0], jitter: 0.2 }] });
  if (separation !== undefined) sim.issue({ do: 'setSteering', weights: { separation } });
  sim.issue({ do: 'move', units: 'units', to: [0, 0], formation: { ...formation, style, facing: [1, 0] } });
  const seconds = timeToRest(sim, 'units', { x: 0, y: 0 });
  const places = placesOf(sim, 'units');
  const nearest = places.map((place) => Math.min(...places.map((other) => apart(place, other) || Infinity)));
  // Bunches are even within themselves, so distances to nearest neighbours are not enough.
  const ranks = gapsAlongRanks(places, formation);
  return { seconds, places, evenness: Math.min(...[nearest, ...ranks].map(evennessOf)) };
}

for (const [name, count, formation] of CASES) {
  const [near, far] = [0, 60].map((from) => ({
    organic: form(count, formation, 'organic', from),
    ranked: form(count, formation, 'ranked', from),
  }));
  const times = [near, far].map(
    ({ organic, ranked }) => `${organic.seconds.toFixed(1)} s to ${ranked.seconds.toFixed(1)}`,
  );
  console.log(`       ${name}, organic to ranked: ${times[0]} on the spot, ${times[1]} after 60 m`);
  const misses = [near, far].flatMap(({ organic, ranked }) =>
    ranked.places.map((slot) => Math.min(...organic.places.map((place) => apart(place, slot)))),
  );
  target(`${name}: furthest that a slot of the ranked shape is from a unit, m`, Math.max(...misses), {
    atMost: 1.5,
  });
  target(`${name}: evenness`, Math.min(near.organic.evenness, far.organic.evenness), { atLeast: 0.95 });
  target(`${name}: time to rest on the spot`, near.organic.seconds / near.ranked.seconds, { atMost: 2 });
  target(`${name}: time to rest after 60 m`, far.organic.seconds / far.ranked.seconds, { atMost: 1.15 });
  target(`${name}: evenness with no separation`, form(count, formation, 'organic', 0, 0).evenness, {
    atMost: 0.85,
  });
}
