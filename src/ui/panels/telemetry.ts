import type { Workbench } from '../workbench.ts';
import { CarHistory, type CarSample } from './car-history.ts';
import { button, el, type Panel, setPressed, setText } from './dom.ts';
import { KM_PER_HOUR } from './format.ts';
import { fetched } from './on-demand.ts';

/** The chosen car's speed, pedals and g-g diagram. */
export function telemetry(bench: Workbench): Panel {
  const [speed, doing] = [el('span', 'speed'), el('span', 'muted')];
  const follow = button('Follow', () => bench.cameraControl.toggleFollow(), {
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
  let loading: Promise<unknown> | undefined;
  let plot: ((samples: CarSample[]) => void) | undefined;
  const history = new CarHistory(bench);
  let plotted: CarSample[] = [];

  return {
    element,
    refresh() {
      const { car, sim, cameraControl } = bench;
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
      setPressed(follow, cameraControl.following);
      loading ??= fetched(import('./car-plots.ts')).then(({ createPlots }) => (plot = createPlots(element)));
      if (!plot) return;
      const samples = history.samples();
      if (samples.length !== plotted.length || samples.some((sample, index) => sample !== plotted[index]))
        plot((plotted = samples));
    },
  };
}
