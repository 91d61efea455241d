import { distance, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { linkEndRadius, paintLink } from '../paint/passages.ts';
import { grainOf } from '../scenes/extent.ts';
import type { Workbench } from '../workbench.ts';
import { eraseLinkAt, linkAt } from './erase.ts';
import { checkHasField } from './outline-drag.ts';
import { freshName, tidy } from './picking.ts';

/** Draws a link from the press to the release, and deletes one on a right click at either end. */
export class LinkTool implements Tool {
  private pointer?: Vec2;

  constructor(private readonly bench: Workbench) {}

  press({ at: from, secondary }: Press): Gesture | undefined {
    const { bench } = this;
    if (secondary) return linkAt(bench, from) && { finish: () => eraseLinkAt(bench, from) };
    checkHasField(bench, 'Links');
    const { pixel } = bench.camera;
    const { seconds, oneWay } = bench.brush;
    let to = from;
    return {
      move: (at) => (to = at),
      paint: (mesh) => paintLink(mesh, { from, to, oneWay }, linkEndRadius(grainOf(bench.sim), pixel)),
      finish: () => {
        if (distance(from, to) < CLICK_PIXELS * pixel)
          return bench.say('Drag from one end of the link to the other.');
        if (![from, to].every(({ x, y }) => bench.sim.ground.bareTerrain.isOpen(x, y)))
          throw new InputError('Both ends of a link must be on open ground.');
        const ends = { from: tidy(from, pixel), to: tidy(to, pixel) };
        bench.issue({
          do: 'addLink',
          name: freshName(bench, 'link'),
          ...ends,
          seconds,
          ...(oneWay && { oneWay }),
        });
      },
    };
  }

  erase(): void {
    if (this.pointer) eraseLinkAt(this.bench, this.pointer);
  }

  paint(_mesh: QuadMesh, pointer: Vec2 | undefined): void {
    this.pointer = pointer;
  }
}
