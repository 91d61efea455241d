import type { Race } from '../../sim/race/race.ts';
import type { Car } from '../../vehicles/car.ts';
import { css } from '../gfx/colour.ts';
import { livery } from '../gfx/palette.ts';
import { chooseCar } from '../input/wheelman.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel, setPressed, setText, syncRows } from './dom.ts';
import { clock, lapTime } from './format.ts';

const MOST_ROWS = 24;
const MOST_SECTORS = 5;

export function gapOf({ timing }: Car, { standings, track }: Race): string {
  if (timing.wrongWay) return 'wrong way';
  const leader = standings[0].timing;
  if (timing === leader) return 'leader';
  const lapsDown = Math.floor((leader.progress - timing.progress) / track!.length);
  if (lapsDown > 0 && timing.finishTime === null) return `+${lapsDown} ${lapsDown > 1 ? 'laps' : 'lap'}`;
  if (timing.finishTime !== null) return `+${clock(timing.finishTime - leader.finishTime!, 2)}`;
  // Gaps are taken at timing marks, so a car that has just been passed would show less than the one ahead.
  const ahead = standings.slice(0, timing.position).map((car) => car.timing.gap);
  return `+${clock(Math.max(...ahead), 2)}`;
}

export function fastestLap({ cars }: Race): number {
  return cars.reduce((best, { timing }) => Math.min(best, timing.bestLap ?? Infinity), Infinity);
}

/** Positions and gaps, and the chosen car's laps and sectors. */
export function tower(bench: Workbench): Panel {
  const [lap, time, list, sectors] = [el('span'), el('span', 'muted'), el('ol'), el('div', 'row sectors')];
  const [last, best] = [el('span'), el('span')];
  const footer = el('footer', {}, sectors, el('div', 'row', last, best));
  const element = el(
    'section',
    { className: 'card tower', ariaLabel: 'Standings' },
    el('header', 'row', lap, time),
    list,
    footer,
  );

  const createRow = (index: number): HTMLElement => {
    const onclick = (): void => {
      chooseCar(bench, bench.sim.race.standings[index].id);
      bench.director.follow();
    };
    const cells = [el('b', {}, `${index + 1}`), el('i', 'swatch'), el('span', 'name'), el('span')];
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
      syncRows(list, Math.min(MOST_ROWS, race.cars.length), createRow);
      [...list.children].forEach(({ firstElementChild: row }, index) => {
        const car = race.standings[index];
        const [, swatch, name, gap] = row!.children as HTMLCollectionOf<HTMLElement>;
        setPressed(row!, car === chosen);
        swatch.style.background = css(livery(car));
        setText(
          name,
          `${car.name}${car.manual?.assist ? ' (you)' : ''}${car.timing.finishTime === null ? '' : ' ⚑'}`,
        );
        setText(gap, gapOf(car, race));
        gap.className = car.timing.bestLap === record ? 'fastest' : 'muted';
      });
      showSectors(chosen, race);
      setText(last, `Last ${lapTime(chosen.timing.laps.at(-1))}`);
      setText(best, `Best ${lapTime(chosen.timing.bestLap)}`);
      best.className = chosen.timing.bestLap === record ? 'fastest' : '';
    },
  };
}
