import UPlot from 'uplot';
import { css } from '../gfx/colour.ts';
import { PALETTE } from '../gfx/palette.ts';
import { examinedIn } from '../testing/examined-result.ts';
import { MetricHistory } from '../testing/metric-history.ts';
import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText } from './dom.ts';
import { clock } from './format.ts';
import { area, axis, QUIET } from './plot-style.ts';

const BOUND: UPlot.Series = { stroke: css(PALETTE.amber), width: 1.5, dash: [5, 3], points: { show: false } };
const BREACH: UPlot.Series = {
  stroke: css(PALETTE.rose),
  points: { show: true, size: 8, fill: css(PALETTE.rose) },
};

function createPlot(parent: HTMLElement): UPlot {
  const options: UPlot.Options = {
    ...QUIET,
    width: 244,
    height: 120,
    padding: [8, 14, 0, 0],
    scales: { x: { time: false, range: (_plot, _min, max) => [0, max || 1] } },
    axes: [{ ...axis(18), space: 44, values: (_plot, times) => times.map((time) => `${time} s`) }, axis(34)],
    series: [{}, area(PALETTE.sky), BOUND, BOUND, BREACH],
  };
  return new UPlot(options, [], parent);
}

/** The examined expectation: what happened, and its metric against its bounds from the start until now. */
export function verdictPlot(bench: Workbench): Panel {
  const [words, figure] = [el('p'), el('div', { role: 'img', ariaLabel: 'The metric against its bound' })];
  const goThere = (): void => {
    const { index, result } = examinedIn(bench)!;
    bench.testing = { ...bench.testing, examined: bench.session.scenario.expect[index] };
    bench.pace.paused = true;
    bench.session.seek(result.tick!);
    const [culprit] = result.evidence?.bodies ?? [];
    const { minX, minY, maxX, maxY } = bench.camera.visible;
    if (culprit && !(culprit.x > minX && culprit.x < maxX && culprit.y > minY && culprit.y < maxY))
      bench.cameraControl.lookAt(culprit);
  };
  const go = button('Go to the verdict', goThere);
  const element = el('div', 'stack examined', words, figure, go);
  let plot: UPlot | undefined;
  let history: MetricHistory | undefined;
  bench.tickListeners.add(
    () => bench.drawer === 'test' && history?.trace.session === bench.session && history.trace.note(),
  );

  return {
    element,
    refresh() {
      const { session, sim } = bench;
      const examined = examinedIn(bench);
      element.hidden = !examined;
      if (!examined) return void (history = undefined);
      const { index, result } = examined;
      const expectation = session.scenario.expect[index];
      if (history?.trace.session !== session || history.expectation !== expectation)
        history = new MetricHistory(session, expectation);
      setText(words, result.message);
      go.hidden = result.status === 'pending';
      setText(go.lastElementChild!, `Go to ${clock((result.tick ?? 0) * sim.dt, 1, true)}`);

      const points = history.points(result);
      const values = points.map(([, value]) => (Number.isFinite(value) ? value : null));
      const failedAt = result.status === 'failed' ? result.tick : undefined;
      (plot ??= createPlot(figure)).setData([
        points.map(([tick]) => tick * sim.dt),
        values,
        points.map(() => expectation.atLeast ?? null),
        points.map(() => expectation.atMost ?? null),
        points.map(([tick], at) => (tick === failedAt ? values[at] : null)),
      ]);
    },
  };
}
