import type { Graph, Node, NodeId } from 'ngraph.graph';
import { aStar, type PathFinder } from 'ngraph.path';
import { hypot } from '../../../math/scalar.ts';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Place } from '../mesh/nearest.ts';
import { Channel, NONE } from './cells.ts';
import { cellOfDoor, nextDoor, POSTS } from './crossings.ts';
import { type Body, Legs, tollOf } from './legs.ts';
import type { Network } from './network.ts';

/** Overrating what is left by this much skips the many routes that are all but equal. */
const GREED = 1.03;
/** A squeezed formation spreads out again as it walks, so this much of a paid toll lapses for each metre. */
const TOLL_LAPSE = 0.5;
/** A way must be better by more than rounding to replace another. */
const MARGIN = 1 - 1e-9;

/**
 * Chooses the gates of a route with A*. Each gate that the search reaches has a label: the door it was
 * reached by and the cost to each of its posts. A* sees the cost at the most promising post.
 */
export class Router {
  private readonly channel = new Channel();
  private readonly finder: PathFinder<unknown>;
  private readonly startNode: Node;
  private readonly goalNode: Node;
  private readonly startLegs: Legs;
  private readonly goalLegs: Legs;
  private readonly goalLandmarks: Float64Array;
  private start!: Place;
  private goal!: Place;
  private body!: Body;

  private query = 0;
  /** The query that last gave each gate a label. */
  private readonly labelled: Float64Array;
  private readonly doors: Int32Array;
  private readonly costs: Float64Array;
  /** A guess at the cost from each post to the goal, and the least of them for each gate. */
  private readonly guesses: Float64Array;
  private readonly leastGuesses: Float64Array;
  /** The least sum of cost and guess over a gate's posts. */
  private readonly totals: Float64Array;
  /** The toll paid that has not lapsed yet. */
  private readonly credits: Float64Array;
  private readonly offered = new Float64Array(POSTS);

  constructor(
    private readonly mesh: Mesh,
    private readonly network: Network,
  ) {
    const { graph, cells } = network;
    const nodeCount = cells.gateCount + 2;
    this.startNode = graph.addNode(nodeCount - 2);
    this.goalNode = graph.addNode(nodeCount - 1);
    this.startLegs = new Legs(mesh, network);
    this.goalLegs = new Legs(mesh, network);
    this.goalLandmarks = new Float64Array(network.landmarkCount);
    this.labelled = new Float64Array(nodeCount);
    this.doors = new Int32Array(nodeCount);
    this.costs = new Float64Array(POSTS * nodeCount);
    this.guesses = new Float64Array(POSTS * nodeCount);
    this.leastGuesses = new Float64Array(nodeCount);
    this.totals = new Float64Array(nodeCount);
    this.credits = new Float64Array(nodeCount);

    // Adding and removing the links of a query's two ends would cost more than the search, so A* is given a
    // view of the graph that has them.
    const view = {
      getNode: graph.getNode,
      forEachLinkedNode: (id: NodeId, visit: (node: Node) => void) =>
        this.forEachNeighbour(id as number, visit),
    };
    this.finder = aStar(view as unknown as Graph, {
      distance: (to, from) => this.step(from.id as number, to.id as number),
      heuristic: (node) => this.leastGuesses[node.id as number],
    });
  }

  /** The portals from start to goal, which must be joined for the body. The next call reuses the result. */
  route(start: Place, goal: Place, body: Body): Channel {
    const { channel } = this;
    const { cells } = this.network;
    channel.length = 0;
    let triangle = start.triangle;
    if (cells.doorGates[3 * cells.cellOf[triangle]] !== NONE) {
      const nodes = this.search(start, goal, body);
      for (let index = nodes.length - 2; index > 0; index--) {
        const door = this.doors[nodes[index].id as number];
        cells.extendThrough(channel, triangle, door);
        triangle = triangleOf(this.mesh.twins[cells.doorEdges[door]]);
      }
    }
    cells.extend(channel, triangle, goal.triangle);
    return channel;
  }

  /** Goal first. */
  private search(start: Place, goal: Place, body: Body): Node[] {
    this.start = start;
    this.goal = goal;
    this.body = body;
    this.query++;
    this.startLegs.measure(start, body);
    this.goalLegs.measure(goal, body);
    this.placeGoalAmongLandmarks();
    this.totals[this.goalNode.id as number] = Infinity;
    return this.finder.find(this.startNode.id, this.goalNode.id);
  }

  private forEachNeighbour(id: number, visit: (node: Node) => void): void {
    const { graph, cells } = this.network;
    let cell = cells.cellOf[this.start.triangle];
    if (id === this.startNode.id) {
      for (let door = 3 * cell; door < 3 * cell + 3; door++)
        if (cells.doorGates[door] !== NONE) visit(graph.getNode(cells.doorGates[door])!);
    } else {
      cell = cellOfDoor(cells.facing(this.doors[id]));
      graph.forEachLinkedNode(id, visit, false);
    }
    if (cell === cells.cellOf[this.goal.triangle]) visit(this.goalNode);
    this.mesh.meter.work += 1;
  }

