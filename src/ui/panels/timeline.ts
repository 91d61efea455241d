import { tickAt } from '../../scenario/ticks.ts';
import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText } from './dom.ts';
import { clock } from './format.ts';
import { TimelineMarks } from './timeline-marks.ts';

/** Under this share of the speed asked for, the page says that it is running slow. */
const KEEPING_UP = 0.85;

export function timeline(bench: Workbench): Panel {
  const { pace } = bench;
  const play = button('Play', () => (pace.paused = false), {
    icon: 'play',
    bare: true,
    hint: 'Play (Space)',
  });
  const pause = button('Pause', () => (pace.paused = true), {
    icon: 'pause',
    bare: true,
    hint: 'Pause (Space)',
  });
  const slider = el('input', { type: 'range', min: '0', ariaLabel: 'Timeline' });
  const marks = new TimelineMarks(bench);
  const [time, speed, status] = [el('output'), el('output'), el('span', 'muted')];
  time.ariaLive = speed.ariaLive = 'off';
  speed.style.cssText = 'min-width: 38px; text-align: center';
  play.classList.add('primary');

  let end = 1;
  let held: { wasPaused: boolean } | undefined;
  slider.oninput = () => bench.session.scrub(slider.valueAsNumber);
  slider.onpointerdown = () => {
    held = { wasPaused: pace.paused };
    pace.paused = true;
  };
  slider.onpointerup = slider.onpointercancel = () => {
    pace.paused = held?.wasPaused ?? pace.paused;
    held = undefined;
  };

  const element = el(
    'footer',
    'bar row timeline',
    button('Restart', () => bench.session.seek(0), {
      icon: 'restart',
      bare: true,
      hint: 'Back to the start (R)',
    }),
    button('Step back', () => bench.stepBy(-1), { icon: 'back', bare: true, hint: 'One tick back (,)' }),
    play,
    pause,
    button('Step', () => bench.stepBy(1), { icon: 'step', bare: true, hint: 'One tick on (.)' }),
    el('div', 'track', slider, marks.element),
    time,
    status,
    el('span', 'divider'),
    Object.assign(
      button('Slower', () => pace.changeSpeed(-1), { hint: 'Slower ([)' }),
      { textContent: '−' },
    ),
    speed,
    Object.assign(
      button('Faster', () => pace.changeSpeed(1), { hint: 'Faster (])' }),
      { textContent: '+' },
    ),
  );
  status.style.minWidth = '84px';
  return {
    element,
    refresh() {
      const { sim, scenario, present, furthest, goal, horizon } = bench.session;
      const last = Math.max(1, tickAt(scenario.duration, scenario.tickRate), furthest, present);
      // The scale holds still under the pointer.
      if (!held && !marks.isDragging) end = Math.max(1, horizon ?? last);
      marks.refresh(end);
      const focused = document.activeElement === play || document.activeElement === pause;
      play.hidden = !pace.paused;
      pause.hidden = pace.paused;
      if (focused) (pace.paused ? play : pause).focus();
      if (!held) Object.assign(slider, { max: `${end}`, value: `${present}` });
      slider.style.cssText = `--now: ${((100 * sim.tick) / end).toFixed(1)}%; --played: ${((100 * furthest) / end).toFixed(1)}%`;
      setText(time, clock(sim.time, 1, true));
      setText(speed, `${pace.speed}×`);
      const slow = pace.achieved < KEEPING_UP * pace.speed;
      const running = slow ? `slowed to ${pace.achieved.toFixed(1)}×` : '';
      setText(status, goal !== undefined ? 'catching up…' : pace.paused ? `tick ${sim.tick}` : running);
    },
  };
}
