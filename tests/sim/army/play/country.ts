// Games on ground that matters: a river with fords, mud, roads, a keep with gates, and links.
import type { Dice } from './dice.ts';
import type { Land } from './land.ts';
import { polygonAround } from './maps.ts';
import { cornersOf, distanceTo, type Point } from './walls.ts';

const SIDE = 120;
const SURFACES = { mud: 0.3, bog: 0.12, road: 1.6, water: 0, lava: 0 };
const KINDS = [
  {},
  {},
  {},
  { surfaces: { mud: 0.8, road: 1.2 } },
  { surfaces: { water: 0.6 } },
  { surfaces: { water: 1.2, ground: 0, mud: 0, bog: 0, road: 0 } },
  { flies: true },
];
const TEAM_LISTS = [[], [0], [1], [0, 2], [1, 2]];

const boxOf = (shape) =>
  [0, 1].map((axis) => {
    const values = cornersOf(shape).map((corner) => corner[axis]);
    return [Math.min(...values), Math.max(...values)];
  });

function overlaps(a, b): boolean {
  const [boxA, boxB] = [boxOf(a), boxOf(b)];
  return boxA.every(([low, high], axis) => low < boxB[axis][1] && high > boxB[axis][0]);
}

function patchAt({ between, below, pick, chance }: Dice, [x, y]: Point, surface: string) {
  if (surface !== 'road')
    return {
      surface,
      polygon: polygonAround(x, y, between(2, surface === 'mud' ? 14 : 7), 4 + below(4), between(0, 3)),
    };
  const [length, width] = [between(20, 60), pick([2, 3, 5, 8])];
  return {
    surface,
    rect: chance(0.5) ? [x - length / 2, y, length, width] : [x, y - length / 2, width, length],
  };
}

/** Both ends are on dry, open ground. */
function linkOn({ between, pick, chance }: Dice, solids) {
  const end = (): Point => {
    const spot = [between(4, SIDE - 4), between(4, SIDE - 4)];
    return solids.every((solid) => distanceTo(cornersOf(solid), spot[0], spot[1]) > 2) ? spot : end();
  };
  return { from: end(), to: end(), seconds: pick([0, 1, 1, 4, 10]), oneWay: chance(0.3) };
}

const isBarred = ({ surface }) => SURFACES[surface] === 0;

export function countryOf(dice: Dice) {
  const { between, below, pick, chance } = dice;
  const spot = (): Point => [between(0, SIDE), between(0, SIDE)];
  const [bank, breadth] = [between(50, 70), pick([6, 10, 16])];
  const river = { rect: [bank, 0, breadth, SIDE] };
  const [ford, fordWidth] = [between(30, 90), pick([0, 2, 4, 10])];
  const water = [
    { surface: 'water', rect: [bank, -1, breadth, ford + 1] },
    { surface: 'water', rect: [bank, ford + fordWidth, breadth, SIDE] },
  ];
  const shores = [
    { rect: [-1, -1, bank + 1, SIDE + 2] },
    { rect: [bank + breadth, -1, SIDE, SIDE + 2] },
    ...(fordWidth > 0 ? [{ rect: [bank, ford, breadth, fordWidth] }] : []),
  ];
  const [left, top, door] = [between(5, 15), between(5, 80), pick([2.2, 3, 6])];
  const keep = [
    { rect: [left, top, 30, 1] },
    { rect: [left, top + 29, 30, 1] },
    { rect: [left, top, 1, 30] },
    { rect: [left + 29, top, 1, 12] },
    { rect: [left + 29, top + 12 + door, 1, 18 - door] },
    { name: 'gate', rect: [left + 29, top + 11.5, 1, door + 1], openTo: pick(TEAM_LISTS) },
  ];
  const trees = Array.from({ length: pick([0, 10, 40]) }, () => ({
    polygon: polygonAround(
      between(0, SIDE),
      between(0, SIDE),
      between(0.7, 2.5),
      4 + below(4),
      between(0, 3),
    ),
  }));
  const dry = Array.from({ length: pick([6, 12, 24]) }, () =>
    patchAt(dice, spot(), pick(['mud', 'mud', 'bog', 'road', 'road'])),
  );
  const crossing =
    fordWidth > 0 && chance(0.6) ? [{ surface: 'mud', rect: [bank, ford, breadth, fordWidth] }] : [];
  const obstacles = [...keep, ...trees];
  const links = Array.from({ length: pick([0, 1, 2, 4]) }, (_, at) => ({
    name: `way${at}`,
    ...linkOn(dice, [...obstacles, river]),
  }));
  return {
    map: {
      size: [SIDE, SIDE],
      surfaces: SURFACES,
      obstacles,
      patches: [...dry, ...crossing, ...water],
      links,
    },
    shores,
  };
}

/** Gives the squads their kinds. One that is put on ground that bars it is moved off by the simulation. */
export function withKinds({ pick }: Dice, squads) {
  return squads.map((squad, at) => ({ ...squad, ...(at > 0 && pick(KINDS)) }));
}

/** Returns a function that gives a command which changes the land, often just ahead of a unit. */
export function createLandscaper(dice: Dice) {
  const { pick, chance, between } = dice;
  let made = 0;
  return (land: Land, ahead: Point) => {
    const { patches, links, obstacles } = land.map;
    const laid = patches.filter(({ name }) => name);
    if (chance(0.2)) return { do: 'setGate', name: 'gate', openTo: pick(TEAM_LISTS) };
    if (laid.length > 0 && chance(0.2)) return { do: 'removePatch', name: pick(laid).name };
    if (links.length > 0 && chance(0.25)) return { do: 'removeLink', name: pick(links).name };
    const name = `made${made++}`;
    const barred = patches.filter(isBarred);
    const isNearLink = (shape) =>
      links.some(({ from, to }) => [from, to].some(([x, y]) => distanceTo(cornersOf(shape), x, y) < 2));
    for (let tries = 0; tries < 5 && !chance(0.15); tries++) {
      const spot = tries === 0 ? ahead : [between(0, SIDE), between(0, SIDE)];
      const patch = patchAt(dice, spot, pick(['mud', 'bog', 'road', 'lava']));
      if (!barred.some((other) => overlaps(patch, other)) && !(isBarred(patch) && isNearLink(patch)))
        return { do: 'addPatch', name, ...patch };
    }
    return { do: 'addLink', name, ...linkOn(dice, [...obstacles, ...barred]) };
  };
}
