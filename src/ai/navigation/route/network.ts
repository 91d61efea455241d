import createGraph, { type Graph } from 'ngraph.graph';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { Cells, NONE } from './cells.ts';
import { Crossings, nextDoor } from './crossings.ts';
import { measureLandmarks } from './landmarks.ts';

const MOST_LANDMARKS = 6;
/** Landmarks times gates. Maps with more gates are thickets of small islands, where landmarks tell little. */
const LANDMARK_BUDGET = 100_000;

/** All that is worked out ahead for choosing routes. */
export interface Network {
  readonly cells: Cells;
  readonly crossings: Crossings;
  /** A node for each gate, and a link between each two gates of a cell. */
  readonly graph: Graph;
  readonly landmarkCount: number;
  readonly landmarks: Float32Array;
}

export function* buildNetwork(mesh: Mesh, isKept: boolean): Sliced<Network> {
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
  // Landmarks pay for themselves only over many queries.
  const landmarkCount = isKept ? Math.min(MOST_LANDMARKS, Math.ceil(LANDMARK_BUDGET / cells.gateCount)) : 0;
  const landmarks = yield* measureLandmarks(mesh, cells, crossings, landmarkCount);
  return { cells, crossings, graph, landmarkCount, landmarks };
}
