import { lerp, square } from '../../../math/scalar.ts';
import { cos, sin } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Readings } from '../../../vehicles/sensors/sensors.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import { defineDriver } from '../driver.ts';
import { approachSpeed, bendSpeed } from '../limits.ts';
import { noBlindTurn, turnRound } from '../racecraft/blind-turn.ts';

/** The side LIDARs are turned forward, to cover the blind strips beside the nose. */
const SIDES_FORWARD = { left: 25, right: -25 };
/** The share of the brakes that it counts on. */
const BRAKING = 0.5;
const PEDAL_SECONDS = 0.25;

/**
 * Drives from its sensors alone: it heads where the car has the longest clear run, at a speed that it could
 * lose in that distance. It knows its own car, but nothing of the track or of where anyone is.
 */
export const lidarDriver = defineDriver({
  sensors: { lidars: { front: { fov: 60, rays: 41 }, left: { fov: 120 }, right: { fov: 120 } } },

  /** `bearing` is the last direction chosen, to the right of the nose. */
  start: () => ({ bearing: 0, turn: noBlindTurn() }),

  drive(view, memory) {
    const { sensors, handling } = view;
    const { length, width } = view.car.spec;
    const points = hitPoints(sensors, length, width);
    const speed = Math.max(0, sensors.speed);

    const best = bestWay(points, sensors, memory.bearing, view.car.spec);
    memory.bearing = best.bearing;
    const straightOn = clearRuns(points, 0, view.car.spec).tight - length / 2;
    const turning = turnRound(view, memory.turn, best.bearing, straightOn);
    if (turning) return turning;

    // Take the arc to a point a little way along that bearing, moved over from anything alongside.
    const reach = length + 0.25 * speed * handling.tempo;
    const sideways =
      reach * sin(best.bearing - sensors.slipAngle) + shyness(points, reach, 1.8 * width, length);
    const curvature = (2 * sideways) / square(reach);

    // Whatever is out of sight may be a hairpin, and whatever is dead ahead may not move.
    const limits = handling.limits.asphalt;
    const hairpin = bendSpeed(limits, 1 / (1.5 * length));
    const creep = straightOn > 0.2 * length ? (0.5 * length) / handling.tempo : 0;
    const safe = Math.min(
      approachSpeed(limits, hairpin, BRAKING * Math.max(0, best.run - 2 * length)),
      approachSpeed(limits, creep, BRAKING * Math.max(0, straightOn)),
      bendSpeed(limits, curvature),
    );
    const acceleration = (safe * lerp(0.92, 1, view.skill) - speed) / (PEDAL_SECONDS * handling.tempo);
    return { ...handling.controls(sensors, curvature, acceleration), aim: SIDES_FORWARD };
  },
});

/** Where the rays end, with x forward of the car's centre and y to its right. */
function hitPoints({ lidars }: Readings, length: number, width: number): Vec2[] {
  return lidars.flatMap(({ name, angles, ranges }) => {
    const x = name === 'front' ? length / 2 : 0;
    const y = name === 'left' ? -width / 2 : name === 'right' ? width / 2 : 0;
    return Array.from(ranges, (range, ray) => ({
      x: x + range * cos(angles[ray]),
      y: y + range * sin(angles[ray]),
    }));
  });
}

/** The bearing with the longest clear run. One near the last choice wins a tie, which stops dithering. */
function bestWay(
  points: readonly Vec2[],
  { lidars }: Readings,
  last: number,
  spec: CarSpec,
): { bearing: number; run: number } {
  let best = { bearing: 0, run: 0, score: -Infinity };
  for (const { angles } of lidars) {
    for (const bearing of angles) {
      if (Math.abs(bearing) > 1.6) continue;
      const { tight, easy } = clearRuns(points, bearing, spec);
      // A tight way counts for little, but may be the only one past a stopped car.
      const run = lerp(easy, tight, 0.2);
      const score = run * (1 - 0.08 * Math.abs(bearing - last));
      if (score > best.score) best = { bearing, run, score };
    }
  }
  return best;
}

/** How far the car could go on a bearing: with only just enough room, and with room to spare. */
function clearRuns(
  points: readonly Vec2[],
  bearing: number,
  { length, width }: CarSpec,
): { tight: number; easy: number } {
  const dx = cos(bearing);
  const dy = sin(bearing);
  let tight = 45 * length;
  let easy = tight;
  for (const { x, y } of points) {
    const along = x * dx + y * dy;
    if (along < length / 3 || along > tight) continue;
    // Rays spread out, so what is far off is given a wider berth.
    const aside = Math.abs(y * dx - x * dy) - 0.02 * along;
    if (aside < 0.6 * width) tight = along;
    if (aside < width * Math.min(1.5, 0.75 + along / (5 * length))) easy = Math.min(easy, along);
  }
  return { tight, easy };
}

/** How far to the right to move, to be `berth` from whatever is alongside. */
function shyness(points: readonly Vec2[], reach: number, berth: number, length: number): number {
  let left = berth;
  let right = berth;
  for (const { x, y } of points) {
    if (x < -length / 2 || x > length / 2 + reach / 4) continue;
    if (y < 0) left = Math.min(left, -y);
    else right = Math.min(right, y);
  }
  return right - left;
}
