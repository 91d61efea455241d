import { clamp, square } from '../../../math/scalar.ts';
import { handlingOf } from '../handling/of-car.ts';
import { createColumn, MOST_STATIONS, type OffsetPath, type LateralOffset } from './path.ts';
import type { RoadAhead } from './road.ts';
import { RETURN_SECONDS, WEIGHT } from './tuning.ts';

const ROUNDS = 7;
/** Nothing is let go in the last rounds, so that the answer cannot go round in circles. */
const SETTLING_ROUNDS = 3;
/** The share of the lock and of the grip that a path may ask for. */
const USABLE = 0.92;
/** The share of its brakes with which a car slows for a swerve, and of its grip that is free under braking. */
const SWERVE_BRAKING = 0.5;
const SPARE_WHILE_BRAKING = 0.5;
/** However hard the reference brakes, this share of the grip is there to turn with. */
const LEAST_TURNING = 0.5;

/** At each station, a range to keep a value in, and the price of leaving it. */
export class SoftRange {
  readonly low = createColumn();
  readonly high = createColumn();
  readonly weight = createColumn();
  /** -1 while the value is held to `low`, 1 to `high`, and 0 while it is free. */
  readonly held = new Int8Array(MOST_STATIONS);

  /** Returns whether that changed the hold. */
  check(station: number, value: number, mayLetGo: boolean): boolean {
    const was = this.held[station];
    const held = value < this.low[station] ? -1 : value > this.high[station] ? 1 : mayLetGo ? 0 : was;
    this.held[station] = held;
    return held !== was;
  }

  stiffness(station: number): number {
    return this.held[station] === 0 ? 0 : this.weight[station];
  }

  pull(station: number): number {
    const held = this.held[station];
    return held === 0 ? 0 : this.weight[station] * (held < 0 ? this.low[station] : this.high[station]);
  }
}

/**
 * Finds the gentlest path that keeps within its ranges. It is least squares, over and over, each time holding to
 * the ranges that the last answer left. Each offset is tied to two on either side, so a round is one sweep.
 */
export class PathFit {
  /** The offset that the driver would like. */
  readonly preferred = createColumn();
  /** The offset of its last path, near which the new one is likely to run. */
  readonly usual = createColumn();
  /** Ranges of the offset: between the barriers and whatever stands, and clear of rivals. */
  readonly open = new SoftRange();
  readonly clear = new SoftRange();
  /** Whether a car behind is owed room. Every candidate must then swerve, so no swerve may count on the brakes' grip. */
  isGivingRoom = false;
  /** Ranges of its second difference: what costs no speed, and what the tyres can hold at all. */
  private readonly easy = new SoftRange();
  private readonly possible = new SoftRange();
  private readonly preferredWeight = createColumn();
  private readonly bendWeight = createColumn();
  private readonly stiffness = new Float64Array(MOST_STATIONS + 1);
  private readonly pull = new Float64Array(MOST_STATIONS + 1);
  /** Each offset is `rest`, less `next` and `second` times the two after it. */
  private readonly rest = createColumn();
  private readonly next = createColumn();
  private readonly second = createColumn();
  private preparedFor = -1;

  private prepare(road: RoadAhead, from: LateralOffset): void {
    const { car, reference, tempo, spacing } = road;
    const { length, width } = car.spec;
    const { tightest, limits } = handlingOf(car.spec);
    const { easy, possible } = this;
    const firmness = 1 / square(square(RETURN_SECONDS * tempo));
    const toBend = square(spacing);
    const slowing = SWERVE_BRAKING * road.braking;
    for (let station = 0; station < road.stations; station++) {
      const curvature = road.curvature[station];
      const surface = road.surface[station];
      const hoped = Math.max(road.free[station], length / tempo);
      const braked = square(road.speed) - 2 * slowing * station * spacing;
      const slowest = Math.min(hoped, Math.sqrt(Math.max(braked, square((0.3 * length) / tempo))));
      const grip = reference.limits[surface].cornering(hoped);
      const held = Math.max(grip / square(hoped), limits[surface].cornering(slowest) / square(slowest));
      // Where the reference is braking, the grip is spoken for. An arcade car's brakes take none.
      const next = station + 1 < road.stations ? road.limit[station + 1] : Infinity;
      const isBraking = next < hoped;
      const pedal =
        Math.max(0, square(slowest) - square(next)) / (2 * spacing * limits[surface].braking(slowest));
      const turning =
        car.spec.model === 'arcade' || !this.isGivingRoom
          ? 1
          : Math.sqrt(Math.max(square(LEAST_TURNING), 1 - square(pedal)));
      const most = Math.max(Math.abs(curvature), USABLE * Math.min(tightest, turning * held));
      const free = clamp(
        ((isBraking ? SPARE_WHILE_BRAKING : 1) * grip) / square(hoped),
        Math.abs(curvature),
        most,
      );
      // Outside a bend a station is longer than on the course, so the same turn shows as more of a bend.
      const stretch = clamp(1 - curvature * this.usual[station], 0.5, 2);
      const perTurn = toBend * square(stretch);
      const straight = -curvature * toBend * stretch;
      const perBend = 1 / square(perTurn);
      this.bendWeight[station] = square(square(hoped)) * perBend;
      easy.low[station] = straight - free * perTurn;
      easy.high[station] = straight + free * perTurn;
      easy.weight[station] = WEIGHT.comfort * this.bendWeight[station];
      possible.low[station] = straight - most * perTurn;
      possible.high[station] = straight + most * perTurn;
      possible.weight[station] = WEIGHT.grip * square(grip / most) * perBend;
      // A car that is slow or far from its reference does not dart back to it.
      const haste = square(square(Math.min(1, (hoped * tempo) / (5 * length))));
      this.preferredWeight[station] =
        firmness * haste * Math.min(1, width / Math.abs(from.offset - this.preferred[0]));
      this.open.weight[station] = WEIGHT.road * firmness;
      this.clear.weight[station] = WEIGHT.rival * firmness * Math.max(haste, 0.05);
    }
  }

