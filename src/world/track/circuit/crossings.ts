import { clamp } from '../../../math/scalar.ts';
import { distanceToSegment, rayToSegment } from '../../../math/segment.ts';
import { cos, sin } from '../../../math/trig.ts';
import { between, type Box, boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { BoxTree } from '../../box-tree.ts';
import { InputError } from '../../input-error.ts';
import { around, measureGates, medianWidth, segmentOf } from '../gates.ts';
import type { Gate } from '../parts.ts';
import type { Rung } from './rungs.ts';

const MAX_BRIDGES = 200;
/** At full scale. */
const BRIDGE_HEIGHT = 5;
const RAMP_WIDTHS = 5;
/** In road widths. */
const SHORTEST_LAP = 6;
/** Two points this many road widths apart along the lap are on different stretches of road. */
const APART = 3;
/** Roads that would overlap keep this share of the ground between their centre lines. */
const SHARED_GROUND = 0.97;
const LEAST_WIDTH_KEPT = 0.2;
const MOST_NEIGHBOURS = 400;

/** The lap distances of a crossing's two roads, and how far each runs within the other's width. */
interface RoadCrossing {
  under: number;
  over: number;
  reach: number;
  width: number;
  point: number;
}

const widthOf = ({ left, right }: Gate): number => distance(left, right);

/** Settles every place where the road meets itself: a crossing gets a bridge, and a graze gets a barrier. */
export function separateRoads(rungs: Rung[], scale: number): void {
  const road = new RampedRoad(rungs);
  const pairs = road.closePairs();
  const crossings = pairs.flatMap(([a, b]) => road.crossingOf(a, b) ?? []);
  if (crossings.length > MAX_BRIDGES) {
    throw new InputError(
      `the road crosses itself over ${MAX_BRIDGES} times, first near point ${crossings[0].point}. Is it more than one lap?`,
    );
  }
  for (const crossing of crossings) road.raiseBridge(crossing, crossings, BRIDGE_HEIGHT * scale);
  for (const [a, b] of pairs) {
    road.giveWay(a, b);
    road.giveWay(b, a);
  }
}

class RampedRoad {
  /** The rungs as they were before any change. */
  private readonly gates: Gate[];
  private readonly length: number;

  constructor(private readonly rungs: Rung[]) {
    this.gates = measureGates(rungs);
    this.length = this.gates.at(-1)!.distance + this.gates.at(-1)!.length;
    const width = medianWidth(rungs);
    if (this.length < SHORTEST_LAP * width) {
      throw new InputError(
        `a lap of ${this.length.toPrecision(3)} m is too short for a road ${width.toPrecision(3)} m wide`,
      );
    }
  }

  /** Cells that are close on the ground and far apart along the lap, the earlier first. */
  closePairs(): [number, number][] {
    const { gates } = this;
    const boxes = gates.map((gate, cell): Box & { cell: number } => {
      const next = around(gates, cell + 1);
      return Object.assign(boxAround([gate.left, gate.right, next.left, next.right], gate.length / 2), {
        cell,
      });
    });
    const index = new BoxTree(boxes);
    return boxes.flatMap((box, cell) => {
      const near = index.search(box);
      if (near.length > MOST_NEIGHBOURS) throw overlapError(this.rungs[cell], this.rungs[near[0].cell]);
      const apart = APART * widthOf(gates[cell]);
      return near
        .filter(
          (other) => other.cell > cell && this.gap(gates[cell].distance, gates[other.cell].distance) > apart,
        )
        .map((other): [number, number] => [cell, other.cell]);
    });
  }

  crossingOf(a: number, b: number): RoadCrossing | undefined {
    const [under, over] = [this.gates[a], this.gates[b]];
    // Each runs a little past its ends, so that a crossing exactly on a point is never missed.
    const [[start, end], line] = [a, b].map((cell) =>
      [-1e-6, 1 + 1e-6].map((share) => between(this.gates[cell], around(this.gates, cell + 1), share)),
    );
    if (rayToSegment(segmentOf(line[0], line[1]), start.x, start.y, end.x - start.x, end.y - start.y) > 1)
      return undefined;
    const width = Math.max(widthOf(under), widthOf(over));
    const angle = over.heading - under.heading;
    const overlap = (1 + Math.abs(cos(angle))) / Math.max(0.1, Math.abs(sin(angle))) / 2;
    const reach = width * (overlap + 0.25) + Math.max(under.length, over.length);
    const middle = (gate: Gate): number => gate.distance + gate.length / 2;
    return { under: middle(under), over: middle(over), reach, width, point: this.rungs[b].point };
  }

  /** The later road goes over. Its ramps end before any road that has to pass under a bridge. */
  raiseBridge(
    { over, reach, width, point }: RoadCrossing,
    all: readonly RoadCrossing[],
    height: number,
  ): void {
    const room = Math.min(...all.map((other) => this.gap(over, other.under) - reach - other.reach));
    if (room <= 0)
      throw new InputError(`the road crosses itself near point ${point} with no room for a bridge`);
    const ramp = Math.min(room, RAMP_WIDTHS * width);
    this.gates.forEach((gate, cell) => {
      const beyondDeck = this.gap(gate.distance, over) - reach;
      if (beyondDeck >= ramp) return;
      const rung = this.rungs[cell];
      rung.height = Math.max(rung.height, height * clamp(1 - beyondDeck / ramp, 0, 1));
      rung.overhead ||= beyondDeck <= 0;
    });
  }

  /** Pulls in the edge of rung `cell` where it reaches into the road of cell `other`, on the same level. */
  giveWay(cell: number, other: number): void {
    const rung = this.rungs[cell];
    if (rung.overhead !== this.rungs[other].overhead) return;
    const [gate, facing] = [this.gates[cell], this.gates[other]];
    const sideToward = (from: Gate, { x, y }: Vec2): 'left' | 'right' =>
      (y - from.y) * from.forwardX - (x - from.x) * from.forwardY > 0 ? 'right' : 'left';
    const side = sideToward(gate, facing);
    const ground = distanceToSegment(segmentOf(facing, around(this.gates, other + 1)), gate.x, gate.y);
    const own = distance(gate, gate[side]);
    const share = ground / (own + distance(facing, facing[sideToward(facing, gate)]));
    if (!(share < 1)) return;
    if (share < LEAST_WIDTH_KEPT) throw overlapError(rung, this.rungs[other]);
    if (SHARED_GROUND * share * own < distance(gate, rung[side])) {
      rung[side] = between(gate, gate[side], SHARED_GROUND * share);
    }
  }

  private gap(a: number, b: number): number {
    return Math.min(Math.abs(a - b), this.length - Math.abs(a - b));
  }
}

export function overlapError(a: Rung, b: Rung): InputError {
  return new InputError(`the road near point ${a.point} runs along the road near point ${b.point}`);
}
