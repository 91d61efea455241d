import type { Workbench } from '../workbench.ts';
import { el, type Panel, setText, syncRows } from './dom.ts';

const MARKS = { pending: '○', passed: '✓', failed: '✗' };

/** The scenario's expectations, as they pass or fail. */
export function expectations(bench: Workbench): Panel {
  const [title, tally, list] = [el('strong', {}, 'Expectations '), el('span'), el('ul')];
  const element = el('details', 'card expectations', el('summary', {}, title, tally), list);
  return {
    element,
    refresh() {
      const { results } = bench.session.run;
      element.hidden = results.length === 0;
      const [passed, failed] = ['passed', 'failed'].map(
        (wanted) => results.filter(({ status }) => status === wanted).length,
      );
      setText(tally, failed > 0 ? `${failed} of ${results.length} failed` : `${passed} of ${results.length}`);
      tally.className = failed > 0 ? 'failed' : passed === results.length ? 'passed' : 'muted';
      if (!element.open) return;
      syncRows(list, results.length, () => el('li', {}, el('span'), el('span'), el('span', 'muted')));
      results.forEach(({ status, description, message, value }, index) => {
        const row = list.children[index] as HTMLElement;
        const [mark, text, reading] = row.children;
        mark.className = status;
        mark.ariaLabel = status;
        row.title = message;
        setText(mark, MARKS[status]);
        setText(text, status === 'failed' ? `${description}: ${message}` : description);
        setText(reading, value === undefined || status === 'failed' ? '' : `${Number(value.toFixed(2))}`);
      });
    },
  };
}
