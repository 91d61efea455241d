import type { OutsideAction } from '../../sim/driving/outside.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Car } from '../../vehicles/car.ts';

/** What a datagram asks for. */
export type Request =
  | { kind: 'join' }
  /** `tick` is that of the sensors which it answers, if the client says. */
  | { kind: 'act'; action: OutsideAction; tick?: number }
  | { kind: 'reset'; seed?: number }
  | { kind: 'quit' };

/** One client's side of a protocol. */
export interface Conversation {
  /** Throws an `InputError` if the text is malformed, and is then as it was. */
  read(text: string, car: Car): Request;
  sensors(sim: Simulation, car: Car): string;
}

export interface Protocol {
  readonly tickRate: number;
  /** The longest datagram that a client may send. */
  readonly mostBytes: number;
  /** Whether each car has the port after the last one's. Otherwise all share one. */
  readonly portForEachCar: boolean;
  /** The answer to a join. If there is one, a client must join before it drives. */
  readonly welcome?: string;
  /** The news of a reset. If there is one, clients must join again after it. */
  readonly restart?: string;
  readonly farewell: string;
  converse(): Conversation;
}
