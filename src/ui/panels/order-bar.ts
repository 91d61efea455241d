import { type DragShape, usualSight } from '../../excalibur/gestures.ts';
import { MAX_MAGNITUDE } from '../../sim/fields.ts';
import { focusWorld } from '../input/focus.ts';
import type { OrderOptions, Workbench } from '../workbench.ts';
import { button, el, type Panel, setPressed, setText } from './dom.ts';
import { plural } from './format.ts';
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

type Switch<Key> = [Key, string, string, IconName?];

const SWITCHES: Switch<'ranked' | 'loose' | 'rush' | 'queue'>[] = [
  ['ranked', 'Ranked', 'Exact slots, heavy units in front. Otherwise the shape forms by steering alone'],
  ['loose', 'Loose', 'Travel as a flock, and take the shape on the way in'],
  ['rush', 'Rush', 'Each at full speed, forming on arrival'],
  ['queue', 'Queue', 'Add orders to those already given (Q)', 'queue'],
];
const ARMED: Switch<'patrol' | 'attack' | 'face'>[] = [
  [
    'attack',
    'Attack-move',
    'Attack-move: break off for enemies on the way to the next place clicked (T)',
    'attack',
  ],
  ['patrol', 'Patrol', 'Patrol to the next place clicked (P)', 'patrol'],
  ['face', 'Face', 'Face the next place clicked, or along a drag (V)', 'face'],
];

/** A box for a gap, which may be left empty. */
function gapBox(
  orders: OrderOptions,
  key: 'sight' | 'range',
  name: string,
  title: string,
): Required<Panel> & { box: HTMLInputElement } {
  const box = el('input', { type: 'number', min: '0', max: `${MAX_MAGNITUDE}`, step: 'any' });
  box.oninput = () =>
    box.reportValidity() && (orders[key] = box.value === '' ? undefined : box.valueAsNumber);
  box.onkeydown = (event) => void (event.key === 'Enter' && focusWorld());
  return {
    box,
    element: el('label', { className: 'gap muted', title }, name, box),
    refresh: () => void (document.activeElement !== box && (box.value = `${orders[key] ?? ''}`)),
  };
}

export function haltSelected(bench: Workbench, how: 'stop' | 'hold'): void {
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
  const armed = ARMED.map(([key, label, hint, icon]) =>
    button(label, () => bench.toggleArmed(key), { hint, icon, bare: true }),
  );
  const range = gapBox(
    orders,
    'range',
    'Range',
    'The gap at which they stop from a target. Empty leaves each its own',
  );
  const sight = gapBox(orders, 'sight', 'Sight', 'The gap at which an attack-move sees an enemy');
  range.box.placeholder = 'own';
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
      button('Deselect', () => (bench.selected = []), {
        icon: 'close',
        bare: true,
        hint: 'Deselect (Esc)',
      }),
    ),
    el(
      'div',
      'row',
      ...armed,
      button('Stop', () => haltSelected(bench, 'stop'), { icon: 'stop', bare: true, hint: 'Stop (X)' }),
      button('Hold', () => haltSelected(bench, 'hold'), {
        icon: 'hold',
        bare: true,
        hint: 'Hold ground (H)',
      }),
      range.element,
      sight.element,
    ),
  );
  return {
    element,
    refresh() {
      const { army } = bench.sim;
      const rows = bench.selected.rowsIn(army);
      element.hidden = rows.length === 0;
      setText(count, plural(rows.length, 'unit'));
      sight.box.placeholder = `${usualSight(army, rows)}`;
      for (const gap of [range, sight]) gap.refresh();
      armed.forEach((toggle, index) => setPressed(toggle, orders[ARMED[index][0]]));
      shapes.forEach((shape, index) => setPressed(shape, SHAPES[index] === orders.shape));
      switches.forEach((toggle, index) => setPressed(toggle, orders[SWITCHES[index][0]]));
    },
  };
}
