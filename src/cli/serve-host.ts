import type { Conversation, Protocol, Request } from '../formats/protocols/protocol.ts';
import { act, type OutsideAction } from '../sim/driving/outside.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Car } from '../vehicles/car.ts';
import { InputError } from '../world/input-error.ts';

/** A sender's address, the car whose port it wrote to if each has its own, and a way to answer it. */
export interface Peer {
  address: string;
  slot?: number;
  send(text: string): void;
}

export type DropReason = 'malformed' | 'oversized' | 'late' | 'foreign' | 'flood';

export interface HostOptions {
  protocol: Protocol;
  lockstep: boolean;
  /** After this much silence a client loses its hold on its car, and lockstep stops waiting for it. */
  timeoutMs: number;
  /** Makes the race, whose `manual` cars are the clients'. */
  begin(seed?: number): Simulation;
  /** Called once every client's car has done its laps. */
  onFinish(): void;
  log(message: string): void;
}

interface Client {
  peer: Peer;
  conversation: Conversation;
  joinedAt: number;
  heardAt: number;
  /** The latest tick that it has answered. */
  answered: number;
  second: number;
  datagramsInSecond: number;
}

/** In real time a car keeps its last controls for this long, and then brakes. Older answers are late. */
const HOLD_SECONDS = 1;
const MOST_DATAGRAMS_A_SECOND = 2000;
/** A bot that repeats its greeting sooner than this has not lost our answer; it has yet to read it. */
const REJOIN_MS = 500;
const LOGGED_DROPS = 3;
const STOP: OutsideAction = { throttle: 0, brake: 1, wheel: 0, direction: 'forward' };

/** The rules of a served race. It has no sockets and no clock: it is told of datagrams and of the time. */
export class Host {
  sim: Simulation;
  readonly dropped: Record<DropReason, number> = {
    malformed: 0,
    oversized: 0,
    late: 0,
    foreign: 0,
    flood: 0,
  };
  private cars: Car[] = [];
  private readonly clients: (Client | null)[];
  /** Whether every car has had a client. */
  private begun = false;

  constructor(private readonly options: HostOptions) {
    this.sim = this.begin();
    this.clients = this.cars.map(() => null);
  }

  private get finished(): boolean {
    return this.cars.every(({ timing }) => timing.finishTime !== null);
  }

  receive(datagram: Buffer, peer: Peer, now: number): void {
    const { protocol } = this.options;
    if (datagram.length > protocol.mostBytes)
      return this.drop('oversized', peer, `over ${protocol.mostBytes} bytes`);
    const own = this.clients.findIndex(
      (client) => client?.peer.address === peer.address && client.peer.slot === peer.slot,
    );
    const slot = own >= 0 ? own : this.freeSlot(peer, now);
    if (slot < 0) return this.drop('foreign', peer, 'no car is free');
    const client = own >= 0 ? this.clients[own]! : this.newClient(peer, now);
    if (this.isFlooding(client, now))
      return this.drop('flood', peer, `over ${MOST_DATAGRAMS_A_SECOND} a second`);
    try {
      const request = client.conversation.read(datagram.toString(), this.cars[slot]);
      if (own >= 0) this.answer(slot, client, request, now);
      else this.admit(slot, client, request);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.drop('malformed', peer, error.message);
    }
    if (this.options.lockstep) this.advance(now);
  }

  /** Runs one tick if the race may go on. In real time call it once a tick; in lockstep, now and then. */
  advance(now: number): void {
    const { lockstep } = this.options;
    const live = this.clients.filter((client) => this.isLive(client, now));
    if (!this.begun || live.length === 0 || this.finished) return;
    if (lockstep && live.some(({ answered }) => answered < this.sim.tick)) return;
    this.clients.forEach((client, slot) => {
      const quiet =
        !client || !live.includes(client) || (!lockstep && now - client.heardAt > HOLD_SECONDS * 1000);
      if (quiet) act(this.sim, this.cars[slot], STOP);
    });
    this.sim.step();
    for (const client of lockstep ? live : []) {
      // The wait for a slow rival counts against nobody, and lockstep may run as fast as the answers come.
      client.heardAt = now;
      client.datagramsInSecond--;
    }
    this.clients.forEach((client, slot) => live.includes(client!) && this.tell(slot));
    if (this.finished) this.options.onFinish();
  }

  close(): void {
    for (const client of this.clients) client?.peer.send(this.options.protocol.farewell);
  }

