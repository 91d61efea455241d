import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Kind, Link } from '../../ai/navigation/path.ts';
import { finish, type Sliced } from '../../ai/navigation/slices.ts';
import type { Box } from '../../math/vector.ts';
import type { CarSurface } from '../../vehicles/vehicle.ts';
import { hashData } from '../../world/hash-data.ts';
import { InputError } from '../../world/input-error.ts';
import { constant } from '../../world/plain-data.ts';
import { AreaFinder } from '../../world/terrain/area-finder.ts';
import type { Outline } from '../../world/terrain/outline.ts';
import { factorIn, foldedName, type Patch, type Surface } from '../../world/terrain/surfaces.ts';
import type { Terrain } from '../../world/terrain/terrain.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { validate } from '../validate.ts';
import { type Layer, Layers, type LayersState, type Stroke } from './layers.ts';
import {
  checkLinkEnds,
  createLayout,
  describeLayout,
  editLayout,
  type LayoutCommand,
  type MapLayout,
} from './layout.ts';
import { createObstacles, describeObstacle, type ObstacleCommand, planEdit } from './obstacles.ts';
import { type GroundCommand, lastingGround } from './edit-schema.ts';
import type { GroundEvent } from './schema.ts';

export interface GroundChange {
  readonly box: Box;
  /** Whether ground was freed there, as opposed to blocked. A patch may do both, so it is listed as both. */
  readonly opened: boolean;
  /** What changed, unless it was an obstacle. */
  readonly of?: 'patch' | 'link';
}

interface Rebuild {
  readonly changes: readonly GroundChange[];
  /** About what it will cost, in rough microseconds. */
  readonly work: number;
  readonly dueTick: number;
}

interface GroundState {
  /** A digest of the setup's map. */
  map: string;
  layers: LayersState;
  rebuild: Rebuild | undefined;
  version: number;
  history: readonly (readonly GroundChange[])[];
  waiting: readonly GroundChange[];
  placed: readonly Box[];
  edits: number;
}

const VERSIONS_REMEMBERED = 32;

/**
 * A rebuild of the navmeshes takes a light share of each tick, in rough microseconds, if that gets it done in
 * time. Otherwise it takes a heavier one, and beyond the last deadline whatever it needs.
 */
const LIGHT = { workPerTick: 1250, withinSeconds: 0.2 };
const HEAVY = { workPerTick: 3500, withinSeconds: 3 };
/** The heavier share is less by this for each body, which takes its own. */
const BODY_WORK = 0.2;
/** Taken a slice at a time, between other work, a rebuild costs about this many times its count. */
const COLD = 2;
/** What each edit adds to a rebuild. */
const EDIT_WORK = 60;

/** A rebuild seldom costs more than this times what was guessed. */
const WORK_MARGIN = 1.06;

const CAR_SURFACES = new Map<Surface, CarSurface>([
  ['dirt', 'dirt'],
  ['ice', 'ice'],
  ['oil', 'ice'],
]);

/** The map: its walls and surfaces, which take an edit at once, and its navmeshes, which follow within a few ticks. */
export class Ground implements Subsystem<GroundCommand, GroundState> {
  /** Every obstacle, and no surface. */
  readonly bareTerrain: Terrain;
  /** Rises when the terrain and the navmesh have both taken a change. */
  version = 0;
  /** Rises as soon as the terrain has taken one. */
  edits = 0;
  /** Where walls may have been put down since the last tick. */
  placed: Box[] = [];

  /** @internal What this tick allows for navmeshes, in rough microseconds. Each tick sets it anew. */
  work = 0;

  private readonly stack: Layers;
  /** Those with which the tick began. Each tick sets it anew, so it is no part of the state. */
  private earlier: readonly Layer[] = [];
  private readonly map: Setup['map'];
  private mapDigest?: string;
  /** The changes that made each of the last versions. */
  private history: GroundState['history'] = [];
  /** Changes that the terrain has taken and no rebuild has begun on. */
  private waiting: GroundChange[] = [];
  private rebuild?: Rebuild;
  /** Progress on `rebuild`. Losing it costs time but changes nothing, since the due tick is fixed. */
  private job?: { steps: Sliced<void>; workDone: number; built: Map<Outline, NavMesh> };

  /** For a saved game, whose ground may have been edited, navmeshes are left for `restore` or `resume` to build. */
  constructor(
    private readonly context: Context<GroundEvent>,
    setup: Pick<Setup, 'map'>,
    isSaved: boolean,
  ) {
    this.map = setup.map;
    this.stack = new Layers(setup.map, isSaved);
    this.bareTerrain = this.stack.terrain;
  }

