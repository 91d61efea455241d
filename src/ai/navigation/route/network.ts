import type { Mesh } from '../mesh/mesh.ts';
import type { Sliced } from '../slices.ts';
import { CellGraph } from './cell-graph.ts';
import { Cells } from './cells.ts';
import { Crossings } from './crossings.ts';
import { measureLandmarks } from './landmarks.ts';

const MOST_LANDMARKS = 6;
/** Where speeds differ, a straight line is a poor guess, so landmarks matter more. */
const MOST_LANDMARKS_ON_SURFACES = 12;
/** With fewer chokes than this for each, a landmark costs a query more than it saves. */
const CHOKES_PER_LANDMARK = 50;
/** With fewer chokes than this, they save less than measuring the goal's way to every door of its cell costs. */
const FEWEST_CHOKES = 100;
/** Landmarks times chokes. Maps with more chokes are thickets of small islands, where landmarks tell little. */
const LANDMARK_BUDGET = 100_000;

/** All that is worked out ahead for choosing routes. */
export interface Network {
  readonly cells: Cells;
  readonly crossings: Crossings;
  readonly graph: CellGraph;
  readonly landmarkCount: number;
  readonly landmarks: Float32Array;
}

export function* buildNetwork(mesh: Mesh, isKept: boolean): Sliced<Network> {
  const cells = new Cells(mesh);
  yield* cells.fill();
  const crossings = new Crossings(mesh, cells);
  yield* crossings.fill();
  // Landmarks pay for themselves only over many queries.
  const landmarkCount = isKept
    ? landmarksFor(cells.chokeCount, mesh.paces ? MOST_LANDMARKS_ON_SURFACES : MOST_LANDMARKS)
    : 0;
  const landmarks = yield* measureLandmarks(mesh, cells, crossings, landmarkCount);
  return { cells, crossings, graph: new CellGraph(cells), landmarkCount, landmarks };
}

function landmarksFor(chokeCount: number, most: number): number {
  if (chokeCount < FEWEST_CHOKES || chokeCount > LANDMARK_BUDGET) return 0;
  return Math.min(
    most,
    Math.floor(chokeCount / CHOKES_PER_LANDMARK),
    Math.ceil(LANDMARK_BUDGET / chokeCount),
  );
}
