// Things that a game does all at once, each of which could make one tick slow.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandInput, SetupInput } from '../src/index.ts';
import { createDice } from '../tests/sim/army/play/dice.ts';
import { polygonAround } from '../tests/sim/army/play/maps.ts';
import { field, type Workload } from './crowd-workloads.ts';
import { maze, queriesOn, rooms, scatter, wilds } from './generated-maps.ts';

type Point = [number, number];

/** Commands that are all given in one tick. `placeOf` says where the first of some units stands then. */
export interface Burst {
  commands(placeOf: (units: string | number) => Point): CommandInput[];
  /** How many ticks are watched. */
  ticks: number;
  /** Commands that come earlier, by as many ticks, and are not timed. */
  before?: Burst['commands'];
}

export interface Scene extends Workload {
  /** How many ticks after its orders each burst meets the workload. */
  lead?: number;
  bursts: Record<string, Burst>;
}

const ARMY = 10_000;
const SIDE = 512;

export const range = (count: number, first: number = 0): number[] =>
  Array.from({ length: count }, (_, at) => first + at);

const SHAPES = {
  line: { shape: 'line', width: 240 },
  'ranked line': { shape: 'line', style: 'ranked' },
  'loose wedge': { shape: 'wedge', loose: true },
  column: { shape: 'column' },
  circle: { shape: 'circle' },
  box: { shape: 'box' },
  arrow: { shape: 'arrow' },
  cluster: { shape: 'cluster' },
} as const;

/** The same units as sets of `size`, each with an order of its own. */
function inSquads({ setup }: Workload, size: number): Workload {
  const places = setup.units!.flatMap(({ at }) =>
    range(100).map((unit): Point => [
      at![0] + 1.5 * ((unit % 10) - 4.5),
      at![1] + 1.5 * (Math.floor(unit / 10) - 4.5),
    ]),
  );
  const units = range(places.length / size).map((at) => ({
    name: `s${at}`,
    positions: places.slice(at * size, (at + 1) * size),
  }));
  return {
    setup: { ...setup, units },
    orders: units.map(({ name, positions: [[x, y]] }) => ({ do: 'move', units: name, to: [x + 33, y] })),
  };
}

/** 10,000 march among pillars, in two teams, and are all given a new order in groups of `size`. */
export function orders(size: number): Scene {
  const blocks = field(ARMY);
  const { setup, orders: march } = size < 100 ? inSquads(blocks, size) : blocks;
  const groups = size === ARMY ? [range(ARMY)] : setup.units!.map(({ name }) => name!);
  const each = (
    order: (from: Point, at: number) => object,
    ticks: number = size === ARMY ? 48 : 18,
  ): Burst => ({
    commands: (placeOf) =>
      groups.map((units, at) => ({ units, ...order(placeOf(at * size), at) }) as CommandInput),
    ticks,
  });
  // One group goes to the middle of the field, where its shape is fitted at once, or marches to the far side.
  const goal = ([x, y]: Point): Point => (size === ARMY ? [170, 150] : [x + 35, y + 6]);
  const shapes = size === ARMY ? Object.entries(SHAPES) : [['wedge', { shape: 'wedge' }] as const];
  const enemyOf = (at: number): number => (at * size + 500) % ARMY;
  const units = setup.units!.map((set, at) => ({
    ...set,
    team: size < ARMY && (at * size) % 1000 >= 500 ? 1 : 0,
  }));
  const bursts = {
    ...Object.fromEntries(
      shapes.map(([name, formation]) => [name, each((from) => ({ do: 'move', to: goal(from), formation }))]),
    ),
    patrol: each(([, y]) => ({ do: 'patrol', points: [[330, y]] })),
    follow: each((_, at) => ({ do: 'follow', target: enemyOf(at) })),
    approach: each((_, at) => ({ do: 'approach', target: enemyOf(at) })),
    engage: each(([, y]) => ({ do: 'move', to: [330, y], engage: { sight: 10 } })),
    stop: each(() => ({ do: 'stop' }), 15),
  };
  return { setup: { ...setup, units }, orders: march, lead: size < 100 ? 150 : 30, bursts };
}

function buildingAt([x, y]: readonly number[]): Burst {
  return { commands: () => [{ do: 'addObstacle', rect: [x, y, 8, 8] }], ticks: 60 };
}

/** Squads of `size` on patrol between random places, while a building goes up. */
export function town(
  map: NonNullable<SetupInput['map']>,
  grid: string[],
  squads: number,
  size: number,
): Scene {
  const errands = errandsOn(grid, squads);
  return {
    setup: { map, units: errands.map(([at], squad) => ({ name: `squad${squad}`, count: size, at })) },
    orders: errands.map(([, to], squad) => ({ do: 'move', units: `squad${squad}`, to })),
    bursts: {
      'a building': buildingAt(errands[0][1]),
      'a building on a squad': {
        commands: (placeOf) => buildingAt(placeOf('squad1')).commands(placeOf),
        ticks: 60,
      },
    },
  };
}

export function errandsOn(grid: string[], count: number): [Point, Point][] {
  return queriesOn(grid, count).map(({ start, goal }) => [
    [start.x, start.y],
    [goal.x, goal.y],
  ]);
}

