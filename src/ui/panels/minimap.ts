import { extentOf } from '../director.ts';
import { Sketch } from '../paint/sketch.ts';
import { reliefsOf } from '../paint/walls.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel } from './dom.ts';

/** The whole scene in small. Clicking or dragging on it moves the camera. */
export function minimap(bench: Workbench): Panel {
  const element = el('canvas', { className: 'card minimap', role: 'img', ariaLabel: 'Minimap' });
  let sketch: Sketch;
  let sketched: unknown[] = [];

  element.onpointerdown = element.onpointermove = ({ buttons, offsetX, offsetY, pointerId }) => {
    if (buttons !== 1) return;
    const { extent, pixel } = sketch;
    element.setPointerCapture(pointerId);
    bench.director.lookAt({ x: extent.minX + offsetX * pixel, y: extent.minY + offsetY * pixel });
  };

  return {
    element,
    refresh() {
      const { sim, selected, car, camera } = bench;
      const inputs = [sim, reliefsOf(sim.ground.terrain)[0], devicePixelRatio];
      if (inputs.some((input, index) => input !== sketched[index]))
        sketch = new Sketch(element, sim, extentOf(sim), [168, 112]);
      sketched = inputs;
      sketch.drawBodies(selected, car?.id);
      sketch.drawFrame(camera.visible);
    },
  };
}
