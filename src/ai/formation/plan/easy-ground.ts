import { hypot, square } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { UnitGround } from '../field.ts';
import { CLUSTER_SPACING, SLOWER, SQUEEZE } from '../tuning.ts';
import type { Layout } from './layout.ts';

/** Looks to the side for each frontage along the path, and halvings with which each finds the edge. */
const LOOKS_IN_A_FRONTAGE = 8;
const HALVINGS = 6;
/** Radii. A path may run along the very edge of a patch, so its ground is the better of that on either side. */
const BESIDE_PATH = 0.1;

/** A path at equal steps, with the free ground on each side of it. */
export interface Samples {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly left: Float64Array;
  readonly right: Float64Array;
}

/** Where slower ground comes close enough to matter, at some samples of a path. */
interface Pinch {
  readonly first: number;
  readonly last: number;
  readonly left: number;
  readonly right: number;
  /** The factor on the path, and the lowest beside it. */
  readonly easy: number;
  readonly slow: number;
}

/**
 * Takes slower ground out of the room beside a path, wherever keeping off it is quicker than crossing it in shape.
 * That is what narrows a formation to a road, and moves it over to skirt mud.
 */
export function keepToEasyGround(
  ground: UnitGround,
  samples: Samples,
  step: number,
  layout: Layout,
): Record<'factor' | 'effort', number[]> {
  const { x, y, left, right } = samples;
  const radius = layout.largestRadius;
  const frontage = Math.max(layout.frontage, 4 * radius);
  const sides = Array.from(x, (_, at) => rightOf(samples, at));
  const factors = sides.map((side, at) => {
    const [dx, dy] = [BESIDE_PATH * radius * side.x, BESIDE_PATH * radius * side.y];
    return Math.max(ground.factorAt(x[at] + dx, y[at] + dy), ground.factorAt(x[at] - dx, y[at] - dy)) || 1;
  });

  const reach = frontage + 2 * radius;
  const stride = Math.ceil(frontage / LOOKS_IN_A_FRONTAGE / step);
  const near = Math.ceil(Math.max(layout.frontage, radius) / step);
  const runs: Pinch[][] = [];
  for (let first = 0; first < x.length; first += stride) {
    const last = Math.min(first + stride, x.length) - 1;
    const at = (first + last) >> 1;
    const look = (sign: number, room: number): Edge =>
      edgeBeside(ground, { x: x[at], y: y[at] }, sides[at], sign, radius, Math.min(reach, room), factors[at]);
    const [toLeft, toRight] = [look(-1, left[at]), look(1, right[at])];
    const slow = Math.min(toLeft.factor, toRight.factor);
    if (slow === Infinity) continue;
    // Ground on one side that the path itself is about to cross, or has just crossed, is crossed in shape.
    const isCrossed = SLOWER * Math.min(...factors.slice(Math.max(0, at - near), at + near + 1)) < slow;
    if (isCrossed && (toLeft === NO_EDGE || toRight === NO_EDGE)) continue;
    const pinch = { first, last, left: toLeft.apart, right: toRight.apart, easy: factors[at], slow };
    if (runs.at(-1)?.at(-1)!.last === first - 1) runs.at(-1)!.push(pinch);
    else runs.push([pinch]);
  }

  const efforts = factors.map((factor) => step / factor);
  const verdicts = runs.map((run) => lossesOn(run, samples, step, layout));
  runs.forEach((run, index) => {
    const { filing, wading } = verdicts[index];
    const count = run.at(-1)!.last + 1 - run[0].first;
    for (let at = run[0].first; at < run[0].first + count; at++)
      efforts[at] += Math.min(filing, wading) / count;
    for (const pinch of filing < wading ? run : []) {
      // A corner may lie anywhere between two looks. Only a unit's centre counts, so half of it may overhang.
      for (
        let at = Math.max(0, pinch.first - stride + 1);
        at < Math.min(x.length, pinch.last + stride);
        at++
      ) {
        left[at] = Math.min(left[at], pinch.left + radius / 2);
        right[at] = Math.min(right[at], pinch.right + radius / 2);
      }
    }
  });
  let sum = 0;
  return { factor: factors, effort: efforts.map((effort) => (sum += effort)) };
}

function rightOf({ x, y }: Samples, at: number): Vec2 {
  const [before, after] = [Math.max(0, at - 1), Math.min(x.length - 1, at + 1)];
  const length = hypot(x[after] - x[before], y[after] - y[before]) || 1;
  return { x: (y[before] - y[after]) / length, y: (x[after] - x[before]) / length };
}

interface Edge {
  readonly apart: number;
  readonly factor: number;
}

const NO_EDGE: Edge = { apart: Infinity, factor: Infinity };

/** How far to one side ground that is slower than `easy` begins, and its factor. */
function edgeBeside(
  ground: UnitGround,
  from: Vec2,
  side: Vec2,
  sign: number,
  radius: number,
  room: number,
  easy: number,
): Edge {
  const pointAt = (apart: number): Vec2 => ({
    x: from.x + sign * side.x * apart,
    y: from.y + sign * side.y * apart,
  });
  const isEasy = (near: number, far: number): boolean =>
    ground.navMesh.costAlong(pointAt(near), pointAt(far)) <= (far - near + (1 - SLOWER) * radius) / easy;
  let [near, far] = [BESIDE_PATH * radius, room - radius / 2];
  if (far <= near || isEasy(near, far)) return NO_EDGE;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (near + far) / 2;
    if (isEasy(near, middle)) near = middle;
    else far = middle;
  }
  const { x, y } = pointAt(far);
  const factor = ground.factorAt(x, y);
  return factor > 0 && factor < SLOWER * easy ? { apart: near, factor } : NO_EDGE;
}

/** The time lost, at a speed of 1, by filing through the easy ground, and by going in shape at the pace of the slow. */
function lossesOn(
  run: readonly Pinch[],
  { left, right }: Samples,
  step: number,
  layout: Layout,
): Record<'filing' | 'wading', number> {
  const { frontage, halfDepth, largestRadius } = layout;
  const pitch = CLUSTER_SPACING * largestRadius;
  let [filing, wading, slowest] = [0, 0, 0];
  for (const pinch of run) {
    const width = Math.min(pinch.left, left[pinch.first]) + Math.min(pinch.right, right[pinch.first]);
    const walled = left[pinch.first] + right[pinch.first];
    const fileOf = (room: number): number =>
      room < SQUEEZE * frontage ? (layout.right.length * square(pitch)) / Math.max(room, pitch) : 0;
    filing = Math.max(filing, (fileOf(width) - fileOf(walled)) / pinch.easy);
    const loss = 1 / pinch.slow - 1 / pinch.easy;
    wading += (pinch.last + 1 - pinch.first) * step * loss;
    slowest = Math.max(slowest, loss);
  }
  return { filing, wading: wading + 2 * halfDepth * slowest };
}
