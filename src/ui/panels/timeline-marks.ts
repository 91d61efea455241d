import { focusWorld } from '../input/focus.ts';
import { shiftCommands } from '../session/edits/timed.ts';
import { commandMarks, eventMarks, type PlacedMark, spreadOut, verdictMarks } from '../session/marks.ts';
import type { Workbench } from '../workbench.ts';
import { el, syncRows } from './dom.ts';
import { clock } from './format.ts';

/** From one mark to the next, where they would overlap. */
const MARK_PIXELS = 12;
const EVENT_PIXELS = 5;
const DRAG_PIXELS = 4;
/** A dragged command lands on a multiple of this many seconds, and an arrow key moves it by as much. */
const GRAIN = 0.1;

interface Drag {
  mark: PlacedMark;
  startX: number;
  /** Undefined until the pointer has moved too far for a click. */
  tick?: number;
}

/** The commands above the timeline, and the events and verdicts below it. */
export class TimelineMarks {
  private readonly lanes = ['commands', 'events', 'verdicts'].map((name) => el('div', `lane ${name}`));
  private readonly tip = el('span', { className: 'tip', hidden: true });
  readonly element = el('div', 'marks', ...this.lanes, this.tip);
  private readonly shown = new WeakMap<Element, PlacedMark>();
  private drag?: Drag;
  private end = 1;

  constructor(private readonly bench: Workbench) {}

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  refresh(end: number): void {
    if (this.drag) return;
    const { session } = this.bench;
    this.end = end;
    const pixel = this.ticksInPixel;
    const verdicts = verdictMarks(session).map((mark) => ({ ...mark, tick: end - mark.tick }));
    const lanes = [
      spreadOut(commandMarks(session), MARK_PIXELS * pixel),
      eventMarks(session, EVENT_PIXELS * pixel).map((mark) => ({ ...mark, shownAt: mark.tick })),
      // Verdicts gather at the end, so they spread toward the start.
      spreadOut(verdicts.reverse(), MARK_PIXELS * pixel)
        .map((mark) => ({ ...mark, tick: end - mark.tick, shownAt: end - mark.shownAt }))
        .reverse(),
    ];
    lanes.forEach((marks, lane) => {
      const { children } = this.lanes[lane];
      syncRows(this.lanes[lane], marks.length, () => this.createButton());
      marks.forEach((mark, index) => this.draw(children[index] as HTMLElement, mark));
    });
  }

  private get ticksInPixel(): number {
    return this.end / Math.max(1, this.element.clientWidth);
  }

  private share(ticks: number): string {
    return `${Math.min(100, Math.max(0, (100 * ticks) / this.end)).toFixed(2)}%`;
  }

  private timeOf(tick: number): string {
    return clock(tick / this.bench.session.scenario.tickRate, 2, true);
  }

  private draw(button: HTMLElement, mark: PlacedMark): void {
    const { kind, label, tick, shownAt, lastTick = shownAt, moves } = mark;
    const before = this.shown.get(button);
    this.shown.set(button, mark);
    button.style.left = this.share(shownAt);
    button.style.width = this.share(lastTick - shownAt);
    if (before?.label === label && before.tick === tick && before.kind === kind) return;
    button.className = `mark ${kind}${moves ? ' movable' : ''}`;
    button.ariaLabel = `${label} at ${this.timeOf(tick)}`;
    button.title = button.ariaLabel + (moves ? '. Drag to move it' : '');
    // There can be hundreds, which the Tab key would have to pass.
    button.tabIndex = kind === 'event' ? -1 : 0;
  }

  private createButton(): HTMLElement {
    const button = el('button', { type: 'button' });
    const mark = (): PlacedMark => this.shown.get(button)!;
    button.onclick = ({ detail }) => detail === 0 && this.visit(mark());
    button.onpointerdown = ({ button: which, pointerId, clientX }) => {
      if (which !== 0) return;
      button.setPointerCapture(pointerId);
      this.drag = { mark: mark(), startX: clientX };
    };
    button.onpointermove = ({ clientX }) => this.drag && this.dragTo(button, this.drag, clientX);
    button.onpointerup = () => {
      const { drag } = this;
      this.release();
      if (drag?.tick !== undefined) this.move(drag.mark, drag.tick);
      else if (drag) this.visit(drag.mark);
    };
    button.onpointercancel = () => this.release();
    button.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (event.key === 'Escape' && this.drag) this.release();
      else if (way && mark().moves)
        this.move(mark(), this.snap(mark().tick + way * GRAIN * this.bench.session.scenario.tickRate));
      else return;
      event.preventDefault();
    };
    return button;
  }

  private snap(tick: number): number {
    const grain = GRAIN * this.bench.session.scenario.tickRate;
    return Math.round(Math.round(Math.min(this.end, Math.max(0, tick)) / grain) * grain);
  }

  private dragTo(button: HTMLElement, drag: Drag, x: number): void {
    const { mark, startX } = drag;
    if (!mark.moves || (drag.tick === undefined && Math.abs(x - startX) < DRAG_PIXELS)) return;
    drag.tick = this.snap(mark.shownAt + (x - startX) * this.ticksInPixel);
    button.style.left = this.tip.style.left = this.share(drag.tick);
    this.tip.textContent = `${mark.label} at ${this.timeOf(drag.tick)}`;
    this.tip.hidden = false;
  }

  private release(): void {
    this.drag = undefined;
    this.tip.hidden = true;
    // Or the arrow keys, meant for a car or the camera, would move the command.
    focusWorld();
  }

  private visit({ tick, path }: PlacedMark): void {
    const { bench } = this;
    bench.pace.paused = true;
    bench.session.seek(tick);
    bench.pointedAt = path;
  }

  private move({ moves, tick }: PlacedMark, to: number): void {
    const { bench } = this;
    if (to === tick) return;
    bench.change(shiftCommands(moves!, to - tick, bench.session));
    this.refresh(this.end);
    // It may have passed others, and the keys should go on moving the same one.
    if (!this.element.contains(document.activeElement)) return;
    const buttons = [...this.lanes[0].children] as HTMLElement[];
    buttons.find((button) => this.shown.get(button)!.moves?.includes(moves![0]))?.focus();
  }
}
