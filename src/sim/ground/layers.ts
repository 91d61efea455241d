import { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Kind } from '../../ai/navigation/path.ts';
import { finish, type Sliced } from '../../ai/navigation/slices.ts';
import type { Box } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { constant } from '../../world/plain-data.ts';
import { type Base, Outline } from '../../world/terrain/outline.ts';
import { type Obstacle, Terrain } from '../../world/terrain/terrain.ts';
import type { Setup } from '../schema.ts';
import { quote } from '../validate.ts';
import { barredCellsOf, withCellSurfaces } from './cell-surfaces.ts';
import { Charts } from './charts.ts';
import { GroundStates, type MeshState, type OutlineState } from './ground-state.ts';
import { allObstacles, outlineOfBounds, type Blockers, solidsOf, speedsOf, tidyKind } from './kinds.ts';
import { createLayout, type MapLayout } from './layout.ts';
import { createObstacles } from './obstacles.ts';

/** The map as one kind of unit meets it. Each change of the map replaces it, so do not keep it. */
export interface Layer {
  /** Barred surfaces and shut gates are walls here. */
  readonly terrain: Terrain;
  readonly navMesh: NavMesh;
  /** Whether the factor is 1 on all open ground. */
  readonly isUniform: boolean;
  /** The least and greatest factors on open ground. */
  readonly slowest: number;
  readonly fastest: number;
  /** The factor on a unit's speed at a point. It is 0 on a barred surface. */
  factorAt(x: number, y: number): number;
}

/** The walls that some kinds share. An edit may split them in two, but never joins two. */
interface Enclosure<Walls = Outline<Obstacle> | undefined, Mesh = NavMesh> {
  readonly outline: Walls;
  /** It has no surfaces or links, and may lag behind the outline. There is none while no kind lives here. */
  readonly mesh?: Mesh;
  /** Whether the walls have changed since the last rebuild began. */
  readonly isStale?: boolean;
  /** The outline that the rebuild under way is for. */
  readonly target?: Walls;
}

/** All that an edit changes, so that one which is refused can leave no trace. */
interface Arrangement {
  /** The first is for every obstacle and no surface. */
  readonly enclosures: readonly Enclosure[];
  /** For each kind, its place in `enclosures`, or `AIR`. */
  readonly homes: readonly number[];
  /** For each enclosure that is new, the one that it was split from. */
  readonly parents?: readonly number[];
}

/** A number stands for a layout that is the same as an earlier one, where 0 is that of the setup. */
export interface LayersState {
  kinds: readonly Kind[];
  homes: readonly number[];
  enclosures: Enclosure<OutlineState, MeshState>[];
  layouts: (MapLayout | number)[];
}

/** One step of an edit: the obstacles after it, and the box outside which nothing has changed. */
export interface Stroke {
  readonly obstacles: readonly Obstacle[];
  readonly box: Box;
  /** What has changed, if it is not the shape of an obstacle. */
  readonly of?: 'patch' | 'gate';
}

const AIR = -1;

/** The walls and navmeshes of every kind of unit in play. Kinds that see the same ground share them. */
export class Layers {
  /** Every obstacle, and no surface. */
  readonly terrain: Terrain;
  /** For each enlisted kind. */
  all: readonly Layer[] = [];
  kinds: readonly Kind[] = [];
  layout: MapLayout;

  private readonly states: GroundStates;
  private readonly charts = new Charts((kind) => this.of(kind).navMesh);
  private readonly firstLayout: MapLayout;
  /** The layout that the navmeshes show, and the one that the rebuild under way is for. */
  private charted: MapLayout;
  private targetLayout: MapLayout;
  private readonly ids = new Map<string, number>();
  private homes: readonly number[] = [];
  private enclosures: readonly Enclosure[];
  private terrains: Terrain[];
  private air?: { bounds: Box | undefined; terrain: Terrain; mesh: NavMesh };
  /** Caches of the layers asked for since the last change: by what they hold, and by kind. */
  private shared = new Map<string, Layer>();
  private guests = new Map<string, Layer>();
  private guestWalls = new Map<string, { terrain: Terrain; mesh: NavMesh }>();

