import type { Library } from '../files/library.ts';
import type { DrawerName, Workbench } from '../workbench.ts';
import { results, startLights } from './ceremony.ts';
import { el, type Panel } from './dom.ts';
import { expectations } from './expectations.ts';
import { explain } from './explain.ts';
import { make } from './make.ts';
import { hint, notice } from './messages.ts';
import { minimap } from './minimap.ts';
import { orderBar } from './order-bar.ts';
import { raceSetup } from './race-setup.ts';
import { telemetry } from './telemetry.ts';
import { timeline } from './timeline.ts';
import { type Dialogs, topBar } from './top-bar.ts';
import { tower } from './tower.ts';
import { tune } from './tune.ts';

const REFRESH_MS = 100;

/** Shows whichever of its panels the top bar has chosen. */
function drawer(bench: Workbench, panels: Record<DrawerName, Panel>): Panel {
  const element = el('section', 'card drawer', ...Object.values(panels).map((panel) => panel.element));
  return {
    element,
    refresh() {
      element.hidden = !bench.drawer;
      for (const [name, panel] of Object.entries(panels)) panel.element.hidden = name !== bench.drawer;
      if (bench.drawer) panels[bench.drawer].refresh?.();
    },
  };
}

/** Lays out every panel over the world. The result keeps them up to date: call it each frame. */
export function createHud(bench: Workbench, library: Library, dialogs: Dialogs): () => void {
  const panels: Panel[] = [];
  const place = (panel: Panel): HTMLElement => (panels.push(panel), panel.element);
  const drawers = {
    explain: explain(bench),
    tune: tune(bench),
    race: raceSetup(bench, library),
    make: make(bench, library),
  };
  const hud = el(
    'div',
    { id: 'hud' },
    place(topBar(bench, library, dialogs)),
    el('div', 'column right', place(drawer(bench, drawers)), place(expectations(bench))),
    el('div', 'column left', place(tower(bench)), el('div', 'low', place(minimap(bench)))),
    el('div', 'column middle', ...[hint, notice, startLights, results].map((create) => place(create(bench)))),
    el('div', 'dock', place(orderBar(bench)), place(telemetry(bench))),
    place(timeline(bench)),
  );
  document.body.append(hud);

  let due = 0;
  for (const type of ['click', 'keydown', 'pointerup']) addEventListener(type, () => (due = 0));
  // After a mouse click the keys go back to the world, or Space would press the same button again.
  addEventListener('click', ({ detail, target }) => {
    const pressed =
      detail > 0 &&
      (target as Element).closest('button, summary, [type=range], [type=checkbox], .tune [tabindex]');
    if (pressed && !document.querySelector('dialog[open]')) document.querySelector('canvas')!.focus();
  });
  return () => {
    if (performance.now() < due) return;
    due = performance.now() + REFRESH_MS;
    for (const panel of panels) panel.refresh?.();
  };
}
