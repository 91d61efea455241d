import UPlot from 'uplot';
import { GRAVITY } from '../../world/gravity.ts';
import { css, faded } from '../gfx/colour.ts';
import { PALETTE } from '../gfx/palette.ts';
import { type CarSample, WINDOW_SECONDS } from './car-history.ts';
import { KM_PER_HOUR } from './format.ts';
import { area, axis, QUIET } from './plot-style.ts';

const G_SAMPLES = 60;
const HEIGHT = 76;

const quiet = { ...QUIET, height: HEIGHT };
const lastSeconds: UPlot.Scale = {
  time: false,
  range: (_plot, _min, max) => [(max ?? 0) - WINDOW_SECONDS, max ?? 0],
};

export function createPlots(parent: HTMLElement): (samples: CarSample[]) => void {
  const overTime = (
    title: string,
    width: number,
    range: UPlot.Scale.Range,
    ...series: UPlot.Series[]
  ): UPlot =>
    new UPlot(
      {
        ...quiet,
        title,
        width,
        scales: { x: lastSeconds, y: { range } },
        axes: [{ show: false }, axis(26)],
        series: [{}, ...series],
      },
      [],
      parent,
    );
  const speed = overTime(
    'Speed, km/h',
    170,
    (_plot, _min, max) => [0, Math.max(10, max * 1.1)],
    area(PALETTE.sky),
  );
  const pedals = overTime('Throttle and brake', 140, [0, 1], area(PALETTE.mint), {
    ...area(PALETTE.rose),
    dash: [4, 2],
  });

  let limit = 1;
  const both: UPlot.Scale = { time: false, range: () => [-limit, limit] };
  const dots: UPlot.Series.PathBuilder = (plot) => {
    const [across, along] = plot.data[1] as unknown as number[][];
    across.forEach((_, index) => {
      const size = UPlot.pxRatio * (index === across.length - 1 ? 5 : 2);
      plot.ctx.fillStyle = css(faded(PALETTE.amber, (index + 1) / across.length));
      plot.ctx.fillRect(
        plot.valToPos(across[index], 'x', true) - size / 2,
        plot.valToPos(along[index], 'y', true) - size / 2,
        size,
        size,
      );
    });
    return null;
  };
  const pair = (across: number[], along: number[]): UPlot.AlignedData =>
    [null, [across, along]] as unknown as UPlot.AlignedData;
  const circle = new UPlot(
    {
      ...quiet,
      mode: 2,
      title: 'g-g',
      width: HEIGHT + 16,
      scales: { x: both, y: both },
      axes: [{ ...axis(0), values: () => [] }, axis(24)],
      series: [
        {},
        {
          facets: [
            { scale: 'x', auto: true },
            { scale: 'y', auto: true },
          ],
          paths: dots,
        },
      ],
    },
    pair([], []),
    parent,
  );

  return (samples) => {
    const column = (key: keyof CarSample, unit: number = 1): number[] =>
      samples.map((sample) => sample[key] * unit);
    speed.setData([column('time'), column('speed', KM_PER_HOUR)]);
    pedals.setData([column('time'), column('throttle'), column('brake')]);
    const [across, along] = (['gLat', 'gLong'] as const).map((key) =>
      column(key, 1 / GRAVITY).slice(-G_SAMPLES),
    );
    limit = Math.min(6, Math.ceil(Math.max(2, ...across.map(Math.abs), ...along.map(Math.abs))));
    circle.setData(pair(across, along));
  };
}