  private begin(seed?: number): Simulation {
    const sim = this.options.begin(seed);
    this.cars = sim.race.cars.filter(({ manual }) => manual);
    return sim;
  }

  private freeSlot({ slot }: Peer, now: number): number {
    const candidates = slot === undefined ? [...this.clients.keys()] : [slot];
    const unclaimed = candidates.find((index) => !this.clients[index]);
    return unclaimed ?? candidates.find((index) => !this.isLive(this.clients[index], now)) ?? -1;
  }

  /** A client that is waiting for the server is not silent. */
  private isLive(client: Client | null, now: number): client is Client {
    if (!client) return false;
    const waiting = !this.begun || (this.options.lockstep && client.answered === this.sim.tick);
    return waiting || now - client.heardAt < this.options.timeoutMs;
  }

  private newClient(peer: Peer, now: number): Client {
    const conversation = this.options.protocol.converse();
    return { peer, conversation, joinedAt: now, heardAt: now, answered: -1, second: 0, datagramsInSecond: 0 };
  }

  private isFlooding(client: Client, now: number): boolean {
    const second = Math.floor(now / 1000);
    if (second !== client.second) Object.assign(client, { second, datagramsInSecond: 0 });
    return ++client.datagramsInSecond > MOST_DATAGRAMS_A_SECOND;
  }

  private admit(slot: number, client: Client, request: Request): void {
    const { welcome } = this.options.protocol;
    if (request.kind === 'quit' || (welcome && request.kind !== 'join'))
      return this.drop('foreign', client.peer, 'it has not joined');
    if (request.kind === 'act') act(this.sim, this.cars[slot], request.action);
    this.clients[slot] = client;
    this.options.log(`${client.peer.address} drives car ${this.cars[slot].id}`);
    if (welcome) client.peer.send(welcome);
    if (request.kind === 'reset' && slot === 0) this.reset(request.seed, client.heardAt);
    else if (this.begun) this.tell(slot);
    else this.startIfFull(client.heardAt);
  }

  private answer(slot: number, client: Client, request: Request, now: number): void {
    const { protocol, lockstep } = this.options;
    const { tick } = this.sim;
    if (request.kind === 'act') {
      const answers = request.tick ?? tick;
      const oldest = lockstep
        ? Math.max(tick, client.answered + 1)
        : Math.max(client.answered, tick - HOLD_SECONDS * this.sim.setup.tickRate);
      if (answers < oldest || answers > tick) {
        // A client that slept through some ticks learns where the race has got to.
        if (now - client.heardAt >= this.options.timeoutMs) this.tell(slot, now);
        return this.drop('late', client.peer, `it answers tick ${answers} at tick ${tick}`);
      }
      act(this.sim, this.cars[slot], request.action);
      client.answered = answers;
    } else if (request.kind === 'reset') {
      if (slot > 0) return this.drop('foreign', client.peer, "only the first car's client may reset");
      this.reset(request.seed, now);
    } else if (request.kind === 'quit') {
      this.clients[slot] = null;
      this.options.log(`${client.peer.address} left car ${this.cars[slot].id}`);
    } else if (!protocol.welcome || now - client.joinedAt > REJOIN_MS) {
      client.joinedAt = now;
      if (protocol.welcome) client.peer.send(protocol.welcome);
      if (this.begun) this.tell(slot);
    }
    client.heardAt = now;
  }

  private reset(seed: number | undefined, now: number): void {
    const { restart } = this.options.protocol;
    this.sim = this.begin(seed);
    if (!restart) return this.startIfFull(now);
    this.begun = false;
    for (const client of this.clients) client?.peer.send(restart);
    this.clients.fill(null);
  }

  private startIfFull(now: number): void {
    if (this.clients.includes(null) && !this.begun) return;
    this.begun = true;
    this.clients.forEach((client, slot) => {
      if (client) client.answered = -1;
      this.tell(slot, now);
    });
  }

  /** With `now`, the client's silence is counted afresh from then. */
  private tell(slot: number, now?: number): void {
    const client = this.clients[slot];
    if (!client) return;
    client.heardAt = now ?? client.heardAt;
    client.peer.send(client.conversation.sensors(this.sim, this.cars[slot]));
  }

  private drop(reason: DropReason, { address }: Peer, cause: string): void {
    if (++this.dropped[reason] <= LOGGED_DROPS)
      this.options.log(`dropped a datagram from ${address} (${reason}): ${cause}`);
  }
}
