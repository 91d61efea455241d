import type { World } from 'excalibur';
import type { Hasher } from '../math/hash.ts';

/** The phases in which subsystems work, between commands and events. */
export const WORK_PHASES = ['sense', 'plan', 'steer', 'drive', 'integrate', 'collide', 'timing'] as const;

/** What the simulation lends to each subsystem. */
export interface Context<Event> {
  readonly world: World;
  readonly seed: number;
  /** Seconds in a tick. */
  readonly dt: number;
  /** Ticks completed so far. */
  readonly tick: number;
  /** The next body id. Units, cars and balls share one count. */
  takeId(): number;
  emit(event: Event): void;
}

/** One kind of thing in the world, with its part in each phase. */
export interface Subsystem<Command, Snapshot> extends Partial<
  Record<(typeof WORK_PHASES)[number], () => void>
> {
  /** Carries out a command between ticks. If it throws an `InputError`, it has changed nothing. */
  apply(command: Command): void;
  hash(hasher: Hasher): void;
  /** All that later ticks depend on. It may share what never changes, and may be restored many times. */
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
}