  /** As cars and balls meet the map: gates are shut, and what its `surfaces` bar is solid. Ask for it each time. */
  get terrain(): Terrain {
    return this.layers[0].terrain;
  }

  /** For a unit of no team with the map's own `surfaces`. Each change replaces it, so ask for it each time. */
  get navMesh(): NavMesh {
    return this.layers[0].navMesh;
  }

  /** @internal The layer of each kind that `enlist` has numbered. */
  get layers(): readonly Layer[] {
    return this.stack.all;
  }

  /** @internal Those kinds. It is a new list whenever they change. */
  get kinds(): readonly Kind[] {
    return this.stack.kinds;
  }

  /** @internal The layers as the tick began. Only their navmeshes are still as they were. */
  get earlierLayers(): readonly Layer[] {
    return this.earlier;
  }

  /** @internal A new object after every change of patches, surfaces or links. */
  get layout(): MapLayout {
    return this.stack.layout;
  }

  get patches(): readonly Patch[] {
    return this.layout.patches;
  }

  get surfaces(): Readonly<Record<Surface, number>> {
    return this.layout.surfaces;
  }

  get links(): readonly Link[] {
    return this.layout.links;
  }

  /** @internal Numbers a kind, and keeps its layer up to date from now on. It changes the state. */
  enlist(kind: Kind): number {
    return this.stack.enlist(kind);
  }

  /** @internal Drops all other kinds. These are then numbered by their place in the list. */
  keepKinds(kept: readonly number[]): void {
    this.stack.keep(kept);
  }

  /** The map as a kind of unit meets it. For a kind whose walls no unit shares, each change means a whole new build. */
  layerFor(kind: Kind): Layer {
    return this.stack.of(kind);
  }

  /** For a version that is too old to be remembered, the whole map has changed. */
  changesSince(version: number): GroundChange[] {
    const first = this.history.length - (this.version - version);
    if (first >= 0) return this.history.slice(first).flat();
    return [true, false].map((opened) => ({ box: this.bareTerrain.bounds!, opened }));
  }

  /** Undefined under no patch. */
  surfaceAt(x: number, y: number): Surface | undefined {
    const { patches } = this;
    return patches.length > 0 ? AreaFinder.of(patches).at(x, y)?.surface : undefined;
  }

  /** What tyres make of it. A surface that they do not know is dirt if the map's `surfaces` make it slow. */
  carSurfaceAt(x: number, y: number): CarSurface | undefined {
    const surface = this.surfaceAt(x, y);
    if (surface === undefined) return undefined;
    return (
      CAR_SURFACES.get(foldedName(surface)) ??
      ((factorIn(this.surfaces, surface) ?? 1) < 1 ? 'dirt' : undefined)
    );
  }

  apply(command: GroundCommand): void {
    if (!this.map && command.do !== 'addPatch' && command.do !== 'removePatch')
      throw new InputError(`${command.do} needs a map, such as "map": { "size": [100, 100] }`);
    switch (command.do) {
      case 'setMap':
        this.setMap(command);
        break;
      case 'addPatch':
      case 'removePatch':
        this.editLayout(command, 'patch');
        break;
      case 'addLink':
        checkLinkEnds(command, this.bareTerrain.bounds!);
        this.editLayout(command, 'link');
        break;
      case 'removeLink':
        this.editLayout(command, 'link');
        break;
      default:
        this.editObstacles(command);
    }
    this.edits++;
  }

  sense(): void {
    this.earlier = this.layers;
    this.work = this.rebuild || this.waiting.length > 0 ? COLD * HEAVY.workPerTick : 0;
    if (!this.rebuild && this.waiting.length > 0) {
      const { dueTick } = this.beginRebuild();
      // Tracing the edit into the walls, and making room for it, is work enough for this tick.
      if (dueTick > this.context.tick + 1) return;
    }
    if (this.rebuild) this.continueRebuild(this.rebuild);
  }

  timing(): void {
    if (this.placed.length > 0) this.placed = [];
  }

  state(): GroundState {
    const { rebuild, version, history, waiting, placed, edits } = this;
    const map = (this.mapDigest ??= hashData(this.map));
    return { map, layers: this.stack.state(), rebuild, version, history, waiting, placed, edits };
  }

  restore({ layers, rebuild, version, history, waiting, placed, edits }: GroundState): void {
    this.stack.restore(layers);
    Object.assign(this, { rebuild, version, history, waiting, placed, edits, job: undefined });
  }

  lasting(): object {
    if (this.edits === 0) return {};
    const box = this.stack.ownBounds;
    return {
      obstacles: this.bareTerrain.obstacles.map(describeObstacle),
      placed: [...this.placed],
      ...(!this.stack.hasFirstLayout && describeLayout(this.layout)),
      ...(box && { origin: [box.minX, box.minY], size: [box.maxX - box.minX, box.maxY - box.minY] }),
    };
  }

