import type { Kind } from '../../ai/navigation/path.ts';
import { InputError } from '../../world/input-error.ts';
import { blocksOf } from '../../world/terrain/blocks.ts';
import { type BarredGround, factorIn } from '../../world/terrain/surfaces.ts';
import { withNames } from './names.ts';
import { type MapData, MAX_OBSTACLES } from './schema.ts';

const SURFACE_CELLS = [...'SWsw'];
const SWAMP = 1;
const WATER = 2;

/** The grid as it was given, if its `W` cells are all the barred ground. */
export function barredCellsOf(map: MapData | undefined, barring: BarredGround | undefined): MapData['grid'] {
  return !map?.patches?.length && barring?.surfaces.join() === 'water' ? map?.grid : undefined;
}

/** False if to a kind `W` cells are just walls and `S` cells just ground, as the grid has them without any patches. */
export function needsCellSurfaces(map: MapData, kind: Kind): boolean {
  const [water = 0, swamp = 1, ground = 1] = ['water', 'swamp', 'ground'].map(
    (surface) => factorIn(kind.surfaces ?? {}, surface) ?? factorIn(map.surfaces ?? {}, surface),
  );
  return !!map.patches?.length || water !== 0 || swamp !== ground || ground === 0;
}

/** A map whose grid has its water and swamp as patches, under the map's own. Water keeps units out unless told not to. */
export function withCellSurfaces<Data extends MapData | undefined>(map: Data): Data {
  if (!map?.grid?.some((row) => SURFACE_CELLS.some((cell) => row.includes(cell)))) return map;
  const { grid, cellSize = 1, origin: [left, top] = [0, 0] } = map;
  const columns = grid[0].length;
  const kinds = new Uint8Array(columns * grid.length);
  grid.forEach((cells, row) => {
    for (const { 0: run, index } of cells.matchAll(/s+|w+/gi))
      kinds.fill(/^s/i.test(run) ? SWAMP : WATER, row * columns + index, row * columns + index + run.length);
  });
  const blocks = blocksOf(kinds, columns, MAX_OBSTACLES);
  const own = withNames('patch', map.patches ?? []);
  if (blocks.length + own.length > MAX_OBSTACLES)
    throw new InputError(`the grid's water and swamp make more patches than the limit of ${MAX_OBSTACLES}`);
  const cells = blocks.map(({ kind, from: [x, y], to }): NonNullable<MapData['patches']>[number] => ({
    surface: kind === SWAMP ? 'swamp' : 'water',
    rect: [left + x * cellSize, top + y * cellSize, (to[0] - x) * cellSize, (to[1] - y) * cellSize],
  }));
  return {
    ...map,
    grid: grid.map((row) => row.replace(/w/gi, '.')),
    patches: [...withNames('cells', cells, new Map(own.map((patch) => [patch.name, patch]))), ...own],
    surfaces: { water: factorIn(map.surfaces ?? {}, 'water') ?? 0, ...map.surfaces },
  };
}
