import { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Box } from '../../math/vector.ts';
import { constant } from '../../world/plain-data.ts';
import type { Outline } from '../../world/terrain/outline.ts';
import { packWalls, unpackWalls } from '../../world/terrain/packed-walls.ts';
import type { BarredGround } from '../../world/terrain/surfaces.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import type { Triangles } from '../../world/terrain/triangulate.ts';
import { WallList } from '../../world/terrain/wall-list.ts';

// Walls and triangles are patched at each edit, so their order and rounding depend on all the edits so far, and
// play depends on them. They are therefore state. Those of the setup are left out, since they can be made again.

export type OutlineState = {
  readonly obstacles: readonly Obstacle[];
  readonly walls: Float64Array;
  readonly nextWallId: number;
  readonly bounds?: Box;
  readonly barring?: BarredGround;
} | null;
export type MeshState = { readonly outline: OutlineState; readonly triangles?: Triangles };

/** An immutable thing and its state, each made from the other at most once. A snapshot thus keeps its mesh alive. */
class Pairs<Thing extends object, State extends object> {
  private readonly states = new WeakMap<Thing, State>();
  private readonly things = new WeakMap<State, Thing>();

  stateOf(thing: Thing, make: () => State): State {
    if (!this.states.has(thing)) this.join(thing, make());
    return this.states.get(thing)!;
  }

  thingOf(state: State, make: () => Thing): Thing {
    if (!this.things.has(state)) this.join(make(), state);
    return this.things.get(state)!;
  }

  private join(thing: Thing, state: State): void {
    this.states.set(thing, constant(state));
    this.things.set(state, thing);
  }
}

/** Turns the outlines and navmeshes of one map into plain data, and back. */
export class GroundStates {
  private readonly outlines = new Pairs<Outline<Obstacle>, NonNullable<OutlineState>>();
  private readonly meshes = new Pairs<NavMesh, MeshState>();

  /** `firstOutline` is blank until the setup's walls are asked for, which a save of edited ground never does. */
  constructor(
    private firstOutline: Outline<Obstacle> | undefined,
    private traceFirst?: () => Outline<Obstacle> | undefined,
  ) {}

  /** Its bounds, unless they are still those of the setup. */
  ownBounds({ lattice }: Outline): Box | undefined {
    return lattice === this.firstOutline!.lattice ? undefined : lattice.bounds;
  }

  ofOutline(outline: Outline<Obstacle> | undefined): OutlineState {
    if (!outline || outline === this.firstOutline) return null;
    return this.outlines.stateOf(outline, () => ({
      obstacles: outline.obstacles.map(constant),
      walls: packWalls(outline.walls),
      nextWallId: outline.wallList.nextId,
      bounds: this.ownBounds(outline),
      barring: outline.barring,
    }));
  }

  outline(state: OutlineState): Outline<Obstacle> | undefined {
    if (!state) {
      if (this.traceFirst) this.firstOutline = this.traceFirst();
      this.traceFirst = undefined;
      return this.firstOutline;
    }
    return this.outlines.thingOf(state, () =>
      this.firstOutline!.withWalls(
        state.obstacles,
        WallList.of(unpackWalls(state.walls), state.nextWallId),
        state.bounds,
        state.barring,
      ),
    );
  }

  ofMesh(mesh: NavMesh): MeshState {
    return this.meshes.stateOf(mesh, () => {
      if (this.isFirst(mesh)) return { outline: null };
      const { outline, triangles } = mesh.source!;
      const { points, corners, twins } = triangles;
      return {
        outline: this.ofOutline(outline as Outline<Obstacle>),
        triangles: { points: points.slice(), corners: corners.slice(), twins: twins.slice() },
      };
    });
  }

  /** `present` is the mesh in use, which often will do. */
  mesh(state: MeshState, present: NavMesh | undefined): NavMesh {
    if (!state.outline && present && this.isFirst(present)) return present;
    return this.meshes.thingOf(state, () => NavMesh.of(this.outline(state.outline), state.triangles));
  }

  private isFirst(mesh: NavMesh): boolean {
    return mesh.source?.outline === this.firstOutline;
  }
}