  /** While `isIdle`, no wall is traced and no navmesh is built: a saved game is about to replace them all. */
  constructor(
    private readonly map: Setup['map'],
    private isIdle: boolean,
  ) {
    const whole = withCellSurfaces(map);
    const layout = createLayout(whole ?? {});
    const blank = whole && Outline.blank(whole);
    this.states = new GroundStates(blank, () => blank?.retraced(createObstacles(whole!.obstacles ?? [])));
    const outline = isIdle ? blank : this.states.outline(null);
    this.terrain = new Terrain(outline);
    this.terrains = [this.terrain];
    this.enclosures = [{ outline }];
    this.layout = this.firstLayout = this.charted = this.targetLayout = layout;
    this.enlist({});
  }

  get hasFirstLayout(): boolean {
    return this.layout === this.firstLayout;
  }

  /** The map's bounds, unless they are still those of the setup. */
  get ownBounds(): Box | undefined {
    const [{ outline }] = this.enclosures;
    return outline && this.states.ownBounds(outline);
  }

  enlist(given: Kind): number {
    const kind = constant(tidyKind(given));
    const key = JSON.stringify(kind);
    if (!this.ids.has(key)) {
      this.arrange(this.withHomeFor(kind, { enclosures: this.enclosures, homes: this.homes }, this.layout));
      this.ids.set(key, this.kinds.length);
      this.kinds = [...this.kinds, kind];
      this.all = [...this.all, this.layerAt(this.homes.at(-1)!, kind)];
    }
    return this.ids.get(key)!;
  }

  /** Drops all other kinds, and the walls that only they had. These are then numbered by their place in the list. */
  keep(kept: readonly number[]): void {
    const homes = kept.map((id) => this.homes[id]);
    const places = [...this.enclosures.keys()].filter((at) => at === 0 || homes.includes(at));
    const enclosures = places.map((at) => this.enclosures[at]);
    if (!homes.includes(0)) enclosures[0] = { outline: enclosures[0].outline };
    this.terrains = places.map((at) => this.terrains[at]);
    this.setKinds(kept.map((id) => this.kinds[id]));
    this.arrange({ enclosures, homes: homes.map((home) => (home === AIR ? AIR : places.indexOf(home))) });
    this.renew();
  }

  /** It changes no state, so asking for a kind that is not in play has no effect on a run. */
  of(given: Kind): Layer {
    const { surfaces, team, pass, flies } = given;
    const key = JSON.stringify([surfaces, team, pass, flies]);
    if (!this.guests.has(key)) this.guests.set(key, this.guestLayer(tidyKind(given)));
    return this.guests.get(key)!;
  }

  /** Walls take the edit at once. Returns whether any did. */
  edit(strokes: readonly Stroke[], layout: MapLayout): boolean {
    let next: Arrangement = { enclosures: this.enclosures, homes: this.homes };
    for (const stroke of strokes) next = this.afterStroke(next, stroke, layout);
    const isWalled = next.enclosures.some(
      ({ outline }, at) => outline?.wallList !== this.enclosures[at]?.outline?.wallList,
    );
    this.layout = layout;
    this.arrange(next);
    this.renew();
    return isWalled;
  }

  /** Builds everything afresh. With no `obstacles`, they are those of the setup. */
  replace(area: Base | undefined, obstacles: readonly Obstacle[] | undefined, layout: MapLayout): void {
    const outline = obstacles
      ? (area ? Outline.blank(area) : this.enclosures[0].outline!).retraced(obstacles)
      : this.states.outline(null);
    this.isIdle = false;
    let next: Arrangement = { enclosures: [{ outline }], homes: [] };
    for (const kind of this.kinds) next = this.withHomeFor(kind, next, layout);
    this.layout = this.charted = this.targetLayout = layout;
    this.arrange(next);
    this.renew();
  }

  /** Fixes what the next rebuild is for, and returns about what it will cost, in rough microseconds. */
  beginRebuild(hasNewPatches: boolean): number {
    this.targetLayout = this.layout;
    this.enclosures = this.enclosures.map(({ outline, mesh, isStale }) => ({
      outline,
      mesh,
      target: mesh && isStale ? outline : undefined,
    }));
    let work = 0;
    for (const { mesh, target } of this.enclosures) if (target) work += mesh!.rebuildWork;
    for (const layer of new Set(this.all)) {
      const id = this.all.indexOf(layer);
      if (hasNewPatches || this.enclosures[this.homes[id]]?.target)
        work += layer.navMesh.chartingWork(this.charts.goingOf(this.layout, this.kinds[id]));
    }
    return work;
  }

