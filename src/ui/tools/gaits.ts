import { USUAL_SURFACES } from '../../scenario/map-scene.ts';
import { lookOf } from '../../scenario/surface-looks.ts';
import { tickAt } from '../../scenario/ticks.ts';
import type { Army } from '../../sim/army/army.ts';
import type { Traits } from '../../sim/army/traits.ts';
import type { Ground } from '../../sim/ground/ground.ts';
import { BARE_SURFACE } from '../../world/terrain/surfaces.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { isUnplayed } from '../session/edits/setup.ts';
import type { Workbench } from '../workbench.ts';
import type { Gait } from './gait.ts';

type GaitFactors = Readonly<Record<string, number>>;

/** An amphibian's speed in water, as a share of that on land. */
const SWIMMING = 0.6;
/** In a walker's radii. */
const TANK = { radius: 2, turnRadius: 4 };

const isWet = (surface: string): boolean => lookOf(surface).water !== undefined;

/** The surfaces that the page offers, and then any others that the map has. */
export function surfacesOnOffer({ patches, surfaces }: Ground): string[] {
  const present = patches.map(({ surface }) => surface);
  return [...new Set([...USUAL_SURFACES.keys(), 'dirt', 'ice', ...Object.keys(surfaces), ...present])];
}

/** The keys of a set that get about this way. A boat is kept off each surface by name, since the usual factor is 1. */
export function keysOf(gait: Gait, ground: Ground, radius: number): Partial<Traits> {
  if (gait === 'walker') return {};
  if (gait === 'worker') return { solid: false };
  if (gait === 'tank') return { radius: TANK.radius * radius, turnRadius: TANK.turnRadius * radius };
  if (gait === 'flyer') return { flies: true };
  const all = [BARE_SURFACE, ...surfacesOnOffer(ground)];
  const factors =
    gait === 'boat'
      ? all.map((surface) => [surface, Number(isWet(surface))])
      : all.filter(isWet).map((surface) => [surface, SWIMMING]);
  return { surfaces: Object.fromEntries(factors) };
}

/** What a set with these factors should make of a surface that is new to it, if not what the map says. */
function factorByGait(factors: GaitFactors, surface: string): number | undefined {
  if (Object.hasOwn(factors, surface)) return undefined;
  const afloat = Object.entries(factors).find(
    ([name, factor]) => factor > 0 && lookOf(name).water === 'deep',
  );
  if (afloat && isWet(surface)) return afloat[1];
  return factors[BARE_SURFACE] === 0 ? 0 : undefined;
}

/** The ids of the living units that have factors of their own, by those. */
function idsByFactors(army: Army): Map<GaitFactors, number[]> {
  const { rows, id, state } = army.units;
  const found = new Map<GaitFactors, number[]>();
  for (let row = 0; row < rows; row++) {
    const factors = state[row] !== UnitState.Gone && army.kindOf(row).surfaces;
    if (!factors) continue;
    if (!found.has(factors)) found.set(factors, []);
    found.get(factors)!.push(id[row]);
  }
  return found;
}

/** Keeps boats off a new dry surface, and lets all that swim into a wet one. What has been played is left alone. */
export function keepGaits(bench: Workbench, surface: string): void {
  const { session } = bench;
  const told = <Item extends object>(item: Item): Item => {
    const { do: verb, surfaces } = item as { do?: string; surfaces?: GaitFactors };
    const factor = surfaces && verb !== 'setMap' ? factorByGait(surfaces, surface) : undefined;
    return factor === undefined ? item : { ...item, surfaces: { ...surfaces, [surface]: factor } };
  };
  const rewrite = (key: 'units' | 'commands', items: readonly object[] = []): void => {
    if (items.some((item, index) => item !== session.document.source[key]![index]))
      bench.change((source) => ({ ...source, [key]: items }));
  };
  const { units, commands } = session.document.source;
  const played = isUnplayed(session) ? -1 : session.sim.tick;
  const living = played < 0 ? [] : idsByFactors(session.sim.army);
  if (played < 0) rewrite('units', units?.map(told));
  rewrite(
    'commands',
    commands?.map((command) =>
      command.when || tickAt(command.time ?? 0, session.scenario.tickRate) > played ? told(command) : command,
    ),
  );
  for (const [surfaces, ids] of living) {
    const tuning = { do: 'tuneUnits', units: ids, surfaces } as const;
    if (told(tuning) !== tuning) bench.issue(told(tuning));
  }
}
