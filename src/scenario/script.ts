import type { CommandInput } from '../sim/schema.ts';
import { DataError } from '../sim/validate.ts';
import { InputError } from '../world/input-error.ts';
import type { Observer } from './observer.ts';
import type { ScriptedCommand } from './schema.ts';
import { tickAt } from './ticks.ts';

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
  private readonly timed: Due[];
  private readonly triggers: Due[];

  constructor(
    private readonly commands: readonly ScriptedCommand[],
    private readonly observer: Observer,
  ) {
    const { tickRate } = observer.sim.setup;
    const all = commands.map(({ time = 0 }, index) => ({ tick: tickAt(time, tickRate), index }));
    this.timed = all.filter(({ index }) => !commands[index].when).sort(inOrder);
    this.triggers = all.filter(({ index }) => commands[index].when);
    this.state = { done: 0, seen: this.triggers.map(() => 0), delayed: [] };
  }

  /** Call once on reaching each tick. */
  advance(): void {
    const { tick, events } = this.observer.sim;
    if (events.length > 0 && this.triggers.length > 0) this.hearEvents();
    const { done, seen, delayed } = this.state;
    let end = done;
    while (end < this.timed.length && this.timed[end].tick <= tick) end++;
    if (end === done && delayed.length === 0) return;

    const due = [...this.timed.slice(done, end), ...delayed.filter((waiting) => waiting.tick <= tick)];
    this.state = { done: end, seen, delayed: delayed.filter((waiting) => waiting.tick > tick) };
    for (const { index } of due.sort(inOrder)) this.give(index);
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
    const { time: _time, when: _when, ...command } = this.commands[index];
    const { sim } = this.observer;
    try {
      sim.issue(command as CommandInput);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new DataError(['commands', index], `${error.message} (at tick ${sim.tick})`);
    }
  }
}
