import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { GRAVITY } from '../../world/gravity.ts';
import { type Colour, css, faded } from '../gfx/colour.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setPressed, setText } from './dom.ts';

const SAMPLES_A_SECOND = 20;
const WINDOW_SECONDS = 10;
const G_SAMPLES = 60;
const HEIGHT = 76;
const KM_PER_HOUR = 3.6;
const FAINT = css(faded(PALETTE.chalk, 0.14));

type Sample = Record<'time' | 'speed' | 'throttle' | 'brake' | 'lateral' | 'forward', number>;

const axis = (size: number): UPlot.Axis => ({
  size,
  gap: 2,
  space: 22,
  font: '10px sans-serif',
  stroke: css(faded(PALETTE.chalk, 0.6)),
  ticks: { show: false },
  grid: { stroke: FAINT, width: 1 },
});
const trace = (colour: Colour): UPlot.Series => ({
  stroke: css(colour),
  fill: css(faded(colour, 0.15)),
  width: 1.5,
  points: { show: false },
});
const quiet = {
  height: HEIGHT,
  legend: { show: false },
  cursor: { show: false },
  padding: [6, 4, 6, 0] as UPlot.Padding,
};
const lastSeconds: UPlot.Scale = {
  time: false,
  range: (_plot, _min, max) => [(max ?? 0) - WINDOW_SECONDS, max ?? 0],
};

function createPlots(parent: HTMLElement): (samples: Sample[]) => void {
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
    trace(PALETTE.sky),
  );
  const pedals = overTime('Throttle and brake', 140, [0, 1], trace(PALETTE.mint), {
    ...trace(PALETTE.rose),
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
    const column = (key: keyof Sample): number[] => samples.map((sample) => sample[key]);
    speed.setData([column('time'), column('speed')]);
    pedals.setData([column('time'), column('throttle'), column('brake')]);
    const [across, along] = [column('lateral').slice(-G_SAMPLES), column('forward').slice(-G_SAMPLES)];
    limit = Math.min(6, Math.ceil(Math.max(2, ...across.map(Math.abs), ...along.map(Math.abs))));
    circle.setData(pair(across, along));
  };
}

/** The chosen car's speed, pedals and g-g diagram. */
export function telemetry(bench: Workbench): Panel {
  const [speed, doing] = [el('span', 'speed'), el('span', 'muted')];
  const follow = button('Follow', () => bench.director.toggleFollow(), {
    icon: 'follow',
    hint: 'Follow the car, or show everything (F)',
  });
  const cockpit = el(
    'div',
    'stack cockpit',
    el('div', {}, speed, el('span', 'muted', ' km/h')),
    doing,
    follow,
  );
  const element = el('section', { className: 'card row telemetry', ariaLabel: 'Telemetry' }, cockpit);
  let plot: ReturnType<typeof createPlots> | undefined;
  let samples: Sample[] = [];
  let plotted = samples;
  let sampledCar: number | undefined;

  bench.tickListeners.add(() => {
    const { car, sim } = bench;
    if (!car || sim.tick % Math.ceil(sim.setup.tickRate / SAMPLES_A_SECOND) !== 0) return;
    const { throttle, brake } = car.controls;
    const kept = samples.filter(
      ({ time }) => car.id === sampledCar && time < sim.time && time > sim.time - WINDOW_SECONDS,
    );
    samples = [
      ...kept,
      {
        time: sim.time,
        speed: Math.abs(car.speed) * KM_PER_HOUR,
        throttle,
        brake,
        lateral: car.gLat / GRAVITY,
        forward: car.gLong / GRAVITY,
      },
    ];
    sampledCar = car.id;
  });

  return {
    element,
    refresh() {
      const { car, sim, director } = bench;
      element.hidden = !car || bench.selected.size > 0 || bench.tool !== 'command';
      if (!car || element.hidden) return;
      const { driving } = sim.race;
      setText(speed, (Math.abs(car.speed) * KM_PER_HOUR).toFixed(0));
      setText(
        doing,
        car.manual?.assist
          ? 'you are driving'
          : car.manual
            ? 'manual'
            : `${driving.driverOf(car)}: ${driving.intentOf(car)?.doing ?? 'racing'}`,
      );
      setPressed(follow, director.following);
      plot ??= createPlots(element);
      if (plotted !== samples) plot((plotted = samples));
    },
  };
}
