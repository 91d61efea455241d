import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseMovingAiMap } from '../../../../src/formats/map.ts';
import type { Dice } from './dice.ts';

const SIDE = 120;
const WINDOW = 144;
const REAL_MAPS = ['AR0011SR', 'BigGameHunters', 'Aurora', 'gardenofwar', 'brc202d'];

/** Convex, as the judge's geometry needs. */
export function polygonAround(x: number, y: number, radius: number, corners: number, turn: number) {
  return Array.from({ length: corners }, (_, at) => {
    const angle = turn + (2 * Math.PI * at) / corners;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)].map((v) => Math.round(100 * v) / 100);
  });
}

function forest({ between, below, pick }: Dice) {
  const obstacles = Array.from({ length: pick([12, 30, 80, 200]) }, () => ({
    polygon: polygonAround(
      between(0, SIDE),
      between(0, SIDE),
      between(0.7, 2.8),
      4 + below(4),
      between(0, 3),
    ),
  }));
  return { size: [SIDE, SIDE], obstacles };
}

/** A random tree of passages, with one wall in four knocked out to make loops. */
function maze({ pick, chance }: Dice) {
  const pitch = pick([8, 12, 20]);
  const obstacles = [];
  for (let y = pitch; y < SIDE; y += pitch) {
    for (let x = pitch; x < SIDE; x += pitch) {
      const sides = [
        [x, y, pitch + 1, 1],
        [x, y, 1, pitch + 1],
      ];
      if (chance(0.75)) obstacles.push({ rect: pick(sides) });
    }
  }
  return { size: [SIDE, SIDE], obstacles };
}

/** Walls across the map with a door or two, some too narrow for large units, and a yard with none. */
function chokes({ between, pick }: Dice) {
  const obstacles = [];
  const doors = [];
  for (const x of pick([[60], [40, 80]])) {
    const thickness = pick([1, 2, 8]);
    let top = 0;
    for (const y of pick([[between(20, 90)], [between(10, 45), between(65, 100)]])) {
      const width = pick([1.5, 2.2, 3, 4, 6, 12]);
      obstacles.push({ rect: [x, top, thickness, y - top] });
      doors.push([x, y - 0.5, thickness, width + 1]);
      top = y + width;
    }
    obstacles.push({ rect: [x, top, thickness, SIDE - top] });
  }
  obstacles.push({ rect: [0, 18, 19, 1] }, { rect: [18, 0, 1, 19] });
  return { size: [SIDE, SIDE], obstacles, doors };
}

/** A window on a game's map that is at least two fifths open. */
function real({ below }: Dice, name: string) {
  const { grid } = parseMovingAiMap(readFileSync(join(process.env.ECHELON_DATA, `maps/${name}.map`), 'utf8'));
  for (;;) {
    const [left, top] = [below(grid[0].length - WINDOW), below(grid.length - WINDOW)];
    const rows = grid.slice(top, top + WINDOW).map((row) => row.slice(left, left + WINDOW));
    if (rows.join('').replaceAll(/[^.GS]/g, '').length >= 0.4 * WINDOW ** 2) return { grid: rows };
  }
}

/** Every fourth seed is on a real map, or in a forest without ECHELON_DATA. `doors` are rects that shut one. */
export function mapOf(seed: number, dice: Dice) {
  const isReal = seed % 4 === 0 && process.env.ECHELON_DATA;
  const name = isReal ? REAL_MAPS[(seed / 4) % REAL_MAPS.length] : undefined;
  const make = [forest, forest, maze, chokes][seed % 4];
  const { doors = [], ...map } = name ? real(dice, name) : make(dice);
  return { name: name ?? make.name, map, doors };
}