/** The rows of a public map, if they are at hand. */
export function publicGrid(name: string): string[] | undefined {
  if (!process.env.ECHELON_DATA) return undefined;
  const text = readFileSync(join(process.env.ECHELON_DATA, 'maps', `${name}.map`), 'utf8');
  return text.trim().split(/\r?\n/).slice(4);
}

/** Twenty squads of fifty, of four kinds, march about a map with two hundred patches while it is edited. */
export function country(): Scene {
  const { between, pick } = createDice(1, 1);
  const grid = wilds(SIDE);
  const errands = errandsOn(grid, 20);
  const patches = range(200).map(() => ({
    surface: pick(['mud', 'mud', 'road', 'water']),
    polygon: polygonAround(between(0, SIDE), between(0, SIDE), between(3, 12), 6, between(0, 3)),
  }));
  const kinds = [{}, { team: 1 }, { surfaces: { water: 0.6 } }, { flies: true }];
  const lay =
    (surface: string, squad: number): Burst['commands'] =>
    (placeOf) => [
      { do: 'addPatch', name: 'edit', surface, polygon: polygonAround(...placeOf(`squad${squad}`), 8, 6, 0) },
    ];
  const link: Burst['commands'] = (placeOf) => [
    { do: 'addLink', name: 'edit', from: placeOf('squad0'), to: errands[0][1], seconds: 1 },
  ];
  const takeUp: Burst['commands'] = () => [{ do: 'removePatch', name: 'edit' }];
  const ticks = 115;
  return {
    setup: {
      map: {
        grid,
        patches,
        surfaces: { mud: 0.3, road: 1.6, water: 0 },
        obstacles: [{ name: 'gate', rect: [250, 250, 2, 12], openTo: [0] }],
      },
      units: errands.map(([at], squad) => ({ name: `squad${squad}`, count: 50, at, ...kinds[squad % 4] })),
    },
    orders: errands.map((points, squad) => ({
      do: 'patrol',
      units: `squad${squad}`,
      points: points.toReversed(),
    })),
    bursts: {
      'mud is laid on a squad': { commands: lay('mud', 0), ticks },
      'mud is taken up': { before: lay('mud', 0), commands: takeUp, ticks },
      'water is laid on a squad': { commands: lay('water', 4), ticks },
      'water is drained': { before: lay('water', 8), commands: takeUp, ticks },
      'a gate changes hands': { commands: () => [{ do: 'setGate', name: 'gate', openTo: [1] }], ticks },
      'a link is added': { commands: link, ticks },
      'a link is removed': { before: link, commands: () => [{ do: 'removeLink', name: 'edit' }], ticks },
    },
  };
}

function onGrid(grid: string[], squads: number, size: number): Scene {
  return town({ grid }, grid, squads, size);
}

/** A host that stands among walls is told to form up where it is. */
function host(grid: string[], count: number): Scene {
  const [[at]] = errandsOn(grid, 1);
  const order = { do: 'move', units: 'host', to: at, formation: { shape: 'circle' } } as const;
  return {
    setup: { map: { grid }, units: [{ name: 'host', count, at }] },
    orders: [],
    bursts: { 'a circle fitted among walls': { commands: () => [order], ticks: 90 } },
  };
}

export const SCENES: Record<string, () => Scene | undefined> = {
  'one group of 10,000': () => orders(ARMY),
  '100 squads of 100': () => orders(100),
  '2,000 squads of 5': () => orders(5),
  '10,000 in open country': () => onGrid(wilds(SIDE), 100, 100),
  '1,000 in rooms': () => onGrid(rooms(SIDE), 50, 20),
  '1,000 in a maze': () => onGrid(maze(SIDE), 100, 10),
  '1,000 among scattered cells': () => onGrid(scatter(SIDE), 50, 20),
  '1,000 among 2,000 boxes': () => {
    const grid = wilds(SIDE);
    const obstacles = errandsOn(grid, 2100)
      .slice(100)
      .map(([[x, y]], at) => ({ rect: [x, y, 2 + (at % 7), 2 + (at % 5)] as const }));
    return town({ size: [SIDE, SIDE], obstacles }, grid, 50, 20);
  },
  '10,000 on BigGameHunters': () => {
    const grid = publicGrid('BigGameHunters');
    return grid && onGrid(grid, 100, 100);
  },
  'one group of 5,000 in rooms': () => host(rooms(SIDE), 5000),
  'one group of 10,000 in open country': () => host(wilds(SIDE), ARMY),
  '1,000 among surfaces': country,
};

/** 2,000 units, each sent by an order of its own to anywhere on the map that it can reach. */
function lone(map: NonNullable<SetupInput['map']>, errands: Point[][]): Workload {
  return {
    setup: { map, units: [{ positions: errands.map(([from]) => from) }] },
    orders: errands.map(([, to], units) => ({ do: 'move', units, to })),
  };
}

function loneOn(name: string): Workload | undefined {
  const grid = publicGrid(name);
  return grid && lone({ grid }, errandsOn(grid, 2000));
}

export const ERRANDS: Record<string, () => Workload | undefined> = {
  'the field': () => {
    const { map } = field(2000).setup;
    const { between } = createDice(1, 1);
    const anywhere = (): Point => [between(2, map!.size![0] - 2), between(2, map!.size![1] - 2)];
    return lone(
      map!,
      range(2000).map(() => [anywhere(), anywhere()]),
    );
  },
  gardenofwar: () => loneOn('gardenofwar'),
  BigGameHunters: () => loneOn('BigGameHunters'),
};