  resume(lasting: unknown): void {
    const { obstacles, placed = [], size, origin, ...layout } = validate(lastingGround, lasting);
    this.stack.replace(
      size && { size, origin },
      this.map && obstacles && createObstacles(obstacles),
      layout.patches ? createLayout(layout) : this.layout,
    );
    if (!obstacles) return;
    this.placed = [...placed];
    this.edits++;
  }

  private editObstacles(command: ObstacleCommand): void {
    const { obstacles } = this.bareTerrain;
    const { removed, added } = planEdit(command, this.bareTerrain.obstacleIndex().byName);
    const others = removed ? obstacles.toSpliced(obstacles.indexOf(removed), 1) : obstacles;
    const strokes: Stroke[] = [];
    if (command.do === 'setGate')
      strokes.push({
        obstacles: obstacles.with(obstacles.indexOf(removed!), added!),
        box: added!.box,
        of: 'gate',
      });
    else {
      if (removed) strokes.push({ obstacles: others, box: removed.box });
      if (added) strokes.push({ obstacles: others.toSpliced(others.length, 0, added), box: added.box });
    }
    this.stack.edit(strokes, this.layout);
    if (removed) this.waiting.push({ box: removed.box, opened: true });
    if (!added) return;
    this.waiting.push({ box: added.box, opened: false });
    this.placed.push(added.box);
  }

  private editLayout(command: LayoutCommand, of: 'patch' | 'link'): void {
    const { layout, box } = editLayout(this.layout, command);
    const strokes = of === 'patch' ? [{ obstacles: this.bareTerrain.obstacles, box, of }] : [];
    if (this.stack.edit(strokes, layout)) this.placed.push(box);
    const ways = of === 'patch' ? [true, false] : [command.do === 'addLink'];
    if (this.map) this.waiting.push(...ways.map((opened) => ({ box, opened, of })));
  }

  /** Nothing of the old meshes is of use, so the new ones are built at once. */
  private setMap({ size, origin, obstacles = [], ...rest }: Extract<GroundCommand, { do: 'setMap' }>): void {
    if (this.map!.grid) throw new InputError('setMap needs a map with a "size", not a "grid"');
    const before = this.bareTerrain.bounds!;
    const layout =
      rest.patches || rest.surfaces || rest.links ? createLayout(rest, this.layout) : this.layout;
    this.stack.replace({ size, origin }, createObstacles(obstacles), layout);
    this.placed.push(before);
    this.job = this.rebuild = undefined;
    this.waiting = [];
    this.history = [];
    this.version++;
  }

  private beginRebuild(): Rebuild {
    const { tick, dt, host } = this.context;
    const { waiting } = this;
    const edits = waiting.filter(({ of }) => of !== 'link').length;
    const work = this.stack.beginRebuild(waiting.some(({ of }) => of === 'patch')) + EDIT_WORK * edits;
    const heavy = Math.max(LIGHT.workPerTick, HEAVY.workPerTick - BODY_WORK * host.count);
    const ticks = Math.max(
      1,
      ...[LIGHT, { ...HEAVY, workPerTick: heavy }].map(({ workPerTick, withinSeconds }) =>
        Math.min(Math.ceil(work / workPerTick), Math.round(withinSeconds / dt)),
      ),
    );
    this.rebuild = { changes: constant(waiting), work, dueTick: tick + ticks - 1 };
    this.waiting = [];
    return this.rebuild;
  }

  private continueRebuild({ changes, work, dueTick }: Rebuild): void {
    const built = this.job?.built ?? new Map<Outline, NavMesh>();
    const rebuilding = (): Sliced<void> =>
      this.stack.rebuilding(
        changes.filter(({ of }) => of !== 'link').map(({ box }) => box),
        built,
      );
    const job = (this.job ??= { steps: rebuilding(), workDone: 0, built });
    const ticksLeft = dueTick - this.context.tick + 1;
    // It aims to be done early, since the work is a guess, and groups plan again in the last tick.
    const quota =
      ticksLeft > 1 ? job.workDone + (WORK_MARGIN * work - job.workDone) / (ticksLeft - 1) : Infinity;
    while (job.workDone < quota) {
      const step = job.steps.next();
      if (step.done) break;
      job.workDone += step.value;
    }
    if (ticksLeft > 1) return;
    // Kinds may have been enlisted, or parted by an edit, since the job began.
    finish(rebuilding());
    this.stack.endRebuild(built);
    this.job = this.rebuild = undefined;
    this.version++;
    this.history = constant([...this.history.slice(1 - VERSIONS_REMEMBERED), changes]);
  }
}
