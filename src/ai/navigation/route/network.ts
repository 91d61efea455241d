import createGraph, { type Graph } from 'ngraph.graph';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { Cells, NONE } from './cells.ts';
import { Crossings, nextDoor } from './crossings.ts';
import { measureLandmarks } from './landmarks.ts';

/** All that is worked out ahead for choosing routes. */
export interface Network {
  readonly cells: Cells;
  readonly crossings: Crossings;
  /** A node for each gate, and a link between each two gates of a cell. */
  readonly graph: Graph;
  readonly landmarkCount: number;
  readonly landmarks: Float32Array;
}

export function* buildNetwork(mesh: Mesh, landmarkCount: number): Sliced<Network> {
  const cells = new Cells(mesh);
  yield* cells.fill();
  const crossings = new Crossings(mesh, cells);
  yield* crossings.fill();

  const graph = createGraph();
  const { doorGates } = cells;
  yield* inSlices(doorGates.length, 1.5, (door) => {
    if (doorGates[door] !== NONE && doorGates[nextDoor(door)] !== NONE)
      graph.addLink(doorGates[door], doorGates[nextDoor(door)]);
  });
  const landmarks = yield* measureLandmarks(mesh, cells, crossings, landmarkCount);
  return { cells, crossings, graph, landmarkCount, landmarks };
}
