import { clamp } from '../../math/scalar.ts';
import { MinimapPicture } from '../paint/sketch.ts';
import { wallPicturesOf } from '../paint/walls.ts';
import { extentOf } from '../scenes/extent.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel } from './dom.ts';

/** The whole scene in small. Clicking or dragging on it moves the camera. */
export function minimap(bench: Workbench): Panel {
  const element = el('canvas', { className: 'card minimap', role: 'img', ariaLabel: 'Minimap' });
  let sketch: MinimapPicture;
  let sketched: unknown[] = [];

  element.onpointerdown = element.onpointermove = ({ buttons, offsetX, offsetY, pointerId }) => {
    if (buttons !== 1) return;
    const { extent, pixel } = sketch;
    element.setPointerCapture(pointerId);
    bench.cameraControl.lookAt({
      x: clamp(extent.minX + offsetX * pixel, extent.minX, extent.maxX),
      y: clamp(extent.minY + offsetY * pixel, extent.minY, extent.maxY),
    });
  };

  return {
    element,
    refresh() {
      const { sim, selected, car, camera } = bench;
      const inputs = [sim, wallPicturesOf(sim.ground.bareTerrain)[0], sim.ground.layout, devicePixelRatio];
      if (inputs.some((input, index) => input !== sketched[index]))
        sketch = new MinimapPicture(element, sim, extentOf(sim), [168, 112]);
      sketched = inputs;
      sketch.drawBodies(selected, car?.id);
      sketch.drawFrame(camera.visible);
    },
  };
}
