import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandInput, SetupInput } from '../src/index.ts';

export interface Workload {
  setup: SetupInput;
  orders: CommandInput[];
}

const FACING_EAST = [1, 0] as const;

/** Blocks of 100 on a 30 m grid, each marching 30 m east past a pillar that stands in its way. */
export function field(units: number): Workload {
  const blocks = units / 100;
  const across = Math.ceil(Math.sqrt(blocks));
  const cells = Array.from({ length: blocks }, (_, at) => ({
    name: `g${at}`,
    x: 12 + 30 * (at % across),
    y: 15 + 30 * Math.floor(at / across),
  }));
  return {
    setup: {
      map: {
        size: [30 * across + 40, 30 * across],
        obstacles: cells.map(({ x, y }) => ({ rect: [x + 11, y - 2, 4, 4] })),
      },
      units: cells.map(({ name, x, y }) => ({ name, count: 100, at: [x, y], columns: 10, spacing: 1.5 })),
    },
    orders: cells.map(({ name, x, y }) => ({
      do: 'move',
      units: name,
      to: [x + 30, y],
      formation: { shape: 'line', width: 13.5, facing: FACING_EAST },
    })),
  };
}

/** The field from the data folder, on which other engines were measured, or ours of the same plan if it is not at hand. */
export function referenceField(units: number): Workload {
  if (!process.env.ECHELON_DATA) return field(units);
  const file = join(process.env.ECHELON_DATA, '../scenarios', `field-${units}.json`);
  const { map, units: sets, commands } = JSON.parse(readFileSync(file, 'utf8'));
  return {
    setup: { map, units: sets },
    orders: commands.map(({ time: _time, ...order }: { time: number }) => order),
  };
}

/** The same field, with everyone under one order. */
export function oneGroup(units: number): Workload {
  const { setup, orders } = field(units);
  const side = 30 * Math.ceil(Math.sqrt(units / 100));
  const names = orders.map((_, at) => `g${at}`);
  const formation = { shape: 'line', width: side * 0.8, facing: FACING_EAST } as const;
  return { setup, orders: [{ do: 'move', units: names, to: [side / 2 + 40, side / 2], formation }] };
}

/** A repeatable stand-in for chance, from 0 to 1. */
const scatter = (at: number): number =>
  Math.sin(at * 12.9898) * 43758.5453 - Math.floor(Math.sin(at * 12.9898) * 43758.5453);

/** Groups of five, each crossing the field to somewhere of its own. */
export function squads(units: number): Workload {
  const { map } = field(units).setup;
  const side = 30 * Math.ceil(Math.sqrt(units / 100));
  const spot = (at: number): [number, number] => [
    5 + scatter(at) * (side - 10),
    5 + scatter(at + 0.5) * (side - 10),
  ];
  const names = Array.from({ length: units / 5 }, (_, at) => `s${at}`);
  return {
    setup: { map, units: names.map((name, at) => ({ name, count: 5, at: spot(at + 1) })) },
    orders: names.map((name, at) => ({
      do: 'move',
      units: name,
      to: spot(-at - 1),
      formation: { shape: 'wedge' },
    })),
  };
}

/** Groups of 50 with radii from 0.3 to 5 m, most of them small. */
export function mixedSizes(units: number): Workload {
  const kinds = [
    [0.3, 25],
    [0.5, 15],
    [1, 6],
    [2, 3],
    [5, 1],
  ];
  const across = Math.ceil(Math.sqrt(units / 50));
  const groups = Array.from({ length: units / 50 }, (_, at) => ({
    name: `m${at}`,
    x: 40 + 60 * (at % across),
    y: 40 + 60 * Math.floor(at / across),
  }));
  return {
    setup: {
      map: { size: [60 * across + 100, 60 * across + 20] },
      units: groups.flatMap(({ name, x, y }) =>
        kinds.map(([radius, count], at) => ({
          name,
          radius,
          count,
          speed: 3 + at / 2,
          at: [x + 8 * at - 20, y] as const,
        })),
      ),
    },
    orders: groups.map(({ name, x, y }) => ({
      do: 'move',
      units: name,
      to: [x + 60, y],
      formation: { shape: 'line', width: 30 },
    })),
  };
}

/** Groups of 100 in a maze with 15 m passages, each sent to a cell of its own. */
export function maze(units: number): Workload {
  const cells = Math.ceil(Math.sqrt(units / 25));
  const pitch = 16;
  const obstacles = Array.from({ length: cells * cells }, (_, at) => {
    const [column, row] = [at % cells, Math.floor(at / cells)];
    const opensNorth = column === 0 || (row > 0 && scatter(at + 1) < 0.5);
    return {
      rect: [column * pitch, row * pitch, opensNorth ? 1 : pitch + 1, opensNorth ? pitch + 1 : 1] as const,
    };
  });
  const centre = (cell: number): [number, number] => [
    (cell % cells) * pitch + 8.5,
    Math.floor(cell / cells) * pitch + 8.5,
  ];
  const names = Array.from({ length: units / 100 }, (_, at) => `g${at}`);
  return {
    setup: {
      map: { size: [cells * pitch + 1, cells * pitch + 1], obstacles },
      units: names.map((name, at) => ({ name, count: 100, at: centre(4 * at), spacing: 1.3 })),
    },
    orders: names.map((name, at) => ({
      do: 'move',
      units: name,
      to: centre((4 * at + 2 + 3 * cells) % (cells * cells)),
    })),
  };
}
