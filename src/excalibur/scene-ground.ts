import type { CollisionGroup, World } from 'excalibur';
import type { Pair } from '../math/vector.ts';
import type { Ground } from '../sim/ground/ground.ts';
import { describeObstacle } from '../sim/ground/obstacles.ts';
import type { GroundCommand } from '../sim/ground/edit-schema.ts';
import type { Rect } from '../world/terrain/shape.ts';
import type { Obstacle } from '../world/terrain/terrain.ts';
import { isAlive } from './alive.ts';
import { SceneSurfaces } from './scene-surfaces.ts';
import { groupOf, passOf } from './passes.ts';
import { ownPatches, type PatchData, patchEdits } from './patch-edits.ts';
import { SOLID_PREFIX, SceneSolids } from './solids.ts';
import { Unit } from './unit.ts';

/** Past this many changes at once, and this share of the obstacles and patches, it is quicker to build the map again. */
const MOST_EDITS = { count: 8, share: 0.02 };

type ObstacleData = ReturnType<typeof describeObstacle> & { name: string };

interface SceneMap {
  origin: Pair;
  size: Pair;
  obstacles: ObstacleData[];
  patches?: PatchData[];
}

/** Keeps a simulation's map the same as a scene's. */
export class SceneGround {
  /** Set it when the simulation has jumped, and so may hold other obstacles than it was last given. */
  isStale = false;
  readonly solids: SceneSolids;
  private readonly floors: SceneSurfaces;
  /** The units' collision groups for which the gates were last set, by their passes. */
  private groups = new Map<string, CollisionGroup>();
  private isRead = false;

  /** With `followsMaps`, the ground ends where the tile maps do. `scale` is the pixels in a unit of the simulation. */
  constructor(
    private readonly world: World,
    private readonly followsMaps: boolean,
    private readonly scale: number = 1,
  ) {
    this.solids = new SceneSolids(world, followsMaps);
    this.floors = new SceneSurfaces(world);
  }

  /** The `map` of a setup, from the scene as it stands. `bounds`, in the simulation's units, replace the tile maps' own. */
  map(bounds?: Rect): SceneMap {
    this.solids.look();
    this.floors.look();
    const [x, y, width, height] = bounds ?? this.solids.bounds;
    const patches = this.levels().flat();
    return {
      origin: [x, y],
      size: [width, height],
      obstacles: this.obstacles(),
      ...(patches.length > 0 && { patches }),
    };
  }

  /** Has the next `changes` read every collider again. */
  forget(): void {
    this.isRead = false;
  }

  /** Has the next `changes` open the gates that a unit with this pass does not collide with. */
  admit(pass: string | undefined): void {
    if (pass && !this.groups.has(pass)) this.isStale = true;
  }

  /**
   * The commands that bring the ground up to date. What the game added by commands of its own stays. Reading every
   * collider costs many orders' worth, so until `forget` it is done again only if an entity has come or gone.
   */
  changes(ground: Ground): GroundCommand[] {
    const { solids, floors, isStale } = this;
    if (this.isRead && !solids.hasNews && !floors.hasNews && !isStale) return [];
    this.isRead = true;
    const [wallsDiffer, floorsDiffer] = [solids.look() || isStale, floors.look() || isStale];
    if (!wallsDiffer && !floorsDiffer) return [];
    this.isStale = false;
    const { terrain, patches } = ground;
    const limit = Math.max(MOST_EDITS.count, MOST_EDITS.share * (terrain.obstacles.length + patches.length));
    const edits = [
      ...(wallsDiffer ? this.wallEdits(terrain.obstacles) : []),
      ...(floorsDiffer ? this.floorEdits(ground, limit) : []),
    ];
    const { minX, minY, maxX, maxY } = terrain.bounds!;
    const [x, y, width, height] = solids.bounds;
    const hasMoved =
      this.followsMaps && (minX !== x || minY !== y || maxX !== x + width || maxY !== y + height);
    if (!hasMoved && edits.length <= limit) return edits;

    const map = this.map(this.followsMaps ? undefined : [minX, minY, maxX - minX, maxY - minY]);
    for (const obstacle of terrain.obstacles)
      if (!isSolid(obstacle.name)) map.obstacles.push({ ...describeObstacle(obstacle), name: obstacle.name });
    if (patches.length > 0) map.patches = [...(map.patches ?? []), ...ownPatches(patches)];
    return [{ do: 'setMap', ...map }];
  }

  private wallEdits(standing: readonly Obstacle[]): GroundCommand[] {
    const stale = new Map(standing.filter(({ name }) => isSolid(name)).map((each) => [each.name, each]));
    const edits = this.obstacles().flatMap((obstacle): GroundCommand[] => {
      const { name, openTo = [] } = obstacle;
      if (!stale.has(name)) return [{ do: 'addObstacle', ...obstacle }];
      const before = stale.get(name)!.openTo ?? [];
      stale.delete(name);
      // A pass that nobody holds any more does no harm, and taking it away would cost an edit.
      const lacking = openTo.filter((pass) => !before.includes(pass));
      return lacking.length > 0 ? [{ do: 'setGate', name, openTo: [...before, ...lacking] }] : [];
    });
    return [...Array.from(stale.keys(), (name) => ({ do: 'removeObstacle', name }) as const), ...edits];
  }

  private floorEdits({ patches }: Ground, limit: number): GroundCommand[] {
    const levels = [...this.levels(), ...ownPatches(patches).map((patch) => [patch])];
    const { removed, added } = patchEdits(patches, levels, limit);
    return [
      ...removed.map((name) => ({ do: 'removePatch', name }) as const),
      ...added.map((patch) => ({ do: 'addPatch', ...patch }) as const),
    ];
  }

  private obstacles(): ObstacleData[] {
    this.groups = new Map();
    for (const actor of this.world.query([Unit]).entities) {
      const pass = isAlive(actor) && passOf(groupOf(actor));
      if (pass) this.groups.set(pass, groupOf(actor));
    }
    const passes = [...this.groups.keys()].sort();
    return this.solids.pieces.map(({ name, polygon, group }) => {
      const openTo = passes.filter((pass) => group && !group.canCollide(this.groups.get(pass)!));
      return { name, polygon: this.scaled(polygon), ...(openTo.length > 0 && { openTo }) };
    });
  }

  private levels(): PatchData[][] {
    const { levels } = this.floors;
    if (this.scale === 1) return levels;
    return levels.map((level) => level.map((piece) => ({ ...piece, polygon: this.scaled(piece.polygon) })));
  }

  private scaled(polygon: Pair[]): Pair[] {
    if (this.scale === 1) return polygon;
    return polygon.map(([x, y]) => [x / this.scale, y / this.scale]);
  }
}

function isSolid(name: string): boolean {
  return name.startsWith(SOLID_PREFIX);
}
