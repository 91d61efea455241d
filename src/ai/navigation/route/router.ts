import type { Graph, Node } from 'ngraph.graph';
import { aStar, type PathFinder } from 'ngraph.path';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import { Channel, NONE } from './cells.ts';
import { cellOfDoor, POST_SHARES, POSTS } from './crossings.ts';
import { Heuristic } from './heuristic.ts';
import { type RouteFilter, filterOf, Legs, tollOf } from './legs.ts';
import type { Network } from './network.ts';

/** A squeezed formation spreads out again as it walks, so this much of a paid toll lapses for each metre. */
const TOLL_LAPSE = 0.5;
/** A second way to a post is followed only if it costs less than this share of the first. */
const WORTHWHILE = 0.995;
const WORTHWHILE_ON_SURFACES = 0.98;
/** The posts and the heuristic's greed may overrate a way, so it is given up only at this many times the greatest cost. */
const OVERRATING = 1.1;

/** One way of getting to a choke. */
class Arrival {
  door = NONE;
  /** To each of the choke's posts; Infinity where another arrival does as well. */
  readonly costs = Array.from({ length: POSTS }, () => Infinity);
  /** The least of them, and what the heuristic adds to that. */
  cost = 0;
  estimate = 0;
  /** The toll paid that has not lapsed yet. */
  credit = 0;
  /** Where its choke comes in the channel, if it is on the route. */
  place = 0;

  constructor(readonly id: number) {}
}

const MIDDLE_TO_MIDDLE = (POSTS * POSTS) >> 1;
const START = 0;
const GOAL = 1;
const NO_ARRIVALS: readonly Arrival[] = [];

/**
 * Chooses the chokes of a route with A*. The best way to one end of a wide choke may not be the best way to the
 * other, so the search is over arrivals at the graph's chokes, and a choke may have more than one.
 */
export class Router {
  private readonly channel = new Channel();
  private readonly finder: PathFinder<unknown>;
  private readonly startLegs: Legs;
  private readonly goalLegs: Legs;
  private readonly heuristic: Heuristic;
  /** Reused from query to query. */
  private readonly arrivals = [new Arrival(START), new Arrival(GOAL)];
  private readonly worthwhile: number;
  private arrivalCount = 0;
  private goalFirst: readonly Arrival[] = [];
  private readonly placeShares: number[] = [];
  private query = 0;
  /** The query that last reached each choke, and its least cost to each post. */
  private readonly reachedBy: Float64Array;
  private readonly leastCosts: Float64Array;
  private readonly offered = new Float64Array(POSTS);

  private start!: MeshPoint;
  private goal!: MeshPoint;
  private filter!: RouteFilter;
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
    this.heuristic = new Heuristic(network, mesh.paces !== undefined);
    this.worthwhile = mesh.paces ? WORTHWHILE_ON_SURFACES : WORTHWHILE;
    this.reachedBy = new Float64Array(network.cells.chokeCount);
    this.leastCosts = new Float64Array(POSTS * network.cells.chokeCount);

