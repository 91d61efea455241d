import type { ExpectationResult } from '../../scenario/report.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel, setText } from './dom.ts';
import { toggleDrawer } from './top-bar.ts';

export function showTally(element: Element, results: readonly ExpectationResult[]): void {
  const [passed, failed] = ['passed', 'failed'].map(
    (wanted) => results.filter(({ status }) => status === wanted).length,
  );
  setText(element, failed > 0 ? `${failed} of ${results.length} failed` : `${passed} of ${results.length}`);
  element.className = failed > 0 ? 'failed' : passed === results.length ? 'passed' : 'muted';
}

/** How the expectations stand, at a glance. It opens the Test drawer. */
export function tally(bench: Workbench): Panel {
  const count = el('span');
  const onclick = (): void => toggleDrawer(bench, 'test');
  const element = el('button', { className: 'card tally', onclick }, el('strong', {}, 'Expectations'), count);
  return {
    element,
    refresh() {
      const { results } = bench.session.run;
      element.hidden = results.length === 0 || bench.drawer === 'test';
      showTally(count, results);
    },
  };
}
