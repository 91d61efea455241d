import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText, syncRows } from './dom.ts';
import { classification, fastestLap } from './standings.ts';

const LIGHTS = 5;
const GREEN_SECONDS = 0.8;
const COLUMNS = ['', 'Car', 'Driver', 'Time', 'Best lap', 'Hits'];

export function startLights(bench: Workbench): Panel {
  const lights = Array.from({ length: LIGHTS }, () => el('i'));
  const element = el(
    'div',
    { className: 'card row lights', role: 'img', ariaLabel: 'Start lights' },
    ...lights,
  );
  return {
    element,
    refresh() {
      const { race, setup } = bench.sim;
      const { countdown } = setup.race;
      element.hidden = countdown === 0 || race.cars.length === 0 || race.clock > GREEN_SECONDS;
      element.classList.toggle('go', race.started);
      const lit = race.started ? 0 : Math.floor((1 + race.clock / countdown) * (LIGHTS + 1));
      lights.forEach((light, index) => light.classList.toggle('lit', index < lit));
    },
  };
}

/** The classification, from when the chosen car takes the flag. */
export function results(bench: Workbench): Panel {
  let dismissed = false;
  const rows = el('tbody');
  const element = el(
    'section',
    { className: 'card results', ariaLabel: 'Results' },
    el(
      'header',
      'row',
      el('h2', {}, 'Results'),
      button('Close the results', () => (dismissed = true), { icon: 'close', bare: true }),
    ),
    el('table', {}, el('thead', {}, el('tr', {}, ...COLUMNS.map((name) => el('th', {}, name)))), rows),
  );
  return {
    element,
    refresh() {
      const { race } = bench.sim;
      const over = Boolean(bench.car?.result);
      dismissed &&= over;
      element.hidden = !over || dismissed;
      if (element.hidden) return;
      const [finishers, record] = [classification(race), fastestLap(race)];
      syncRows(rows, finishers.length, () => el('tr', {}, ...COLUMNS.map(() => el('td'))));
      finishers.forEach(({ car, cells }, index) => {
        const { children } = rows.children[index];
        cells.forEach((cell, column) => setText(children[column], cell));
        children[COLUMNS.indexOf('Best lap')].className = car.timing.bestLap === record ? 'fastest' : '';
      });
    },
  };
}
