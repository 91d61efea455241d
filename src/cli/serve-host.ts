import type { Conversation, Protocol, ClientRequest } from '../formats/protocols/protocol.ts';
import {
  act,
  type EpisodeRules,
  type Feedback,
  feedbackOf,
  type OutsideAction,
} from '../sim/driving/outside.ts';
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

export interface HostOptions extends EpisodeRules {
  protocol: Protocol;
  lockstep: boolean;
  /** After this much silence a client loses its hold on its car, and lockstep stops waiting for it. */
  timeoutMs: number;
  /** Makes the race, whose `manual` cars are the clients'. */
  begin(seed?: number): Simulation;
  /** Called once every client's episode is over, and no other is wanted. */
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
  /** It has asked for a reset before, so it may take its time over asking for the next. */
  learner: boolean;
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
export class ServedRace {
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
  /** Each car's progress a tick ago. */
  private before: number[] = [];
  /** When the last episode ended, and whether the first car's client has driven on since. */
  private over: { at: number; drivenOn: 'no' | 'perhaps' | 'yes' } | null = null;

  constructor(private readonly options: HostOptions) {
    this.sim = this.begin();
    this.clients = this.cars.map(() => null);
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
    if (this.over) return this.awaitReset(this.over, now);
    const live = this.clients.filter((client) => this.isLive(client, now));
    if (!this.begun || live.length === 0) return;
    if (lockstep && live.some(({ answered }) => answered < this.sim.tick)) return;
    this.clients.forEach((client, slot) => {
      const quiet =
        !client || !live.includes(client) || (!lockstep && now - client.heardAt > HOLD_SECONDS * 1000);
      const car = this.cars[slot];
      const action = quiet ? STOP : client.conversation.govern?.(car, this.sim.dt);
      if (action) act(this.sim, car, action);
      this.before[slot] = car.timing.progress;
    });
    this.sim.step();
    for (const client of lockstep ? live : []) {
      // The wait for a slow rival counts against nobody, and lockstep may run as fast as the answers come.
      client.heardAt = now;
      client.datagramsInSecond--;
    }
    this.clients.forEach((client, slot) => live.includes(client!) && this.tell(slot));
    const ended = this.cars.map((_, slot) => this.feedback(slot));
    if (!ended.every(({ terminated, truncated }) => terminated || truncated)) return;
    this.over = { at: now, drivenOn: 'no' };
    this.awaitReset(this.over, now);
  }

  close(): void {
    for (const client of this.clients) client?.peer.send(this.options.protocol.farewell);
  }

  /** After the last episode the race stands, until the first car's client resets it or shows that it will not. */
  private awaitReset({ at, drivenOn }: NonNullable<ServedRace['over']>, now: number): void {
    const { protocol, timeoutMs, onFinish } = this.options;
    const [first] = this.clients;
    if (!protocol.episodic || !first) return onFinish();
    const patience = {
      no: first.learner ? Infinity : timeoutMs,
      perhaps: first.learner ? timeoutMs : HOLD_SECONDS * 1000,
      yes: 0,
    }[drivenOn];
    if (now - Math.max(at, first.joinedAt) >= patience) onFinish();
  }

  private feedback(slot: number): Feedback {
    return feedbackOf(this.sim, this.cars[slot], this.before[slot], this.options);
  }

  private begin(seed?: number): Simulation {
    const sim = this.options.begin(seed);
    this.cars = sim.race.cars.filter(({ manual }) => manual);
    this.before = this.cars.map(({ timing }) => timing.progress);
    this.over = null;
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
    return {
      peer,
      conversation,
      joinedAt: now,
      heardAt: now,
      answered: -1,
      learner: false,
      second: 0,
      datagramsInSecond: 0,
    };
  }

  private isFlooding(client: Client, now: number): boolean {
    const second = Math.floor(now / 1000);
    if (second !== client.second) Object.assign(client, { second, datagramsInSecond: 0 });
    return ++client.datagramsInSecond > MOST_DATAGRAMS_A_SECOND;
  }

  private admit(slot: number, client: Client, request: ClientRequest): void {
    const { welcome } = this.options.protocol;
    if (request.kind === 'quit' || (welcome && request.kind !== 'join'))
      return this.drop('foreign', client.peer, 'it has not joined');
    if (request.kind === 'act' && !this.over) act(this.sim, this.cars[slot], request.accept());
    this.clients[slot] = client;
    this.options.log(`${client.peer.address} drives car ${this.cars[slot].id}`);
    if (welcome) client.peer.send(welcome);
    if (request.kind === 'reset' && slot === 0) this.reset(request.seed, client.heardAt);
    else if (this.begun) this.tell(slot);
    else this.startIfFull(client.heardAt);
  }

  private answer(slot: number, client: Client, request: ClientRequest, now: number): void {
    const { protocol, lockstep } = this.options;
    const { tick } = this.sim;
    if (request.kind === 'act' && this.over) {
      // In real time an action that names no tick may have been on its way, with a reset to follow.
      if (slot === 0 && (request.tick ?? tick) === tick)
        this.over.drivenOn = lockstep || request.tick === tick ? 'yes' : 'perhaps';
    } else if (request.kind === 'act') {
      const answers = request.tick ?? tick;
      const oldest = lockstep
        ? Math.max(tick, client.answered + 1)
        : Math.max(client.answered, tick - HOLD_SECONDS * this.sim.setup.tickRate);
      if (answers < oldest || answers > tick) {
        // A client that slept through some ticks learns where the race has got to.
        if (now - client.heardAt >= this.options.timeoutMs) this.tell(slot, now);
        return this.drop('late', client.peer, `it answers tick ${answers} at tick ${tick}`);
      }
      act(this.sim, this.cars[slot], request.accept());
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
    this.clients[0]!.learner = true;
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
    client.peer.send(client.conversation.sensors(this.sim, this.cars[slot], this.feedback(slot)));
  }

  private drop(reason: DropReason, { address }: Peer, cause: string): void {
    if (++this.dropped[reason] <= LOGGED_DROPS)
      this.options.log(`dropped a datagram from ${address} (${reason}): ${cause}`);
  }
}