  /** Puts the new navmeshes in `built`, by target. It skips those that are there, so it can be run again. */
  *rebuilding(changed: readonly Box[], built: Map<Outline, NavMesh>): Sliced<void> {
    const { enclosures, homes, kinds } = this;
    const layout = this.targetLayout;
    for (const [id, home] of homes.entries()) {
      if (home === AIR) continue;
      const { mesh, target } = enclosures[home];
      if (target && !built.has(target)) built.set(target, yield* mesh!.rebuilding(target, changed));
      yield* this.charts.of(target ? built.get(target)! : mesh!, layout, kinds[id]);
    }
  }

  endRebuild(built: ReadonlyMap<Outline, NavMesh>): void {
    this.enclosures = this.enclosures.map(({ outline, mesh, isStale, target }) => ({
      outline,
      isStale,
      mesh: target ? built.get(target) : mesh,
    }));
    this.charted = this.targetLayout;
    this.renew();
  }

  state(): LayersState {
    const { states, kinds, homes } = this;
    const layouts = [this.firstLayout, this.layout, this.charted, this.targetLayout];
    return {
      kinds,
      homes,
      enclosures: this.enclosures.map(({ outline, mesh, isStale = false, target }) => ({
        isStale,
        outline: states.ofOutline(outline),
        mesh: mesh && states.ofMesh(mesh),
        target: target && states.ofOutline(target),
      })),
      layouts: layouts
        .map((layout, at) => (layouts.indexOf(layout) < at ? layouts.indexOf(layout) : layout))
        .slice(1),
    };
  }

  restore({ kinds, homes, enclosures, layouts }: LayersState): void {
    const { states } = this;
    this.isIdle = false;
    this.setKinds(kinds);
    const known = [this.firstLayout];
    for (const layout of layouts) known.push(typeof layout === 'number' ? known[layout] : constant(layout));
    [, this.layout, this.charted, this.targetLayout] = known;
    this.arrange({
      homes,
      enclosures: enclosures.map(({ outline, mesh, isStale, target }, at) => ({
        isStale,
        outline: states.outline(outline),
        mesh: mesh && states.mesh(mesh, this.enclosures[at]?.mesh),
        target: target === undefined ? undefined : states.outline(target),
      })),
    });
    this.renew();
  }

  private setKinds(kinds: readonly Kind[]): void {
    this.kinds = kinds;
    this.ids.clear();
    kinds.forEach((kind, id) => this.ids.set(JSON.stringify(kind), id));
  }

  private solidsOf(
    kind: Kind,
    obstacles: readonly Obstacle[] = [],
    layout: MapLayout = this.layout,
  ): Blockers {
    const solids = solidsOf(kind, obstacles, layout, this.terrain.obstacleIndex(obstacles).gates);
    if (this.map || !solids.barring) return solids;
    const [surface] = solids.barring.surfaces;
    throw new InputError(`to bar ${quote(surface)} needs a map, such as "map": { "size": [100, 100] }`);
  }

  /** The enclosure of some kind in play that the same things stop. */
  private findHome(
    { key }: Blockers,
    { enclosures, homes }: Arrangement,
    layout: MapLayout,
  ): number | undefined {
    const obstacles = enclosures[0].outline?.obstacles;
    return homes.find(
      (home, id) => home !== AIR && this.solidsOf(this.kinds[id], obstacles, layout).key === key,
    );
  }

  private withHomeFor(kind: Kind, before: Arrangement, layout: MapLayout): Arrangement {
    const enclosures = [...before.enclosures];
    const solids = this.solidsOf(kind, enclosures[0].outline?.obstacles, layout);
    let home = kind.flies ? AIR : this.findHome(solids, before, layout);
    if (home === undefined) {
      home = solids.key ? enclosures.length : 0;
      const [{ outline: first }] = enclosures;
      const outline = solids.key ? this.outlineOf(solids, first!) : first;
      enclosures[home] = { outline, mesh: NavMesh.of(this.isIdle ? undefined : outline) };
    }
    return { enclosures, homes: [...before.homes, home] };
  }

  private outlineOf({ obstacles, barring }: Blockers, other: Outline): Outline<Obstacle> {
    const isAsGiven = barring?.patches === this.firstLayout.patches;
    return other.retraced(obstacles, barring, isAsGiven ? barredCellsOf(this.map, barring) : undefined);
  }

