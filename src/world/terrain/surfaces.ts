import type { Box, Vec2 } from '../../math/vector.ts';
import { AreaFinder } from './area-finder.ts';
import { subtract } from './clip.ts';
import { edgesOfRing, refuseTangle } from './edge-repair.ts';
import type { Lattice } from './lattice.ts';
import { type Area, areaOfPolygon, cornersOf, growBox, type Shape } from './shape.ts';
import { solidRings } from './solid.ts';

/** The surface under no patch. */
export const BARE_SURFACE = 'ground';

/** Any name. */
export type Surface = string;

/** Factors on speed, by surface. */
export type SurfaceTable = Readonly<Record<Surface, number>>;

/** What two spellings of one surface have in common. */
export const foldedName = (surface: Surface): string => surface.trim().toLowerCase();

const foldedTables = new WeakMap<SurfaceTable, ReadonlyMap<string, number>>();

/** The table's entry for the surface, as it is spelt or else in any letter case. */
export function factorIn(table: SurfaceTable, surface: Surface): number | undefined {
  if (Object.hasOwn(table, surface)) return table[surface];
  if (!foldedTables.has(table)) {
    // In order, since two tables with the same entries must give the same answer.
    const names = Object.keys(table).sort();
    foldedTables.set(table, new Map(names.map((name) => [foldedName(name), table[name]])));
  }
  return foldedTables.get(table)!.get(foldedName(surface));
}

export interface Patch extends Area {
  readonly name: string;
  readonly surface: Surface;
  readonly shape: Shape;
}

/** Patches, and the surfaces that some kind of body may not enter. */
export interface BarredGround {
  readonly patches: readonly Patch[];
  readonly surfaces: readonly Surface[];
}

export function isBarred({ patches, surfaces }: BarredGround, x: number, y: number): boolean {
  return surfaces.includes(AreaFinder.of(patches).at(x, y)?.surface ?? BARE_SURFACE);
}

/** Lattice rings that wind positively round barred ground. They are right only inside the windows. */
export function barredRings(
  { patches, surfaces }: BarredGround,
  lattice: Lattice,
  windows: readonly Box[],
): Vec2[][] {
  const finder = AreaFinder.of(patches);
  const near = new Set(windows.flatMap((window) => finder.near(growBox(window, lattice.tolerance))));
  const bars = (order: number): boolean => surfaces.includes(patches[order].surface);
  const uncovered = (area: Area, order: number): Vec2[][] => {
    const rings = solidRings(area, lattice);
    const covers = finder
      .near(area.box)
      .filter((other) => other > order && near.has(other) && !bars(other))
      .flatMap((other) => solidRings(patches[other], lattice));
    if (covers.length === 0) return rings;
    refuseTangle(covers.flatMap(edgesOfRing));
    return subtract(rings, covers);
  };
  const bare = surfaces.includes(BARE_SURFACE) ? uncovered(areaOfPolygon(cornersOf(lattice.bounds)), -1) : [];
  return [...near]
    .sort((a, b) => a - b)
    .filter(bars)
    .flatMap((order) => uncovered(patches[order], order))
    .concat(bare);
}

/** How fast one kind of body goes on each part of a map, as a factor on its speed. */
export class Speeds {
  /** The factor under no patch. */
  readonly bare: number;
  /** The least and greatest factors on ground that is not barred. */
  readonly slowest: number;
  readonly fastest: number;
  /** The same for any two that agree everywhere on these patches. */
  readonly key: string;
  private readonly factors = new Map<Surface, number>();

  /** The kind's `own` entries override the map's. */
  constructor(
    readonly patches: readonly Patch[],
    private readonly ofMap: SurfaceTable = {},
    private readonly own: SurfaceTable = {},
  ) {
    const present = surfacesOf(patches).map((surface) => this.of(surface));
    const open = present.filter((factor) => factor > 0);
    this.bare = this.of(BARE_SURFACE);
    this.slowest = open.length > 0 ? open.reduce((a, b) => Math.min(a, b)) : 1;
    this.fastest = open.length > 0 ? open.reduce((a, b) => Math.max(a, b)) : 1;
    this.key = present.join();
  }

  of(surface: Surface): number {
    let factor = this.factors.get(surface);
    if (factor === undefined)
      this.factors.set(surface, (factor = factorIn(this.own, surface) ?? factorIn(this.ofMap, surface) ?? 1));
    return factor;
  }

  /** It is 0 on a barred surface. */
  at(x: number, y: number): number {
    const patch = AreaFinder.of(this.patches).at(x, y);
    return patch ? this.of(patch.surface) : this.bare;
  }
}

const surfaceLists = new WeakMap<readonly Patch[], readonly Surface[]>();

/** Every surface on a map with these patches, in alphabetical order. */
export function surfacesOf(patches: readonly Patch[]): readonly Surface[] {
  if (!surfaceLists.has(patches))
    surfaceLists.set(patches, [...new Set([BARE_SURFACE, ...patches.map(({ surface }) => surface)])].sort());
  return surfaceLists.get(patches)!;
}
