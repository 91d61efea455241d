import { describe } from '../../scenario/report.ts';
import type { Scenario, ScriptedCommand } from '../../scenario/schema.ts';
import { tickAt } from '../../scenario/ticks.ts';
import { controlOf, endsControl, isBuilding } from './edits/commands.ts';
import type { Session } from './session.ts';

/** Something to show on the timeline. */
export interface TimelineMark {
  kind: 'order' | 'edit' | 'stream' | 'triggered' | 'refused' | 'event' | 'passed' | 'failed' | 'pending';
  tick: number;
  /** Where a stream of commands ends. */
  lastTick?: number;
  label: string;
  /** Its place in the document. */
  path?: [list: 'commands' | 'expect', index: number];
  /** The commands that move when it is dragged. */
  moves?: number[];
}

/** A control that rests for longer than this many seconds starts another stream. */
const STREAM_GAP = 5;
const NAMES_SHOWN = 3;

function labelOf(command: ScriptedCommand): string {
  const { units, car, ball, name }: Record<string, unknown> = command;
  const about = [name ?? units ?? car ?? ball ?? []].flat();
  return `${command.do} ${about.length > NAMES_SHOWN ? `${about.length} bodies` : about.join(', ')}`.trim();
}

function timedMarks({ commands, tickRate }: Scenario): TimelineMark[] {
  const timed = commands
    .flatMap(({ time = 0, when }, index) => (when ? [] : { index, tick: tickAt(time, tickRate) }))
    .sort((a, b) => a.tick - b.tick);
  const marks: TimelineMark[] = [];
  const streams = new Map<string | undefined, TimelineMark>();
  for (const { index, tick } of timed) {
    const command = commands[index];
    const control = controlOf(command);
    const stream = streams.get(control);
    // A stroke goes on until its end, however long the mouse rests.
    if (stream && (command.do === 'mouseBall' || tick - stream.lastTick! <= STREAM_GAP * tickRate)) {
      stream.moves!.push(index);
      stream.lastTick = tick;
    } else {
      const kind = control ? 'stream' : isBuilding(command) ? 'edit' : 'order';
      marks.push({
        kind,
        tick,
        lastTick: tick,
        label: labelOf(command),
        path: ['commands', index],
        moves: [index],
      });
      if (control) streams.set(control, marks.at(-1)!);
    }
    if (endsControl(command)) streams.delete(control);
  }
  return marks;
}

const known = new WeakMap<Scenario, TimelineMark[]>();

/** In order of time. A command that waits for an event is marked wherever it has been seen to fire. */
export function commandMarks({ scenario, runLog }: Session): TimelineMark[] {
  if (!known.has(scenario)) known.set(scenario, timedMarks(scenario));
  const fired = runLog.fired.map(({ tick, index }): TimelineMark => {
    const command = scenario.commands[index];
    return {
      kind: 'triggered',
      tick,
      label: `${labelOf(command)}, after ${command.when!.event}`,
      path: ['commands', index],
    };
  });
  const { refusal } = runLog;
  return [...known.get(scenario)!, ...fired]
    .map((mark): TimelineMark =>
      refusal && mark.path![1] === refusal.error.path[1]
        ? { ...mark, kind: 'refused', label: refusal.error.message }
        : mark,
    )
    .sort((a, b) => a.tick - b.tick);
}

/** Events that are no more than `ticksApart` from the first of them share its mark. */
export function eventMarks({ runLog }: Session, ticksApart: number): TimelineMark[] {
  const groups: { tick: number; counts: Map<string, number> }[] = [];
  for (const { tick, type } of runLog.events) {
    if (tick - (groups.at(-1)?.tick ?? -Infinity) > ticksApart) groups.push({ tick, counts: new Map() });
    const { counts } = groups.at(-1)!;
    counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  return groups.map(({ tick, counts }) => ({
    kind: 'event',
    tick,
    label: [...counts].map(([type, count]) => (count > 1 ? `${count} × ${type}` : type)).join(', '),
  }));
}

/** Each expectation where it was decided, or else at the last tick that can decide it. In order of time. */
export function verdictMarks({ scenario, runLog }: Session): TimelineMark[] {
  const { expect, duration, tickRate } = scenario;
  return expect
    .map((expectation, index): TimelineMark => {
      const { by, at, until } = expectation;
      const deadline = tickAt(Math.min(duration, by ?? at ?? until ?? duration), tickRate);
      const { tick = deadline, status = 'pending' } = runLog.verdictOf(index) ?? {};
      return { kind: status, tick, label: `${describe(expectation)}: ${status}`, path: ['expect', index] };
    })
    .sort((a, b) => a.tick - b.tick);
}

/** A mark, and the tick at which it is drawn. */
export type PlacedMark = TimelineMark & { shownAt: number };

const MOST_SIDE_BY_SIDE = 8;

/** Sets marks that would overlap side by side. Beyond a few, the last stands for the rest, or a failure does. */
export function spreadOut(marks: readonly TimelineMark[], ticksApart: number): PlacedMark[] {
  const placed: (PlacedMark & { more: number })[] = [];
  for (const mark of marks) {
    const last = placed.at(-1);
    const shownAt = Math.max(mark.tick, (last?.shownAt ?? -Infinity) + ticksApart);
    if (!last || shownAt - mark.tick < MOST_SIDE_BY_SIDE * ticksApart) {
      placed.push({ ...mark, moves: mark.moves?.slice(), shownAt, more: 0 });
      continue;
    }
    last.more++;
    if (mark.kind === 'failed' && last.kind !== 'failed') Object.assign(last, mark);
    for (const index of mark.moves ?? []) last.moves?.push(index);
  }
  return placed.map(({ more, ...mark }) =>
    more > 0 ? { ...mark, label: `${mark.label}, and ${more} more` } : mark,
  );
}
