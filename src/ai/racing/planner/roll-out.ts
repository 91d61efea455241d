import { square } from '../../../math/scalar.ts';
import { bendSpeed, gainIn, speedBefore } from '../limits.ts';
import { type Blockage, clearanceAt, slowForBlocks } from './blocks.ts';
import { createColumn, createShift, type OffsetPath, shiftedCurvature } from './path.ts';
import { GRIP_ORDER } from './reference.ts';
import type { Rival } from './rival.ts';
import type { RoadAhead } from './road.ts';
import { BRAKES_IN_HAND, GRIP_IN_HAND, MOST_RIVALS } from './tuning.ts';

/** What comes of driving a path. */
export interface RollOut {
  seconds: number;
  /** The first rival to hold it up. */
  holder: Rival | null;
}

// Scratch space, filled before each use.
const shift = createShift();
const curvatures = createColumn();
const lengths = createColumn();
const surfaces: RoadAhead['surface'] = [];
const places = new Float64Array(MOST_RIVALS);
const paces = new Float64Array(MOST_RIVALS);
const passed = new Uint8Array(MOST_RIVALS);

/** Sets the fastest speeds that the path's bends, the ground and the blocks allow. Returns what stops it, if anything. */
export function setSpeeds(
  road: RoadAhead,
  path: OffsetPath,
  blocks: readonly Blockage[],
  patches: readonly Blockage[],
): Blockage | null {
  const { offsets, speeds, spacing } = path;
  const { limits } = road.reference;
  const { width } = road.car.spec;
  for (let station = 0; station < road.stations; station++) surfaces[station] = road.surface[station];
  for (const patch of patches) {
    const surface = patch.thing.surface!;
    for (let station = patch.first; station <= patch.last; station++) {
      const under = clearanceAt(path, patch, station) < -width / 4;
      if (under && GRIP_ORDER[surface] < GRIP_ORDER[surfaces[station]]) surfaces[station] = surface;
    }
  }
  for (let station = 0; station < road.stations; station++) {
    const before = offsets[station];
    const offset = offsets[station + 1];
    const after = station < road.stations - 1 ? offsets[station + 2] : 2 * offset - before;
    shift.offset = offset;
    shift.slope = (after - before) / (2 * spacing);
    shift.bend = (before - 2 * offset + after) / square(spacing);
    const bend = road.curvature[station];
    curvatures[station] = shiftedCurvature(bend, shift);
    lengths[station] = spacing * Math.sqrt(square(Math.max(0.25, 1 - bend * offset)) + square(shift.slope));
    const caution = 1 + GRIP_IN_HAND * Math.min(1, Math.abs(offset) / width);
    speeds[station] = bendSpeed(
      limits[surfaces[station]],
      curvatures[station] * caution,
      road.limit[station],
    );
    // A path that the tyres force too near a barrier is taken slower, until it can be mended.
    const trespass = Math.max(road.low[station] - offset, offset - road.high[station]) / width;
    if (trespass > 0.05 && station > 1) speeds[station] *= Math.max(0.6, 1.05 - trespass);
  }
  const stopper = slowForBlocks(road, blocks, path);
  for (let station = road.stations - 2; station >= 0; station--) {
    const later = speeds[station + 1];
    if (later >= speeds[station]) continue;
    const astray = Math.min(1, Math.abs(offsets[station + 1]) / width);
    const bend = (curvatures[station] + curvatures[station + 1]) / 2;
    speeds[station] = Math.min(
      speeds[station],
      speedBefore(limits[surfaces[station]], later, bend, lengths[station] * (1 - BRAKES_IN_HAND * astray)),
    );
  }
  return stopper;
}

/** Makes the path the reference itself. */
export function keepToReference(road: RoadAhead, path: OffsetPath): void {
  path.offsets.fill(0);
  for (let station = 0; station < road.stations; station++) {
    path.speeds[station] = road.limit[station];
    surfaces[station] = road.surface[station];
    curvatures[station] = road.curvature[station];
    lengths[station] = road.spacing;
  }
}

/** Drives the path whose speeds were last set, in thought, among the rivals ahead. */
export function rollOut(
  road: RoadAhead,
  path: OffsetPath,
  rivals: readonly Rival[],
  headway: number,
): RollOut {
  const { speeds } = path;
  const { spacing } = road;
  const { limits } = road.reference;
  let holder: Rival | null = null;
  rivals.forEach(({ ahead, closest }, index) => {
    places[index] = ahead;
    passed[index] = Number(ahead < 0 || closest > 2 * headway);
  });
  const crawl = (0.3 * road.car.spec.length) / road.tempo;
  let speed = road.free[0];
  let time = 0;
  for (let station = 1; station < road.stations; station++) {
    const gain = Math.max(0, gainIn(limits[surfaces[station]], speed, curvatures[station - 1]));
    let next = Math.min(speeds[station], Math.sqrt(square(speed) + 2 * gain * lengths[station]));
    const free = (2 * lengths[station]) / (speed + next);
    let seconds = free;
    for (let index = 0; index < rivals.length; index++) {
      if (passed[index]) continue;
      const rival = rivals[index];
      paces[index] = rival.speedFrom(road, places[index], time, free);
      const lead = places[index] + free * paces[index] - station * spacing;
      if (lead > rival.reach + 2 * headway) continue;
      if (!rival.isInTheWay(road, path, station)) {
        passed[index] = Number(lead < 0);
        continue;
      }
      holder ??= rival;
      const short = rival.reach + headway - lead;
      if (short <= 0) continue;
      const pace = Math.max(crawl, paces[index]);
      seconds = Math.max(seconds, free + Math.min(short, spacing) / pace);
      next = Math.min(next, pace);
    }
    time += seconds;
    speed = next;
    for (let index = 0; index < rivals.length; index++)
      if (!passed[index]) places[index] += seconds * paces[index];
  }
  return { seconds: time, holder };
}
