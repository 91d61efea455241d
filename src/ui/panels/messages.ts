import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText } from './dom.ts';
import { TOOL_HINTS } from './make.ts';

const NOTICE_MS = 6000;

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
          ? 'Drag a box round some units, then right-drag where they should stand.'
          : '';
      const words = TOOL_HINTS[bench.tool] ?? bench.session.scenario.description ?? usual;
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
  return {
    element,
    refresh() {
      if (bench.notice !== shown) [shown, since] = [bench.notice, performance.now()];
      if (shown && !shown.error && !shown.lasting && performance.now() - since > NOTICE_MS)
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
