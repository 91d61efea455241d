import createGraph, { type Graph } from 'ngraph.graph';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { Cells, NONE } from './cells.ts';
import { Crossings, nextDoor } from './crossings.ts';
import { measureLandmarks } from './landmarks.ts';

const MOST_LANDMARKS = 6;
/** With fewer gates than this for each, a landmark costs a query more than it saves. */
const GATES_PER_LANDMARK = 50;
/** Landmarks times gates. Maps with more gates are thickets of small islands, where landmarks tell little. */
const LANDMARK_BUDGET = 100_000;
/** A graph takes about half a kilobyte a door, which on a thicket is more than all the rest together. */
const MOST_GRAPH_DOORS = 30_000;

/** All that is worked out ahead for choosing routes. */
export interface Network {
  readonly cells: Cells;
  readonly crossings: Crossings;
  /** A node for each door, and a link between each two of a cell. Thickets go without. */
  readonly graph: Graph | undefined;
  readonly landmarkCount: number;
  readonly landmarks: Float32Array;
}

export function* buildNetwork(mesh: Mesh, isKept: boolean): Sliced<Network> {
  const cells = new Cells(mesh);
  yield* cells.fill();
  const crossings = new Crossings(mesh, cells);
  yield* crossings.fill();
  const graph = cells.doorGates.length <= MOST_GRAPH_DOORS ? yield* linkDoors(cells) : undefined;
  // Landmarks pay for themselves only over many queries.
  const landmarkCount = isKept ? landmarksFor(cells.gateCount) : 0;
  const landmarks = yield* measureLandmarks(mesh, cells, crossings, landmarkCount);
  return { cells, crossings, graph, landmarkCount, landmarks };
}

function landmarksFor(gateCount: number): number {
  if (gateCount > LANDMARK_BUDGET) return 0;
  return Math.min(
    MOST_LANDMARKS,
    Math.floor(gateCount / GATES_PER_LANDMARK),
    Math.ceil(LANDMARK_BUDGET / gateCount),
  );
}

function* linkDoors({ doorGates }: Cells): Sliced<Graph> {
  const graph = createGraph();
  yield* inSlices(doorGates.length, 1.5, (door) => {
    if (doorGates[door] !== NONE && doorGates[nextDoor(door)] !== NONE) graph.addLink(door, nextDoor(door));
  });
  return graph;
}
