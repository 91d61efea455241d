import { square } from '../../../math/scalar.ts';
import { BarrierMethod } from './barrier-method.ts';
import type { LineDraft } from './draft.ts';

const SIDEWAYS = Float64Array.of(0, 1, 0, 0);

/** Slides the line to the least sum of squared curvature that its edges allow. */
export function leastCurvature(draft: LineDraft): boolean {
  const { spline, spacing } = draft;
  const method = new BarrierMethod(spline.count, 4, draft.constraints);
  const slopes = new Float64Array(4);
  const lengthSlopes = new Float64Array(4);
  // Costs are scaled so that the barrier weighs the same on a gentle oval as on a kart track.
  const meanCost =
    spline.x.reduce((sum, _, index) => sum + square(spline.bend(index, slopes) * spacing), 0) / spline.count;
  const scale = 0.02 / meanCost;
  const state = (): void => {
    for (let index = 0; index < spline.count; index++) {
      const first = spline.wrap(index - 1);
      const turn = spline.bend(index, slopes) * spacing;
      const length = spline.span(index, lengthSlopes) / spacing;
      for (let step = 0; step < 3; step++) slopes[step] *= spacing * spacing;
      method.cost(first, slopes, scale * turn * length, scale * length);
      method.cost(first, lengthSlopes, (scale * turn * turn) / 2, 0);
      method.cost(first, SIDEWAYS, 0, 1e-5 + scale * square(turn * turn));
    }
    draft.fenceIn(method, 1);
  };
  return method.minimise(1e-3, 1e-5, state, (step) => spline.slide((index) => step[index] * spacing));
}
