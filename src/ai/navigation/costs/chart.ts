import type { Speeds } from '../../../world/terrain/surfaces.ts';
import type { Planner } from '../planner.ts';
import { counted, type Sliced } from '../slices.ts';
import { SurfacePlanner } from './surface-planner.ts';

/** What is worked out ahead for one set of speeds on one mesh. */
export interface Chart {
  readonly planner: SurfacePlanner;
  readonly speeds: Speeds;
  /** What it cost, in rough microseconds. */
  readonly work: number;
}

/** About the most that a corner of a patch adds to the work, with the long sides that may come with it. */
const WORK_PER_CORNER = 300;

/** Those for the latest patches on each mesh, so that a change of links alone costs nothing. */
const charts = new WeakMap<Planner, Chart[]>();

/** Undefined where all open ground is equally quick. `isKept` says whether it will serve many queries or just one. */
export function* chartSurfaces(walls: Planner, speeds: Speeds, isKept: boolean): Sliced<Chart | undefined> {
  if (speeds.slowest === speeds.fastest) return undefined;
  const known = charts.get(walls) ?? [];
  const same = known.find(
    (chart) => chart.speeds.patches === speeds.patches && chart.speeds.key === speeds.key,
  );
  if (same) return same;
  const meter = { work: 0 };
  const planner = yield* counted(SurfacePlanner.of(walls, speeds, isKept), meter);
  const chart = { planner, speeds, work: meter.work };
  charts.set(walls, [...known.filter((other) => other.speeds.patches === speeds.patches), chart]);
  return chart;
}

/** For a map that is much like the one that was last charted, if any was. */
export function guessChartingWork(wallsWork: number, last: Chart | undefined, speeds: Speeds): number {
  if (speeds.slowest === speeds.fastest) return 0;
  const added = cornersOf(speeds) - (last ? cornersOf(last.speeds) : 0);
  return (last?.work ?? wallsWork) + WORK_PER_CORNER * Math.max(0, added);
}

function cornersOf({ patches }: Speeds): number {
  return patches.reduce((sum, { polygon }) => sum + polygon.length, 0);
}