  private afterStroke(before: Arrangement, stroke: Stroke, layout: MapLayout): Arrangement {
    const { obstacles } = stroke;
    const enclosures = [...before.enclosures];
    const parents = [...(before.parents ?? enclosures.keys())];
    const heirs = new Map<string, number>();
    const claimed = new Set<number>();
    const heirOf = (home: number, solids: Blockers): number => {
      const key = `${home} ${solids.key}`;
      if (heirs.has(key)) return heirs.get(key)!;
      const heir = claimed.has(home) ? enclosures.length : home;
      const old = before.enclosures[home];
      claimed.add(home);
      heirs.set(key, heir);
      parents[heir] = parents[home];
      const outline = old.outline && outlineAfter(stroke, old.outline, solids, this.terrains[home]);
      enclosures[heir] = {
        ...old,
        outline,
        isStale: old.isStale || outline?.wallList !== old.outline?.wallList,
      };
      return heir;
    };
    heirOf(0, allObstacles(obstacles));
    const homes = before.homes.map((home, id) =>
      home === AIR ? AIR : heirOf(home, this.solidsOf(this.kinds[id], obstacles, layout)),
    );
    if (!homes.includes(0)) enclosures[0] = { outline: enclosures[0].outline };
    return { enclosures, homes, parents };
  }

  private arrange({ enclosures, homes, parents }: Arrangement): void {
    const old = this.terrains;
    this.terrains = enclosures.map(
      ({ outline }, at) => old[at] ?? (parents ? old[parents[at]].copy() : new Terrain(outline)),
    );
    enclosures.forEach(({ outline }, at) => outline && this.terrains[at].setOutline(outline));
    this.enclosures = enclosures;
    this.homes = homes;
    this.guests = new Map();
  }

  private renew(): void {
    this.shared = new Map();
    this.guests = new Map();
    this.guestWalls = new Map();
    this.all = this.kinds.map((kind, id) => this.layerAt(this.homes[id], kind));
  }

  private guestLayer(kind: Kind): Layer {
    const id = this.ids.get(JSON.stringify(kind));
    if (id !== undefined) return this.all[id];
    if (kind.flies) return this.layerAt(AIR, kind);
    const solids = this.solidsOf(kind, this.terrain.obstacles);
    const home = this.findHome(solids, { enclosures: this.enclosures, homes: this.homes }, this.layout);
    if (home !== undefined) return this.layerAt(home, kind);
    if (!this.guestWalls.has(solids.key)) {
      const outline = this.outlineOf(solids, this.enclosures[0].outline!);
      this.guestWalls.set(solids.key, { terrain: new Terrain(outline), mesh: NavMesh.of(outline) });
    }
    return this.layerOn(`guest ${solids.key}`, this.guestWalls.get(solids.key)!, kind);
  }

  private layerAt(home: number, kind: Kind): Layer {
    if (home !== AIR)
      return this.layerOn(
        `${home}`,
        { terrain: this.terrains[home], mesh: this.enclosures[home].mesh! },
        kind,
      );
    const { bounds } = this.terrain;
    if (!this.air || this.air.bounds !== bounds) {
      const outline = bounds && outlineOfBounds(bounds);
      this.air = { bounds, terrain: new Terrain(outline), mesh: NavMesh.of(outline) };
    }
    return this.layerOn('air', this.air, kind);
  }

  private layerOn(walls: string, { terrain, mesh }: { terrain: Terrain; mesh: NavMesh }, kind: Kind): Layer {
    const speeds = speedsOf(kind, this.layout);
    const { charted } = this;
    const key = `${walls} ${speeds.key} ${speedsOf(kind, charted).key}`;
    if (!this.shared.has(key))
      this.shared.set(key, {
        terrain,
        navMesh: finish(this.charts.of(mesh, charted, kind)),
        isUniform: speeds.slowest === 1 && speeds.fastest === 1,
        slowest: speeds.slowest,
        fastest: speeds.fastest,
        factorAt: (x, y) => speeds.at(x, y),
      });
    return this.shared.get(key)!;
  }
}

/** Tracing is spared where a patch meets no barred surface, or a gate stays as open or shut as it was. */
function outlineAfter(
  { box, of }: Stroke,
  outline: Outline<Obstacle>,
  { obstacles, barring }: Blockers,
  terrain: Terrain | undefined,
): Outline<Obstacle> {
  if (of === 'patch' && !barring && !outline.barring) return outline;
  if (of === 'gate' && obstacles.length === outline.obstacles.length)
    return outline.withWalls(obstacles, outline.wallList, undefined, barring);
  return outline.withSolids(obstacles, barring, [box], terrain?.surroundingsFor(outline, obstacles));
}
