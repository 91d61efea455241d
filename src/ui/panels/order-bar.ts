import type { DragShape } from '../../excalibur/gestures.ts';
import type { OrderOptions, Workbench } from '../workbench.ts';
import { button, el, type Panel, setPressed, setText } from './dom.ts';
import type { IconName } from './icons.ts';

const SHAPE_HINTS: Record<DragShape, string> = {
  line: 'Line: drag its front. The wheel sets the ranks',
  circle: 'Circle: drag from its centre',
  wedge: 'Wedge: drag its width',
  box: 'Box: drag its width',
  column: 'Column: drag its width. The wheel sets the files',
  arrow: 'Arrow: drag its width',
  cluster: 'Cluster: drag the way to face',
  curve: 'Curve: draw any line or loop',
  bezier: 'Bézier: draw a stroke, which is smoothed',
};
export const SHAPES = Object.keys(SHAPE_HINTS) as DragShape[];

const SWITCHES: [Exclude<keyof OrderOptions, 'shape'>, string, string, IconName?][] = [
  ['ranked', 'Ranked', 'Exact slots, heavy units in front. Otherwise the shape forms by steering alone'],
  ['loose', 'Loose', 'Travel as a flock, and take the shape on the way in'],
  ['rush', 'Rush', 'Each at full speed, forming on arrival'],
  ['queue', 'Queue', 'Add orders to those already given (Q)', 'queue'],
  ['patrol', 'Patrol', 'Patrol to the next place clicked (P)', 'patrol'],
];

export function halt(bench: Workbench, how: 'stop' | 'hold'): void {
  const units = bench.selectedIds;
  if (units.length === 0) return;
  bench.issue(how === 'hold' && bench.orders.queue ? { do: how, units, queue: true } : { do: how, units });
}

/** Shapes, styles and orders for the selected units. */
export function orderBar(bench: Workbench): Panel {
  const { orders } = bench;
  const count = el('strong');
  const shapes = SHAPES.map((shape) =>
    button(shape, () => (orders.shape = shape), { icon: shape, bare: true, hint: SHAPE_HINTS[shape] }),
  );
  const switches = SWITCHES.map(([key, label, hint, icon]) =>
    button(label, () => (orders[key] = !orders[key]), { hint, icon, bare: Boolean(icon) }),
  );
  const element = el(
    'section',
    { className: 'card orders', ariaLabel: 'Orders' },
    el('div', 'row shapes', ...shapes),
    el(
      'div',
      'row',
      count,
      el('span', 'divider'),
      ...switches,
      button('Stop', () => halt(bench, 'stop'), { icon: 'stop', bare: true, hint: 'Stop (X)' }),
      button('Hold', () => halt(bench, 'hold'), { icon: 'hold', bare: true, hint: 'Hold ground (H)' }),
      button('Deselect', () => (bench.selected = new Set()), {
        icon: 'close',
        bare: true,
        hint: 'Deselect (Esc)',
      }),
    ),
  );
  return {
    element,
    refresh() {
      const { size } = bench.selected;
      element.hidden = size === 0;
      setText(count, `${size.toLocaleString('en')} ${size === 1 ? 'unit' : 'units'}`);
      shapes.forEach((shape, index) => setPressed(shape, SHAPES[index] === orders.shape));
      switches.forEach((toggle, index) => setPressed(toggle, orders[SWITCHES[index][0]]));
    },
  };
}
