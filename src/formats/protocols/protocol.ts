import type { Feedback, OutsideAction } from '../../sim/driving/outside.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Car } from '../../vehicles/car.ts';

/** What a datagram asks for. */
export type ClientRequest =
  | { kind: 'join' }
  /** `tick` is that of the sensors which it answers, if the client says. It has no effect until `accept` is called. */
  | { kind: 'act'; accept(): OutsideAction; tick?: number }
  | { kind: 'reset'; seed?: number }
  | { kind: 'quit' };

/** One client's side of a protocol. */
export interface Conversation {
  /** Throws an `InputError` if the text is malformed, and is then as it was. */
  read(text: string, car: Car): ClientRequest;
  /** Called before each tick that the client drives, if its last action can mean something else as the car speeds up. */
  govern?(car: Car, dt: number): OutsideAction | undefined;
  sensors(sim: Simulation, car: Car, feedback: Feedback): string;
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
  /** Whether clients are told that their episode is over, and so may ask for another. */
  readonly episodic: boolean;
  readonly farewell: string;
  converse(): Conversation;
}