    // These two methods are all that ngraph.path asks of a graph, and an id is all that it asks of a node.
    const view = {
      getNode: (id: number) => this.arrivals[id],
      forEachLinkedNode: (id: number, visit: (arrival: Arrival) => void) =>
        this.expand(this.arrivals[id], visit),
    };
    this.finder = aStar(view as unknown as Graph, {
      distance: (to, from) => this.arrivalOf(to).cost - this.arrivalOf(from).cost,
      heuristic: (node) => this.arrivalOf(node).estimate,
    });
  }

  /** The portals from start to goal, if they are joined for the body. The next call reuses the result. */
  route(start: MeshPoint, goal: MeshPoint, filter: RouteFilter): Channel | undefined {
    const { channel } = this;
    const { cells } = this.network;
    channel.length = 0;
    this.goalFirst = NO_ARRIVALS;
    let triangle = start.triangle;
    if (cells.doorChokes[3 * cells.cellOf[triangle]] !== NONE) {
      const goalFirst = (this.goalFirst = this.search(start, goal, filter) as unknown as Arrival[]);
      if (goalFirst.length === 0) return undefined;
      for (let index = goalFirst.length - 2; index > 0; index--) {
        const { door } = goalFirst[index];
        cells.extendThrough(channel, triangle, door);
        goalFirst[index].place = channel.length - 1;
        triangle = triangleOf(this.mesh.twins[cells.doorEdges[door]]);
      }
    }
    if (cells.cellOf[triangle] !== cells.cellOf[goal.triangle]) return undefined;
    cells.extend(channel, triangle, goal.triangle);
    return channel;
  }

  /** How far along each choke the last route crosses, by the choke's place in the channel. The next call reuses it. */
  shares(): readonly number[] {
    const { goalFirst, goalLegs, placeShares } = this;
    const { cells, crossings } = this.network;
    while (placeShares.length < this.channel.length) placeShares.push(0.5);
    for (let index = 1, onward = 0; index < goalFirst.length - 1; index++) {
      const { door, costs, place } = goalFirst[index];
      const entry = cells.facing(door);
      const exit = goalFirst[index - 1].door;
      let best = 0;
      for (let post = 0, least = Infinity; post < POSTS; post++) {
        const rest =
          index === 1
            ? goalLegs.lengths[POSTS * (entry - goalLegs.firstDoor) + post]
            : crossings.between(entry, post, exit, onward);
        if (costs[post] + rest >= least) continue;
        least = costs[post] + rest;
        best = post;
      }
      onward = best;
      const isFirstDoor = cells.chokeDoors[2 * cells.doorChokes[door]] === door;
      placeShares[place] = isFirstDoor ? POST_SHARES[best] : 1 - POST_SHARES[best];
    }
    return placeShares;
  }

  /** What the body's depth added to the cost of the last route. */
  wading(): number {
    return this.goalFirst.slice(1, -1).reduce((sum, { door }) => sum + this.wadingAt(door), 0);
  }

  /** The cost from a place to each landmark. */
  bearingsOf(place: MeshPoint): number[] {
    if (this.network.landmarkCount === 0) return [];
    this.goalLegs.begin(place, filterOf(this.mesh, {}));
    this.heuristic.aimAt(place, this.goalLegs);
    return Array.from(this.heuristic.goalDistances);
  }

  private arrivalOf(node: Node): Arrival {
    return node as unknown as Arrival;
  }

  private search(start: MeshPoint, goal: MeshPoint, filter: RouteFilter): Node[] {
    this.start = start;
    this.goal = goal;
    this.filter = filter;
    this.query++;
    this.arrivalCount = 2;
    this.startLegs.begin(start, filter);
    this.goalLegs.begin(goal, filter);
    this.heuristic.aimAt(goal, this.goalLegs);
    if (this.mesh.paces)
      this.heuristic.chooseFor(
        POSTS * this.network.cells.doorChokes[this.startLegs.firstDoor] + (POSTS >> 1),
      );
    return this.finder.find(START, GOAL);
  }

  private expand(arrival: Arrival, visit: (arrival: Arrival) => void): void {
    const { graph, cells } = this.network;
    this.current = arrival;
    this.visit = visit;
    this.mesh.meter.work += 0.75;
    if (arrival.id === START) {
      this.leaveStart();
      return;
    }
    const entry = (this.entry = cells.facing(arrival.door));
    for (let index = 0, count = graph.findExits(entry); index < count; index++)
      this.crossCellTo(graph.exits[index]);
    if (cells.paceAt(entry) < cells.paceAt(arrival.door)) this.turnBack();
    if (3 * cellOfDoor(entry) !== this.goalLegs.firstDoor) return;

    const { firstDoor, lengths, tolls } = this.goalLegs;
    const leg = entry - firstDoor;
    this.goalLegs.measure(leg);
    let cost = Infinity;
    for (let post = 0; post < POSTS; post++)
      cost = Math.min(cost, arrival.costs[post] + lengths[POSTS * leg + post]);
    this.reachGoal(cost + Math.max(0, tolls[leg] - arrival.credit));
  }

  private leaveStart(): void {
    const { firstDoor, lengths, tolls } = this.startLegs;
    for (let leg = 0; leg < 3; leg++) {
      this.startLegs.measure(leg);
      if (tolls[leg] === Infinity) continue;
      for (let post = 0; post < POSTS; post++) this.offered[post] = lengths[POSTS * leg + post];
      this.offer(firstDoor + leg, tolls[leg], 0);
    }
    if (firstDoor === this.goalLegs.firstDoor)
      this.reachGoal(this.startLegs.directCost(this.start, this.goal, this.filter));
  }

  private reachGoal(cost: number): void {
    this.arrivals[GOAL].cost = cost;
    if (cost < Infinity && cost <= OVERRATING * this.filter.maxCost) this.visit(this.arrivals[GOAL]);
  }

  /** It may be worth stepping onto quicker ground just to go along its border. */
  private turnBack(): void {
    const { offered, current, entry } = this;
    const step = this.network.crossings.alongChoke(entry);
    let isQuicker = false;
    for (let to = 0; to < POSTS; to++) {
      offered[to] = Infinity;
      for (let from = 0; from < POSTS; from++)
        if (from !== to)
          offered[to] = Math.min(
            offered[to],
            current.costs[from] + step * Math.abs(POST_SHARES[to] - POST_SHARES[from]),
          );
      isQuicker ||= offered[to] < current.costs[to];
    }
    if (isQuicker) this.offer(entry, 0, current.credit);
  }

  private crossCellTo(door: number): void {
    const { cells, crossings } = this.network;
    const { offered, mesh, filter, current, entry } = this;
    // A choke is the narrowest portal of its corridor, so no other need be checked.
    if (mesh.widths[cells.doorEdges[door]] < filter.width) return;
    if (filter.shunned && !this.startLegs.canCross(entry, door, filter)) return;
    const table = crossings.indexOf(entry, door);
    const rowStride = crossings.strideOf(entry, door);
    const columnStride = crossings.strideOf(door, entry);
    const { costs } = current;
    const { lengths } = crossings;
    // Written out for the five posts, since this is where a search spends its time.
    const { 0: a, 1: b, 2: c, 3: d, 4: e } = costs;
    for (let column = 0, at = table; column < POSTS; column++, at += columnStride)
      offered[column] = Math.min(
        Math.min(a + lengths[at], b + lengths[at + rowStride]),
        Math.min(c + lengths[at + 2 * rowStride], d + lengths[at + 3 * rowStride]),
        e + lengths[at + 4 * rowStride],
      );
    const credit = Math.max(0, current.credit - TOLL_LAPSE * lengths[table + MIDDLE_TO_MIDDLE]);
    this.offer(door, tollOf(mesh, cells.doorEdges[door], filter), credit);
  }

  /** What the body's depth adds to the slower ground, if any, that the door leads onto. */
  private wadingAt(door: number): number {
    const { depth } = this.filter;
    const { cells } = this.network;
    return depth ? depth * Math.max(0, cells.paceAt(cells.facing(door)) - cells.paceAt(door)) : 0;
  }

  /** Hands A* an arrival with the costs in `offered`, if it is the best so far for any of the door's posts. */
  private offer(door: number, toll: number, credit: number): void {
    const { offered, leastCosts } = this;
    const choke = this.network.cells.doorChokes[door];
    const isFirst = this.reachedBy[choke] !== this.query;
    const arrival = (this.arrivals[this.arrivalCount] ??= new Arrival(this.arrivalCount));
    const due = Math.max(0, toll - credit);
    const extra = due + this.wadingAt(door);
    const { costs } = arrival;
    let least = Infinity;
    for (let post = 0, at = POSTS * choke; post < POSTS; post++, at++) {
      const cost = offered[post] + extra;
      if (isFirst || cost < this.worthwhile * leastCosts[at])
        least = Math.min(least, (leastCosts[at] = costs[post] = cost));
      else costs[post] = Infinity;
    }
    if (least === Infinity) return;
    const total = this.heuristic.totalFrom(choke, costs);
    if (total > OVERRATING * this.filter.maxCost) return;
    arrival.cost = least;
    arrival.estimate = total - least;
    this.reachedBy[choke] = this.query;
    this.arrivalCount++;
    arrival.door = door;
    arrival.credit = credit + due;
    this.visit(arrival);
  }
}
