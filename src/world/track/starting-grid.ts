import type { Pose } from '../../math/arcs.ts';
import { distance as between } from '../../math/vector.ts';
import type { Track } from './track.ts';

/** Each place is this many car lengths behind the one before. */
const PITCH = 1.2;

/** Two staggered files behind the start line, for cars of one length. Places count from 1. */
export class StartingGrid {
  /** How many cars it holds before it would reach round to the line. */
  readonly size: number;

  constructor(
    private readonly track: Track,
    private readonly carLength: number,
  ) {
    this.size = Math.max(1, Math.floor((track.length / carLength - 1) / PITCH));
  }

  pose(place: number): Pose & { distance: number } {
    const { track, carLength } = this;
    const distance = track.wrap(-carLength * (1 + PITCH * (place - 1)));
    const gate = track.gates[track.cellAt(distance)];
    const [toLeft, toRight] = [between(gate, gate.left), between(gate, gate.right)];
    const fromMiddle = Math.min(0.2 * (toLeft + toRight), 0.6 * carLength);
    const offset = (toRight - toLeft) / 2 + (place % 2 === 1 ? -fromMiddle : fromMiddle);
    return { ...track.pointAt(distance, offset), distance };
  }

  /** The places level with a car of some length that stands at a distance along the lap. */
  placesBlockedBy(distance: number, length: number): number[] {
    const back = this.track.wrap(-distance) / this.carLength;
    const reach = (1 + length / this.carLength) / 2;
    const first = Math.ceil((back - reach - 1) / PITCH) + 1;
    const last = Math.min(this.size, Math.floor((back + reach - 1) / PITCH) + 1);
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
  }
}
