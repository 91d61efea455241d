import type { Library } from '../files/library.ts';
import type { DrawerName, Workbench } from '../workbench.ts';
import { results, startLights } from './start-and-finish.ts';
import { el, type Panel } from './dom.ts';
import { make } from './make.ts';
import { hint, notice } from './messages.ts';
import { minimap } from './minimap.ts';
import { onDemand } from './on-demand.ts';
import { orderBar } from './order-bar.ts';
import { tally } from './tally.ts';
import { telemetry } from './telemetry.ts';
import { timeline } from './timeline.ts';
import { type Dialogs, topBar } from './top-bar.ts';
import { tower } from './tower.ts';

const REFRESH_MS = 100;
/** While the scene plays, panels take no more than one part in this many of the time. */
const TIME_SHARE = 12;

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
    explain: onDemand(async () => (await import('./explain.ts')).explain(bench)),
    tune: onDemand(async () => (await import('./tune.ts')).tunePanel(bench)),
    race: onDemand(async () => (await import('./race-setup.ts')).raceSetupPanel(bench, library)),
    make: make(bench, library),
    script: onDemand(async (parent) => {
      const { ScriptEditor } = await import('../script/editor.ts');
      return new ScriptEditor(bench, parent, () => library.save());
    }, 'script'),
    test: onDemand(async () => (await import('./test-drawer.ts')).testDrawer(bench)),
  };
  const hud = el(
    'div',
    { id: 'hud' },
    place(topBar(bench, library, dialogs)),
    el('div', 'column right', place(drawer(bench, drawers)), place(tally(bench))),
    el('div', 'column left', place(tower(bench)), el('div', 'low', place(minimap(bench)))),
    el('div', 'column middle', ...[hint, notice, startLights, results].map((create) => place(create(bench)))),
    el('div', 'dock', place(orderBar(bench)), place(telemetry(bench))),
    place(timeline(bench)),
  );
  document.body.append(hud);

  let due = 0;
  for (const type of ['click', 'keydown', 'pointerup']) addEventListener(type, () => (due = 0));
  return () => {
    const start = performance.now();
    if (start < due) return;
    due = start + REFRESH_MS;
    for (const panel of panels) panel.refresh?.();
    if (!bench.pace.paused) due = Math.max(due, start + TIME_SHARE * (performance.now() - start));
  };
}
