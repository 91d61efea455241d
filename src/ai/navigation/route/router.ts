import type { Graph, Node } from 'ngraph.graph';
import { aStar, type PathFinder } from 'ngraph.path';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Place } from '../mesh/nearest.ts';
import { Channel, NONE } from './cells.ts';
import { cellOfDoor, nextDoor, POSTS } from './crossings.ts';
import { Guesses } from './guesses.ts';
import { type Body, Legs, tollOf } from './legs.ts';
import type { Network } from './network.ts';

/** A squeezed formation spreads out again as it walks, so this much of a paid toll lapses for each metre. */
const TOLL_LAPSE = 0.5;
/** A second way to a post is followed only if it costs less than this share of the first. */
const WORTHWHILE = 0.995;

/** One way of getting to a gate. */
class Arrival {
  door = NONE;
  /** To each of the gate's posts; Infinity where another arrival does as well. */
  readonly costs = Array.from({ length: POSTS }, () => Infinity);
  /** The cost to the most promising post, and the guess from there to the goal. */
  cost = 0;
  guess = 0;
  /** The toll paid that has not lapsed yet. */
  credit = 0;

  constructor(readonly id: number) {}
}

const MIDDLE_TO_MIDDLE = (POSTS * POSTS) >> 1;
const START = 0;
const GOAL = 1;

/**
 * Chooses the gates of a route with A*. The best way to one end of a wide gate may not be the best way to the
 * other, so the search is over arrivals at the graph's gates, and a gate may have more than one.
 */
export class Router {
  private readonly channel = new Channel();
  private readonly finder: PathFinder<unknown>;
  private readonly startLegs: Legs;
  private readonly goalLegs: Legs;
  private readonly guesses: Guesses;
  /** Reused from query to query. */
  private readonly arrivals = [new Arrival(START), new Arrival(GOAL)];
  private arrivalCount = 0;
  private query = 0;
  /** The query that last reached each gate, and its least cost to each post. */
  private readonly reachedBy: Float64Array;
  private readonly leastCosts: Float64Array;
  private readonly offered = new Float64Array(POSTS);

  private start!: Place;
  private goal!: Place;
  private body!: Body;
  /** The arrival that is being expanded, and the door by which it enters the next cell. */
  private current!: Arrival;
  private entry = NONE;
  private visit!: (arrival: Arrival) => void;

  constructor(
    private readonly mesh: Mesh,
    private readonly network: Network,
  ) {
    this.startLegs = new Legs(mesh, network);
    this.goalLegs = new Legs(mesh, network);
    this.guesses = new Guesses(network);
    this.reachedBy = new Float64Array(network.cells.gateCount);
    this.leastCosts = new Float64Array(POSTS * network.cells.gateCount);

    // These two methods are all that ngraph.path asks of a graph, and an id is all that it asks of a node.
    const view = {
      getNode: (id: number) => this.arrivals[id],
      forEachLinkedNode: (id: number, visit: (arrival: Arrival) => void) =>
        this.expand(this.arrivals[id], visit),
    };
    this.finder = aStar(view as unknown as Graph, {
      distance: (to, from) => this.arrivalOf(to).cost - this.arrivalOf(from).cost,
      heuristic: (node) => this.arrivalOf(node).guess,
    });
  }

  /** The portals from start to goal, which must be joined for the body. The next call reuses the result. */
  route(start: Place, goal: Place, body: Body): Channel {
    const { channel } = this;
    const { cells } = this.network;
    channel.length = 0;
    let triangle = start.triangle;
    if (cells.doorGates[3 * cells.cellOf[triangle]] !== NONE) {
      const goalFirst = this.search(start, goal, body);
      for (let index = goalFirst.length - 2; index > 0; index--) {
        const { door } = this.arrivalOf(goalFirst[index]);
        cells.extendThrough(channel, triangle, door);
        triangle = triangleOf(this.mesh.twins[cells.doorEdges[door]]);
      }
    }
    cells.extend(channel, triangle, goal.triangle);
    return channel;
  }

  private arrivalOf(node: Node): Arrival {
    return node as unknown as Arrival;
  }