  /** What A* takes as the length of a link: Infinity unless it gives `to` a better label. */
  private step(from: number, to: number): number {
    const { totals, leastGuesses } = this;
    if (this.labelled[to] !== this.query && to !== this.goalNode.id) this.guess(to);
    const before = totals[to];
    if (to === this.goalNode.id) this.offerGoal(from);
    else if (from === this.startNode.id) this.offerFromStart(to);
    else this.offerAcrossCell(from, to);
    return totals[to] < before
      ? totals[to] - leastGuesses[to] - (totals[from] - leastGuesses[from])
      : Infinity;
  }

  private offerFromStart(gate: number): void {
    const { firstDoor, lengths, tolls } = this.startLegs;
    for (let leg = 0; leg < 3; leg++) {
      if (this.network.cells.doorGates[firstDoor + leg] !== gate) continue;
      for (let post = 0; post < POSTS; post++) this.offered[post] = lengths[POSTS * leg + post];
      this.offer(gate, firstDoor + leg, tolls[leg], 0);
    }
  }

  private offerAcrossCell(from: number, gate: number): void {
    const { cells, crossings } = this.network;
    const { costs, offered, mesh, body } = this;
    const entry = cells.facing(this.doors[from]);
    for (let door = nextDoor(entry); door !== entry; door = nextDoor(door)) {
      // A gate is the narrowest portal of its corridor, so no other need be checked.
      if (cells.doorGates[door] !== gate || mesh.widths[cells.doorEdges[door]] < body.width) continue;
      const table = crossings.indexOf(entry, door);
      for (let column = 0; column < POSTS; column++) {
        let least = Infinity;
        for (let row = 0; row < POSTS; row++) {
          const cost = costs[POSTS * from + row] + crossings.lengths[table + POSTS * row + column];
          if (cost < least) least = cost;
        }
        offered[column] = least;
      }
      const credit = Math.max(0, this.credits[from] - TOLL_LAPSE * crossings.lengths[table + POSTS + 1]);
      this.offer(gate, door, tollOf(mesh, cells.doorEdges[door], body), credit);
    }
  }

  /** Takes `offered`, with what is due of the toll, as the gate's label if that is better. */
  private offer(gate: number, door: number, toll: number, credit: number): void {
    const { offered, guesses, costs } = this;
    const due = Math.max(0, toll - credit);
    let total = Infinity;
    for (let post = 0; post < POSTS; post++)
      total = Math.min(total, offered[post] + due + guesses[POSTS * gate + post]);
    if (!(total < MARGIN * this.totals[gate])) return;
    this.totals[gate] = total;
    this.doors[gate] = door;
    this.credits[gate] = credit + due;
    for (let post = 0; post < POSTS; post++) costs[POSTS * gate + post] = offered[post] + due;
  }

  private offerGoal(from: number): void {
    let total = Infinity;
    if (from === this.startNode.id) total = this.startLegs.directCost(this.start, this.goal, this.body);
    else {
      const { firstDoor, lengths, tolls } = this.goalLegs;
      const leg = this.network.cells.facing(this.doors[from]) - firstDoor;
      for (let post = 0; post < POSTS; post++)
        total = Math.min(total, this.costs[POSTS * from + post] + lengths[POSTS * leg + post]);
      total += Math.max(0, tolls[leg] - this.credits[from]);
    }
    const goal = this.goalNode.id as number;
    if (total < MARGIN * this.totals[goal]) this.totals[goal] = total;
  }

  private guess(gate: number): void {
    const { landmarks, landmarkCount, crossings } = this.network;
    const { goalLandmarks, goal } = this;
    let least = Infinity;
    for (let post = POSTS * gate; post < POSTS * gate + POSTS; post++) {
      let bound = hypot(crossings.posts[2 * post] - goal.x, crossings.posts[2 * post + 1] - goal.y);
      for (let landmark = 0; landmark < landmarkCount; landmark++)
        bound = Math.max(
          bound,
          Math.abs(landmarks[landmarkCount * post + landmark] - goalLandmarks[landmark]),
        );
      this.guesses[post] = GREED * bound;
      least = Math.min(least, GREED * bound);
    }
    this.leastGuesses[gate] = least;
    this.totals[gate] = Infinity;
    this.labelled[gate] = this.query;
  }

  private placeGoalAmongLandmarks(): void {
    const { landmarks, landmarkCount, cells } = this.network;
    const { firstDoor, lengths } = this.goalLegs;
    const { goalLandmarks } = this;
    for (let landmark = 0; landmark < landmarkCount; landmark++) {
      let least = Infinity;
      for (let leg = 0; leg < 3; leg++) {
        const gate = cells.doorGates[firstDoor + leg];
        for (let post = 0; post < POSTS && gate !== NONE; post++) {
          const fromLandmark = landmarks[landmarkCount * (POSTS * gate + post) + landmark];
          least = Math.min(least, fromLandmark + lengths[POSTS * leg + post]);
        }
      }
      goalLandmarks[landmark] = least;
    }
  }
}
