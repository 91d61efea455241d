import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText } from './dom.ts';
import { TOOL_HINTS } from './make.ts';

const NOTICE_MS = 6000;
/** An error stays until an edit has succeeded, and at least this long. */
const LEAST_ERROR_MS = 1500;

/** With units selected, a finger does what the right button does. */
function forThisDevice(words: string): string {
  if (!matchMedia('(pointer: coarse)').matches) return words;
  return words
    .replaceAll('right-drag', 'drag')
    .replaceAll('Right-drag', 'Drag')
    .replaceAll('right-click', 'tap')
    .replaceAll('Right-click', 'Tap');
}

/** What to try in this scene, or with this tool. */
export function hint(bench: Workbench): Panel {
  const text = el('p');
  let dismissed: string | undefined;
  const close = button('Hide the hint', () => (dismissed = text.textContent), { icon: 'close', bare: true });
  const element = el('aside', 'card row hint', text, close);
  return {
    element,
    refresh() {
      const usual =
        bench.sim.army.units.rows > 0
          ? 'Drag a box round some units, then right-drag where they should stand, or right-click a target.'
          : '';
      const words = TOOL_HINTS[bench.tool] ?? forThisDevice(bench.session.scenario.description ?? usual);
      element.hidden = !words || words === dismissed;
      setText(text, words);
    },
  };
}

export function notice(bench: Workbench): Panel {
  const text = el('p', { role: 'alert' });
  const element = el(
    'div',
    'card row notice',
    text,
    button('Dismiss', () => (bench.notice = undefined), { icon: 'close', bare: true }),
  );
  let shown: Workbench['notice'];
  let since = 0;
  let scene: unknown;
  const isSpent = (error: boolean, age: number): boolean =>
    error ? age > LEAST_ERROR_MS && bench.session.document !== scene : age > NOTICE_MS;
  return {
    element,
    refresh() {
      if (bench.notice !== shown)
        [shown, since, scene] = [bench.notice, performance.now(), bench.session.document];
      if (shown && !shown.lasting && isSpent(shown.error, performance.now() - since))
        bench.notice = undefined;
      element.hidden = !shown;
      element.classList.toggle('error', shown?.error ?? false);
      setText(text, shown?.text ?? '');
    },
  };
}

/** Takes the place of the page when it cannot run. */
export function showFailure(title: string, detail: string): void {
  document.body.append(
    el('div', { className: 'card stack failure', role: 'alert' }, el('h2', {}, title), el('p', {}, detail)),
  );
}
