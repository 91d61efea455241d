import { oneOf, quote } from '../sim/validate.ts';
import { foldedName, type Patch, type SurfaceTable, surfacesOf } from '../world/terrain/surfaces.ts';
import { USUAL_SURFACES } from './map-scene.ts';
import type { Scenario } from './schema.ts';

const MOST_WARNINGS = 10;

/**
 * Tells of factors for surfaces that lie nowhere in the whole scenario, which are often misspelt. They are no error,
 * since one kind of unit may serve on many maps. `first` holds the patches that the setup makes.
 */
export function unusedSurfaces({ map, units, commands }: Scenario, first: readonly Patch[]): string[] {
  const laid = new Set(surfacesOf(first));
  const tables: [place: string, table: SurfaceTable | undefined][] = units.map(({ surfaces }, index) => [
    `units[${index}]`,
    surfaces,
  ]);
  // The page writes all the usual surfaces into a map that it opens.
  const unusual = Object.entries(map?.surfaces ?? {}).filter(([name]) => !USUAL_SURFACES.has(name));
  tables.unshift(['map', Object.fromEntries(unusual)]);
  commands.forEach((command, index) => {
    if (command.do === 'addPatch') laid.add(command.surface);
    if (command.do === 'setMap') for (const { surface } of command.patches ?? []) laid.add(surface);
    if ('surfaces' in command) tables.push([`commands[${index}]`, command.surfaces]);
  });

  const seen = new Set([...laid].map(foldedName));
  const warnings: string[] = [];
  for (const [place, table = {}] of tables) {
    for (const name of Object.keys(table)) {
      if (seen.has(foldedName(name)) || warnings.length === MOST_WARNINGS) continue;
      seen.add(foldedName(name));
      warnings.push(
        `${place}.surfaces: no patch has the surface ${quote(name)}, so its factor does nothing; expected ${oneOf([...laid].map(quote))}`,
      );
    }
  }
  return warnings;
}
