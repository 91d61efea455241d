import { type Colour, css } from '../gfx/colour.ts';
import { PALETTE } from '../gfx/palette.ts';
import { OVERLAYS } from '../paint/overlays.ts';
import { MOST_EXPLAINED, termArrowsOf } from '../paint/steering.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel, setText, syncRows } from './dom.ts';

const TIMING_MS = 1000;

interface Meter {
  name: string;
  share: number;
  text: string;
  colour: Colour;
}

function showMeters(list: HTMLElement, meters: Meter[]): void {
  syncRows(list, meters.length, () => el('li', {}, el('span'), el('i'), el('span', 'muted')));
  meters.forEach(({ name, share, text, colour }, index) => {
    const [label, bar, reading] = list.children[index].children as HTMLCollectionOf<HTMLElement>;
    setText(label, name);
    setText(reading, text);
    bar.style.cssText = `width: max(3px, ${Math.min(100, 100 * share).toFixed(0)}%); background: ${css(colour)}`;
  });
}

/** Overlays, the selected unit's steering terms, and the time that each phase takes. */
export function explain(bench: Workbench): Panel {
  const boxes = Object.entries(OVERLAYS).map(([name, [label, title]]) => {
    const box = el('input', {
      type: 'checkbox',
      name,
      onchange: () => (box.checked ? bench.overlays.add(name) : bench.overlays.delete(name)),
    });
    return { box, label: el('label', { className: 'row', title }, box, label) };
  });
  const [terms, about, phases] = [el('ul', 'meters'), el('p', 'muted'), el('ul', 'meters')];
  const steering = el('div', 'stack', el('h3', {}, 'Steering'), about, terms);
  const element = el(
    'div',
    'stack',
    el('h3', {}, 'Overlays'),
    el('div', 'checks', ...boxes.map(({ label }) => label)),
    steering,
    el('h3', {}, 'Time in each phase, ms a tick'),
    phases,
  );
  let timedAt = -Infinity;

  function showSteering(): void {
    const [id] = bench.selected.size <= MOST_EXPLAINED ? bench.selectedIds : [];
    const found = id === undefined ? [] : termArrowsOf(bench, id);
    steering.hidden = bench.sim.army.count === 0;
    const state = found.length > 0 ? 'each term as a share of its top speed' : 'at rest';
    setText(about, id === undefined ? 'Click one unit to see what steers it.' : `Unit ${id}: ${state}.`);
    const meters = found.map(({ name, colour, x, y }) => ({
      name,
      colour,
      share: Math.hypot(x, y),
      text: Math.hypot(x, y).toFixed(2),
    }));
    showMeters(terms, meters);
  }

  return {
    element,
    refresh() {
      for (const { box } of boxes) box.checked = bench.overlays.has(box.name);
      showSteering();
      if (performance.now() - timedAt < TIMING_MS) return;
      const times = bench.session.phases.take();
      if (times.length === 0) return;
      timedAt = performance.now();
      const total = times.reduce((sum, [, milliseconds]) => sum + milliseconds, 0);
      const meter = ([name, time]: [string, number]): Meter => ({
        name,
        share: time / (total || 1),
        text: time.toFixed(2),
        colour: PALETTE.sky,
      });
      showMeters(phases, [...times.map(meter), { ...meter(['whole tick', total]), colour: PALETTE.amber }]);
    },
  };
}
