import type { Vec2 } from '../../math/vector.ts';
import type { Camera } from '../gfx/camera.ts';
import { type Colour, css } from '../gfx/colour.ts';
import { el, setText, syncRows } from '../panels/dom.ts';

/** Words that stand over places in the world. They are page text, so any script shows and is sharp. */
export class Labels {
  readonly element = el('div', { id: 'labels', ariaHidden: 'true' });
  private pending: { at: Vec2; text: string; colour: Colour }[] = [];

  add(at: Vec2, text: string, colour: Colour): void {
    this.pending.push({ at, text, colour });
  }

  /** Shows those added since the last call. */
  flush(camera: Camera): void {
    syncRows(this.element, this.pending.length, () => el('span'));
    this.pending.forEach(({ at, text, colour }, index) => {
      const label = this.element.children[index] as HTMLElement;
      const { x, y } = camera.toScreen(at);
      setText(label, text);
      label.style.borderColor = css(colour);
      label.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -120%)`;
    });
    this.pending = [];
  }
}
