import { withoutExpectation } from '../testing/draft.ts';
import { examinedIn } from '../testing/examined-result.ts';
import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText, syncRows } from './dom.ts';
import { showTally } from './tally.ts';
import { verdictPlot } from './verdict-plot.ts';

const MARKS = { pending: '○', passed: '✓', failed: '✗' };

/** The document's expectations as they pass or fail, with the plot of one of them under its row. */
export function expectations(bench: Workbench): Panel {
  const [count, list] = [el('span'), el('ul')];
  const plot = verdictPlot(bench);
  const element = el(
    'div',
    'stack expectations',
    el('header', 'row', el('h3', {}, 'Expectations'), count),
    list,
  );

  let shownFor: Workbench['testing'] | undefined;

  function createRow(index: number): HTMLElement {
    const examine = (): void => {
      const examined = bench.session.scenario.expect[index];
      bench.testing = {
        ...bench.testing,
        examined: examined === bench.testing.examined ? undefined : examined,
      };
    };
    const remove = (): void => bench.change(withoutExpectation(index));
    return el(
      'li',
      {},
      el('button', { onclick: examine }, el('span'), el('span'), el('span', 'muted')),
      button(`Remove expectation ${index + 1}`, remove, { icon: 'close', bare: true }),
    );
  }

  return {
    element,
    refresh() {
      const { results } = bench.session.run;
      const examined = examinedIn(bench);
      element.hidden = results.length === 0;
      showTally(count, results);
      syncRows(list, results.length, createRow);
      results.forEach(({ status, description, value }, index) => {
        const row = list.children[index];
        const [mark, text, reading] = row.firstElementChild!.children;
        const isOpen = index === examined?.index;
        Object.assign(mark, { className: status, ariaLabel: status });
        row.firstElementChild!.ariaExpanded = `${isOpen}`;
        setText(mark, MARKS[status]);
        setText(text, description);
        setText(reading, value === undefined || Number.isNaN(value) ? '' : `${Number(value.toFixed(2))}`);
        if (isOpen && plot.element.parentElement !== row) row.append(plot.element);
      });
      plot.refresh!();
      if (bench.testing === shownFor || bench.session.goal !== undefined) return;
      shownFor = bench.testing;
      // The buttons that open a failure may be a long scroll away from it.
      if (examined && !shownFor.rect) list.children[examined.index].scrollIntoView({ block: 'nearest' });
    },
  };
}