  private search(start: Place, goal: Place, body: Body): Node[] {
    this.start = start;
    this.goal = goal;
    this.body = body;
    this.query++;
    this.arrivalCount = 2;
    this.startLegs.measure(start, body);
    this.goalLegs.measure(goal, body);
    this.guesses.aimAt(goal, this.goalLegs);
    return this.finder.find(START, GOAL);
  }

  private expand(arrival: Arrival, visit: (arrival: Arrival) => void): void {
    const { graph, cells } = this.network;
    this.current = arrival;
    this.visit = visit;
    this.mesh.meter.work += 1;
    if (arrival.id === START) {
      this.leaveStart();
      return;
    }
    const entry = (this.entry = cells.facing(arrival.door));
    if (graph) graph.forEachLinkedNode(entry, this.followLink, false);
    else for (let door = nextDoor(entry); door !== entry; door = nextDoor(door)) this.crossCellTo(door);
    if (3 * cellOfDoor(entry) !== this.goalLegs.firstDoor) return;

    const { firstDoor, lengths, tolls } = this.goalLegs;
    const leg = entry - firstDoor;
    let cost = Infinity;
    for (let post = 0; post < POSTS; post++)
      cost = Math.min(cost, arrival.costs[post] + lengths[POSTS * leg + post]);
    this.reachGoal(cost + Math.max(0, tolls[leg] - arrival.credit));
  }

  private leaveStart(): void {
    const { firstDoor, lengths, tolls } = this.startLegs;
    for (let leg = 0; leg < 3; leg++) {
      if (tolls[leg] === Infinity) continue;
      for (let post = 0; post < POSTS; post++) this.offered[post] = lengths[POSTS * leg + post];
      this.offer(firstDoor + leg, tolls[leg], 0);
    }
    if (firstDoor === this.goalLegs.firstDoor)
      this.reachGoal(this.startLegs.directCost(this.start, this.goal, this.body));
  }

  private reachGoal(cost: number): void {
    this.arrivals[GOAL].cost = cost;
    if (cost < Infinity) this.visit(this.arrivals[GOAL]);
  }

  private readonly followLink = ({ id }: Node): void => this.crossCellTo(id as number);

  private crossCellTo(door: number): void {
    const { cells, crossings } = this.network;
    const { offered, mesh, body, current, entry } = this;
    // A gate is the narrowest portal of its corridor, so no other need be checked.
    if (cells.doorGates[door] === NONE || mesh.widths[cells.doorEdges[door]] < body.width) return;
    const table = crossings.indexOf(entry, door);
    const rowStride = crossings.strideOf(entry, door);
    const columnStride = crossings.strideOf(door, entry);
    const { costs } = current;
    const { lengths } = crossings;
    for (let column = 0; column < POSTS; column++) {
      let least = Infinity;
      for (let row = 0, at = table + columnStride * column; row < POSTS; row++, at += rowStride)
        if (costs[row] + lengths[at] < least) least = costs[row] + lengths[at];
      offered[column] = least;
    }
    const credit = Math.max(0, current.credit - TOLL_LAPSE * lengths[table + MIDDLE_TO_MIDDLE]);
    this.offer(door, tollOf(mesh, cells.doorEdges[door], body), credit);
  }

  /** Hands A* an arrival with the costs in `offered`, if it is the best so far for any of the door's posts. */
  private offer(door: number, toll: number, credit: number): void {
    const { offered, leastCosts } = this;
    const gate = this.network.cells.doorGates[door];
    const isFirst = this.reachedBy[gate] !== this.query;
    const arrival = (this.arrivals[this.arrivalCount] ??= new Arrival(this.arrivalCount));
    const due = Math.max(0, toll - credit);
    let total = Infinity;
    for (let post = 0; post < POSTS; post++) {
      const cost = offered[post] + due;
      arrival.costs[post] = Infinity;
      if (!isFirst && cost >= WORTHWHILE * leastCosts[POSTS * gate + post]) continue;
      leastCosts[POSTS * gate + post] = arrival.costs[post] = cost;
      const guess = this.guesses.from(POSTS * gate + post);
      if (cost + guess >= total) continue;
      total = cost + guess;
      arrival.cost = cost;
      arrival.guess = guess;
    }
    if (total === Infinity) return;
    this.reachedBy[gate] = this.query;
    this.arrivalCount++;
    arrival.door = door;
    arrival.credit = credit + due;
    this.visit(arrival);
  }
}
