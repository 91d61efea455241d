import { css } from '../gfx/colour.ts';
import { surfaceColour } from '../paint/surfaces.ts';
import { surfacesOnOffer } from '../tools/gaits.ts';
import { factorOf, setFactor, strokeWidth } from '../tools/surfaces.ts';
import type { Brush, Workbench } from '../workbench.ts';
import { choice, el, field, numberInput, type Panel, setOptions } from './dom.ts';

const OTHER = 'another name…';

function anyNumber(value: number, min: number, max: number): HTMLInputElement {
  return Object.assign(numberInput(value, min, max), { step: 'any' });
}

/** What the Surface tool paints, and how. */
export function surfaceBrush(bench: Workbench): Panel {
  const { brush } = bench;
  const surface = choice([brush.surface], brush.surface);
  const name = el('input', { type: 'text', maxLength: 100, required: true, spellcheck: false });
  const factor = anyNumber(1, 0, 1000);
  const manner = choice(['stroke', 'box', 'outline'], brush.manner);
  const width = anyNumber(1, 0.01, 1e6);
  const [naming, widening] = [field('Name', name), field('Width', width)];
  factor.title = "A factor on units' speed here. 0 keeps them out";
  surface.onchange = name.oninput = () =>
    (brush.surface = surface.value === OTHER ? name.value.trim() || brush.surface : surface.value);
  factor.onchange = () => factor.reportValidity() && setFactor(bench, brush.surface, factor.valueAsNumber);
  manner.onchange = () => (brush.manner = manner.value as Brush['manner']);
  width.oninput = () => width.checkValidity() && (brush.width = width.valueAsNumber);
  width.onchange = () => width.reportValidity();
  let listed: unknown;
  return {
    element: el(
      'div',
      'stack',
      field('Surface', surface),
      naming,
      field('Speed ×', factor),
      field('Shape', manner),
      widening,
    ),
    refresh() {
      const { ground } = bench.sim;
      if (listed !== ground.layout) {
        const own = surface.value === OTHER ? [] : [brush.surface];
        setOptions(surface, [...new Set([...surfacesOnOffer(ground), 'ground', ...own]), OTHER]);
      }
      listed = ground.layout;
      naming.hidden = surface.value !== OTHER;
      widening.hidden = brush.manner !== 'stroke';
      surface.style.boxShadow = `inset 0 -3px ${css(surfaceColour(brush.surface))}`;
      if (document.activeElement !== factor) factor.value = `${factorOf(bench, brush.surface)}`;
      if (document.activeElement !== width) width.value = `${strokeWidth(bench)}`;
    },
  };
}

/** What the Link tool draws. */
export function linkBrush({ brush }: Workbench): HTMLElement {
  const seconds = anyNumber(brush.seconds, 0, 1e6);
  const ways = choice(['both ways', 'one way'], 'both ways');
  seconds.oninput = () => seconds.reportValidity() && (brush.seconds = seconds.valueAsNumber);
  ways.onchange = () => (brush.oneWay = ways.selectedIndex === 1);
  return el('div', 'stack', field('Seconds', seconds), field('Goes', ways));
}