  solve(road: RoadAhead, from: LateralOffset, path: OffsetPath): void {
    const { start, spacing } = road;
    // These are the same for every candidate of a look.
    if (this.preparedFor !== road.surveys) this.prepare(road, from);
    this.preparedFor = road.surveys;
    const { offsets } = path;
    path.start = start;
    path.spacing = spacing;
    const { open, clear, easy, possible } = this;
    const bend = from.bend * square(spacing);
    offsets[0] = from.offset - from.slope * spacing + bend / 3;
    offsets[1] = from.offset - bend / 6;
    offsets[2] = from.offset + from.slope * spacing + bend / 3;
    for (let station = 0; station < road.stations; station++)
      open.held[station] = clear.held[station] = easy.held[station] = possible.held[station] = 0;
    for (let round = 0, changed = true; changed && round < ROUNDS; round++) {
      this.sweep(road, offsets);
      const mayLetGo = round < ROUNDS - SETTLING_ROUNDS;
      changed = false;
      for (let station = 2; station < road.stations; station++) {
        const offset = offsets[station + 1];
        const turn = offset - 2 * offsets[station] + offsets[station - 1];
        if (open.check(station, offset, mayLetGo)) changed = true;
        if (clear.check(station, offset, mayLetGo)) changed = true;
        if (easy.check(station - 1, turn, mayLetGo)) changed = true;
        if (possible.check(station - 1, turn, mayLetGo)) changed = true;
      }
    }
  }

  /** Gaussian elimination on five diagonals. The offsets at the first two stations are given. */
  private sweep(road: RoadAhead, offsets: number[]): void {
    const { open, clear, easy, possible, stiffness, pull, rest, next, second } = this;
    for (let station = 1; station < road.stations - 1; station++) {
      stiffness[station] = this.bendWeight[station] + easy.stiffness(station) + possible.stiffness(station);
      pull[station] = easy.pull(station) + possible.pull(station);
    }
    stiffness[road.stations - 1] =
      stiffness[road.stations] =
      pull[road.stations - 1] =
      pull[road.stations] =
        0;
    rest[0] = offsets[1];
    rest[1] = offsets[2];
    for (let at = 2; at < road.stations; at++) {
      const before = stiffness[at - 1];
      const here = stiffness[at];
      const after = stiffness[at + 1];
      const own = this.preferredWeight[at] + open.stiffness(at) + clear.stiffness(at);
      const wanted = this.preferredWeight[at] * this.preferred[at] + open.pull(at) + clear.pull(at);
      const tie = -2 * (before + here) - before * next[at - 2];
      const pivot = own + before + 4 * here + after - before * second[at - 2] - tie * next[at - 1];
      const bent = pull[at - 1] - 2 * pull[at] + pull[at + 1];
      rest[at] = (wanted + bent - before * rest[at - 2] - tie * rest[at - 1]) / pivot;
      next[at] = (-2 * (here + after) - tie * second[at - 1]) / pivot;
      second[at] = after / pivot;
    }
    for (let at = road.stations - 1, one = 0, two = 0; at >= 2; at--) {
      const offset = rest[at] - next[at] * one - second[at] * two;
      two = one;
      offsets[at + 1] = one = offset;
    }
  }
}
