import type { Race } from '../../sim/race/race.ts';
import type { Car } from '../../vehicles/car.ts';
import { css } from '../gfx/colour.ts';
import { livery } from '../gfx/palette.ts';
import { chooseCar } from '../input/driving-input.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel, setPressed, setText, syncRows } from './dom.ts';
import { clock, formatLapTime } from './format.ts';
import { fastestLap, gapOf, towerRows } from './standings.ts';

const MOST_ROWS = 24;
const MOST_SECTORS = 5;

/** Positions and gaps, and the chosen car's laps and sectors. */
export function tower(bench: Workbench): Panel {
  const [lap, time, list, sectors] = [el('span'), el('span', 'muted'), el('ol'), el('div', 'row sectors')];
  const [last, best] = [el('span'), el('span')];
  const more = el('p', 'muted more');
  const footer = el('footer', {}, sectors, el('div', 'row', last, best));
  const element = el(
    'section',
    { className: 'card tower', ariaLabel: 'Standings' },
    el('header', 'row', lap, time),
    list,
    more,
    footer,
  );

  let shown: Car[] = [];
  const createRow = (index: number): HTMLElement => {
    const onclick = (): void => {
      chooseCar(bench, shown[index].id);
      bench.cameraControl.follow();
    };
    const cells = [el('b'), el('i', 'swatch'), el('span', 'name'), el('span')];
    return el('li', {}, el('button', { onclick }, ...cells));
  };

  function showSectors({ timing }: Car, race: Race): void {
    const times = timing.sectors.length > 0 ? timing.sectors : timing.lastSectors;
    syncRows(sectors, Math.min(MOST_SECTORS, race.track!.sectors.length), () => el('span'));
    [...sectors.children].forEach((cell, index) => {
      const seconds = times[index];
      const fastest = race.cars.every((car) => !(car.timing.bestSectors[index] < seconds));
      setText(cell, seconds === undefined ? `S${index + 1}` : clock(seconds, 2));
      cell.className =
        seconds === undefined
          ? ''
          : fastest
            ? 'fastest'
            : seconds <= timing.bestSectors[index]
              ? 'personal'
              : 'slower';
    });
  }

  return {
    element,
    refresh() {
      const { race } = bench.sim;
      const { car: chosen } = bench;
      element.hidden = !race.track || !chosen;
      if (!race.track || !chosen) return;
      const current = race.standings[0].timing.laps.length + 1;
      setText(
        lap,
        race.laps === null
          ? `LAP ${current}`
          : current > race.laps
            ? 'FINISH'
            : `LAP ${current} / ${race.laps}`,
      );
      setText(time, clock(Math.max(0, race.clock), 0, true));
      const record = fastestLap(race);
      shown = towerRows(race, chosen, MOST_ROWS);
      more.hidden = shown.length === race.cars.length;
      setText(more, `and ${race.cars.length - shown.length} more; C goes through them`);
      syncRows(list, shown.length, createRow);
      [...list.children].forEach(({ firstElementChild: row }, index) => {
        const car = shown[index];
        const [place, swatch, name, gap] = row!.children as HTMLCollectionOf<HTMLElement>;
        setPressed(row!, car === chosen);
        setText(place, `${car.timing.position}`);
        swatch.style.background = css(livery(car));
        setText(
          name,
          `${car.name}${car.manual?.assist ? ' (you)' : ''}${car.timing.finishTime === null ? '' : ' ⚑'}`,
        );
        setText(gap, gapOf(car, race));
        gap.className = car.timing.bestLap === record ? 'fastest' : 'muted';
      });
      showSectors(chosen, race);
      setText(last, `Last ${formatLapTime(chosen.timing.laps.at(-1))}`);
      setText(best, `Best ${formatLapTime(chosen.timing.bestLap)}`);
      best.className = chosen.timing.bestLap === record ? 'fastest' : '';
    },
  };
}
