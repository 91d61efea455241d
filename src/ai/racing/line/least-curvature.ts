import { BarrierMethod } from './barrier-method.ts';
import type { Draft } from './draft.ts';

const SIDEWAYS = Float64Array.of(0, 1, 0, 0);

/** Slides the line to the least sum of squared curvature that its edges allow. */
export function leastCurvature(draft: Draft): boolean {
  const { spline, spacing } = draft;
  const method = new BarrierMethod(spline.count, 4, draft.posts.length);
  const slopes = new Float64Array(4);
  const lengthSlopes = new Float64Array(4);
  const state = (): void => {
    for (let index = 0; index < spline.count; index++) {
      const first = spline.wrap(index - 1);
      const turn = spline.bend(index, slopes) * spacing;
      const length = spline.span(index, lengthSlopes) / spacing;
      for (let step = 0; step < 3; step++) slopes[step] *= spacing * spacing;
      method.cost(first, slopes, turn * length, length);
      method.cost(first, lengthSlopes, (turn * turn) / 2, 0);
      method.cost(first, SIDEWAYS, 0, 1e-5 + turn * turn * turn * turn);
    }
    draft.fenceIn(method, 1);
  };
  return method.minimise(1e-3, 1e-5, state, (step) => spline.slide((index) => step[index] * spacing));
}
