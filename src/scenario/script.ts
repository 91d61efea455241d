import type { CommandInput } from '../sim/schema.ts';
import { DataError } from '../sim/validate.ts';
import { InputError } from '../world/input-error.ts';
import type { Observer } from './observer.ts';
import type { ScriptedCommand, Trigger } from './schema.ts';
import { tickAt, timeOf } from './ticks.ts';

const LINES_SHOWN = 5;

interface Due {
  readonly tick: number;
  /** The command's place in the scenario. */
  readonly index: number;
}

export interface ScriptState {
  /** How many of the timed commands have been given. */
  readonly done: number;
  /** For each trigger, how many of its events there have been. */
  readonly seen: readonly number[];
  /** Triggered commands that wait out their delay. */
  readonly delayed: readonly Due[];
}

const inOrder = (a: Due, b: Due): number => a.tick - b.tick || a.index - b.index;

/** Gives a scenario's commands at their times, or after their events. Equal ticks keep the file's order. */
export class Script {
  /** Replaced, never changed, so it is its own snapshot. */
  state: ScriptState;
  /** The places of the triggered commands that the last `advance` gave. */
  readonly fired: number[] = [];
  private commands: readonly ScriptedCommand[] = [];
  private timed: Due[] = [];
  private triggers: Due[] = [];

  constructor(
    commands: readonly ScriptedCommand[],
    private readonly observer: Observer,
  ) {
    this.read(commands);
    this.state = { done: 0, seen: this.triggers.map(() => 0), delayed: [] };
  }

  /** Takes other timed commands. Those up to the present count as given. */
  revise(commands: readonly ScriptedCommand[]): void {
    this.read(commands);
    const done = this.timed.findLastIndex(({ tick }) => tick <= this.observer.sim.tick) + 1;
    this.state = { ...this.state, done };
  }

  /** Call once on reaching each tick. */
  advance(): void {
    const { tick, events } = this.observer.sim;
    this.fired.length = 0;
    if (events.length > 0 && this.triggers.length > 0) this.hearEvents();
    const { done, seen, delayed } = this.state;
    let end = done;
    while (end < this.timed.length && this.timed[end].tick <= tick) end++;
    if (end === done && delayed.length === 0) return;

    const due = [...this.timed.slice(done, end), ...delayed.filter((waiting) => waiting.tick <= tick)];
    this.state = { done: end, seen, delayed: delayed.filter((waiting) => waiting.tick > tick) };
    for (const { index } of due.sort(inOrder)) this.give(index);
  }

  unplayed(duration: number): string[] {
    const { done, seen, delayed } = this.state;
    const { tickRate } = this.observer.sim.setup;
    const whenOf = (index: number): Trigger => this.commands[index].when!;
    // A command that repeats is nearly always waiting when the run ends.
    const late = [...this.timed.slice(done), ...delayed.filter(({ index }) => !whenOf(index).repeat)];
    const unheard = this.triggers.filter(({ index }, trigger) => seen[trigger] < (whenOf(index).count ?? 1));
    const line = (index: number, reason: string): string =>
      `commands[${index}] (${this.commands[index].do}) was never given: ${reason}`;
    const lines = [
      ...late
        .slice(0, LINES_SHOWN)
        .map(({ index, tick }) =>
          line(index, `it is due at ${timeOf(tick, tickRate)} s, after the end at ${duration} s`),
        ),
      ...unheard
        .slice(0, LINES_SHOWN)
        .map(({ index }) => line(index, `it was still waiting for "${whenOf(index).event}"`)),
    ];
    const more = late.length + unheard.length - lines.length;
    return more > 0 ? [...lines, `${more} more were never given`] : lines;
  }

  /** Reads only from the first command that is new, since a play grows by one command at a time. */
  private read(commands: readonly ScriptedCommand[]): void {
    let same = 0;
    while (same < commands.length && commands[same] === this.commands[same]) same++;
    if (same < this.commands.length) {
      this.timed = this.timed.filter(({ index }) => index < same);
      this.triggers = this.triggers.filter(({ index }) => index < same);
    }
    for (let index = same; index < commands.length; index++) {
      const { time = 0, when } = commands[index];
      (when ? this.triggers : this.timed).push({
        tick: tickAt(time, this.observer.sim.setup.tickRate),
        index,
      });
    }
    this.timed.sort(inOrder);
    this.commands = commands;
  }

  private hearEvents(): void {
    const { tick, events, setup } = this.observer.sim;
    const delayed = [...this.state.delayed];
    const seen = this.triggers.map(({ tick: armedAt, index }, trigger) => {
      const { event: type, of, count = 1, delay = 0, repeat } = this.commands[index].when!;
      const before = this.state.seen[trigger];
      if (tick < armedAt || (before >= count && !repeat)) return before;
      const now = before + events.filter((event) => this.observer.concerns(event, type, of)).length;
      // Once a tick at most, or a command that raises its own event could double without end.
      if (Math.floor(now / count) > Math.floor(before / count))
        delayed.push({ tick: tick + tickAt(delay, setup.tickRate), index });
      return now;
    });
    this.state = { ...this.state, seen, delayed };
  }

  private give(index: number): void {
    const { time: _time, when, ...command } = this.commands[index];
    if (when) this.fired.push(index);
    const { sim } = this.observer;
    try {
      sim.issue(command as CommandInput);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new DataError(['commands', index], `${error.message} (at tick ${sim.tick})`);
    }
  }
}
