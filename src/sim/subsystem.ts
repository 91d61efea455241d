import type { EntityHost } from '../world/host.ts';

/** The phases in which subsystems work, between commands and events. */
export const WORK_PHASES = ['sense', 'plan', 'steer', 'drive', 'integrate', 'collide', 'timing'] as const;

/** What the simulation lends to each subsystem. */
export interface Context<Event> {
  readonly host: EntityHost;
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
export interface Subsystem<Command, State> extends Partial<Record<(typeof WORK_PHASES)[number], () => void>> {
  /** Carries out a command between ticks. If it throws an `InputError`, it has changed nothing. */
  apply(command: Command): void;
  /** All that later ticks depend on, as live plain data. The hash, snapshots and saves are all made from it. */
  state(): State;
  /** Takes a copy of some `state()` for its own. */
  restore(state: State): void;
  /** What a later release needs in order to go on: bodies and orders, but no plans. It is part of the format of saves. */
  lasting(): object;
  /** Takes up some release's `lasting()`, in a simulation that has just been made with no bodies. */
  resume(lasting: unknown): void;
  /** Throws if the state that a load has restored names users' code that is not here. */
  checkExtensions?(): void;
  /** Whether the simulation would be the same without this subsystem. The hash and the lasting part then leave it out. */
  readonly isUnused?: boolean;
}
