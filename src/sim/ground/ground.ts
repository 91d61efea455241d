import { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import { Hasher } from '../../math/hash.ts';
import type { Box } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { Outline } from '../../world/terrain/outline.ts';
import { type Area, areaOfShape } from '../../world/terrain/shape.ts';
import { AreaFinder, type Obstacle, Terrain } from '../../world/terrain/terrain.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { createObstacles, planEdit } from './obstacles.ts';
import type { GroundCommand, GroundEvent, Surface } from './schema.ts';

export interface Patch extends Area {
  readonly surface: Surface;
}

export interface GroundChange {
  readonly box: Box;
  /** Whether ground was freed there, as opposed to blocked. */
  readonly opened: boolean;
}

/** The changes that made one version, and the versions before it. */
interface History {
  readonly version: number;
  readonly changes: readonly GroundChange[];
  readonly earlier?: History;
}

/** Nothing in it is ever modified, so a snapshot is the state itself. */
interface State {
  readonly outline?: Outline<Obstacle>;
  readonly navMesh: NavMesh;
  readonly history: History;
  /** Changes that the terrain has taken and no rebuild has begun on. */
  readonly waiting: readonly GroundChange[];
  readonly rebuild?: Rebuild;
  readonly digest: string;
}

interface Rebuild {
  readonly outline: Outline;
  readonly changes: readonly GroundChange[];
  readonly dueTick: number;
}

/**
 * A rebuild of the navmesh takes a light share of each tick, in rough microseconds, if that gets it done in
 * time. Otherwise it takes a heavier one, and beyond the last deadline whatever it needs.
 */
const PACES = [
  { workPerTick: 1250, withinSeconds: 0.2 },
  { workPerTick: 4000, withinSeconds: 0.4 },
];

/** The map: its terrain, which takes an edit at once, and its navmesh, which follows within a few ticks. */
export class Ground implements Subsystem<GroundCommand, State> {
  readonly terrain: Terrain;
  private readonly patchFinder: AreaFinder<Patch>;
  private state: State;
  /** Progress on `state.rebuild`. Losing it costs time but changes nothing, since the due tick is fixed. */
  private job?: { rebuild: Rebuild; steps: Generator<number, NavMesh>; workDone: number; result?: NavMesh };

  constructor(
    private readonly context: Context<GroundEvent>,
    { map }: Setup,
  ) {
    const outline = map && Outline.of(map, createObstacles(map.obstacles ?? []));
    this.terrain = new Terrain(outline);
    this.patchFinder = new AreaFinder(
      (map?.patches ?? []).map((patch) => ({ surface: patch.surface, ...areaOfShape(patch) })),
    );
    const history = { version: 0, changes: [] };
    this.state = { outline, navMesh: NavMesh.of(outline), history, waiting: [], digest: '' };
  }

  /** Replaced whenever `version` changes, so ask for it each time. */
  get navMesh(): NavMesh {
    return this.state.navMesh;
  }

  /** Rises when the terrain and the navmesh have both taken a change. */
  get version(): number {
    return this.state.history.version;
  }

  get patches(): readonly Patch[] {
    return this.patchFinder.items;
  }

  changesSince(version: number): GroundChange[] {
    const batches = [];
    for (let at: History | undefined = this.state.history; at && at.version > version; at = at.earlier)
      batches.push(at.changes);
    return batches.reverse().flat();
  }

  surfaceAt(x: number, y: number): Surface | undefined {
    return this.patchFinder.at(x, y)?.surface;
  }

  apply(command: GroundCommand): void {
    let { outline } = this.state;
    if (!outline) throw new InputError(`${command.do} needs a map, such as "map": { "size": [100, 100] }`);
    const { removed, added } = planEdit(command, outline.obstacles);
    const waiting = [...this.state.waiting];
    const hasher = new Hasher().text(this.state.digest).text(command.do);
    for (const obstacle of [removed, added]) {
      if (!obstacle) continue;
      const opened = obstacle === removed;
      const others: Obstacle[] = outline.obstacles.filter((other) => other !== removed);
      outline = outline.withObstacles(opened ? others : [...others, obstacle], [obstacle.box]);
      waiting.push({ box: obstacle.box, opened });
      for (const { x, y } of obstacle.polygon) hasher.number(x).number(y);
    }
    this.restore({ ...this.state, outline, waiting, digest: hasher.digest() });
  }

  sense(): void {
    if (!this.state.rebuild && this.state.waiting.length > 0) this.beginRebuild();
    if (this.state.rebuild) this.continueRebuild(this.state.rebuild);
  }

  hash(hasher: Hasher): void {
    hasher.number(this.version).text(this.state.digest);
  }

  snapshot(): State {
    return this.state;
  }

  restore(state: State): void {
    this.state = state;
    if (state.outline) this.terrain.setOutline(state.outline);
  }

  private beginRebuild(): void {
    const { outline, waiting, navMesh } = this.state;
    const { tick, dt } = this.context;
    const ticks = Math.max(
      ...PACES.map(({ workPerTick, withinSeconds }) =>
        Math.min(Math.ceil(navMesh.rebuildWork / workPerTick), Math.round(withinSeconds / dt)),
      ),
    );
    const rebuild = { outline: outline!, changes: waiting, dueTick: tick + ticks - 1 };
    this.state = { ...this.state, waiting: [], rebuild };
  }

  private continueRebuild(rebuild: Rebuild): void {
    const { navMesh, history } = this.state;
    if (this.job?.rebuild !== rebuild) {
      const boxes = rebuild.changes.map(({ box }) => box);
      this.job = { rebuild, steps: navMesh.rebuilding(rebuild.outline, boxes), workDone: 0 };
    }
    const { job } = this;
    const ticksLeft = rebuild.dueTick - this.context.tick + 1;
    const quota = ticksLeft > 1 ? job.workDone + (navMesh.rebuildWork - job.workDone) / ticksLeft : Infinity;
    while (!job.result && job.workDone < quota) {
      const step = job.steps.next();
      if (step.done) job.result = step.value;
      else job.workDone += step.value;
    }
    if (ticksLeft > 1) return;
    this.job = undefined;
    this.state = {
      ...this.state,
      navMesh: job.result!,
      history: { version: history.version + 1, changes: rebuild.changes, earlier: history },
      rebuild: undefined,
    };
  }
}
