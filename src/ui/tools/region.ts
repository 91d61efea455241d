import { boxAround } from '../../math/vector.ts';
import { CLICK_PIXELS, type Tool } from '../input/gesture.ts';
import { paintRegion } from '../paint/verdict.ts';
import type { Testing } from '../testing/examined.ts';
import type { Workbench } from '../workbench.ts';
import { tidy } from './picking.ts';

/** Drags the region of the next expectation, once. */
export function regionTool(bench: Workbench): Tool {
  return {
    press({ at, secondary }) {
      if (secondary) return undefined;
      const { pixel } = bench.camera;
      let rect: Testing['rect'];
      return {
        move(to) {
          const { minX, minY, maxX, maxY } = boxAround([at, to]);
          const size = { x: maxX - minX, y: maxY - minY };
          const isBox = Math.min(size.x, size.y) > CLICK_PIXELS * pixel;
          rect = isBox ? [...tidy({ x: minX, y: minY }, pixel), ...tidy(size, pixel)] : undefined;
        },
        paint: (mesh) => rect && paintRegion(mesh, { rect }, pixel),
        finish() {
          if (!rect) return;
          bench.testing = { ...bench.testing, rect };
          bench.tool = 'command';
        },
      };
    },
  };
}
