import { clamp, lerp, square } from '../../../math/scalar.ts';
import { cos, sin, wrapAngle } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Readings } from '../../../vehicles/sensors/sensors.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import { type Action, defineDriver, type DriverView } from '../driver.ts';
import { approachSpeed, bendSpeed } from '../limits.ts';
const T = (globalThis as unknown as { T: Record<string, number> }).T ?? {};

/** The side LIDARs are turned forward, to cover the blind strips beside the nose. */
const SIDES_FORWARD = { left: 25, right: -25 };

interface Memory {
  /** The last direction chosen, to the right of the nose. */
  bearing: number;
  /** The heading to turn to before racing on, or null. */
  turningTo: number | null;
  backing: boolean;
  /** Seconds since the car last changed between forwards and backwards, and since it last moved. */
  leg: number;
  stuck: number;
  /** Seconds for which it has driven on against the wrong-way signal, or null if there is none. */
  warned: number | null;
}

/**
 * Drives from its sensors alone: it heads where the car has the longest clear run, at a speed that it could
 * lose in that distance. It knows its own car, but nothing of the track or of where anyone is.
 */
export const lidarDriver = defineDriver<Memory>({
  sensors: { lidars: { front: { fov: 60, rays: 41 }, left: { fov: 120 }, right: { fov: 120 } } },

  start: () => ({ bearing: 0, turningTo: null, backing: false, leg: 0, stuck: 0, warned: null }),

  drive(view, memory) {
    const { sensors, handling } = view;
    const { length, width } = view.car.spec;
    const points = hitPoints(sensors, length, width);
    const speed = Math.max(0, sensors.speed);

    const best = bestWay(points, sensors, memory.bearing, view.car.spec);
    memory.bearing = best.bearing;
    const straightOn = clearRuns(points, 0, view.car.spec).tight - length / 2;
    const turning = turnRound(view, memory, straightOn);
    if (turning) return turning;

    const reach = (T.l0 ?? 1) * length + (T.l1 ?? 0.25) * speed * handling.tempo;
    const sideways =
      reach * sin(best.bearing - sensors.slipAngle) + shyness(points, reach, (T.ls ?? 1.8) * width, length);
    const curvature = (2 * sideways) / square(reach);

    const limits = handling.limits.asphalt;
    const hairpin = bendSpeed(limits, 1 / ((T.lh ?? 1.5) * length));
    const target =
      Math.min(
        approachSpeed(limits, hairpin, (T.lr ?? 0.55) * Math.max(0, best.run - 2 * length)),
        approachSpeed(
          limits,
          straightOn > 0.2 * length ? (0.5 * length) / handling.tempo : 0,
          (T.lr2 ?? 0.5) * Math.max(0, straightOn),
        ),
        bendSpeed(limits, curvature),
      ) *
      (0.92 + 0.08 * view.skill);
    return {
      ...handling.controls(sensors, curvature, ((target - speed) * 4) / handling.tempo),
      aim: SIDES_FORWARD,
    };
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
      const run = lerp(easy, tight, T.lt ?? 0.2);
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

function roomierSide({ lidars }: Readings): number {
  const nearest = (side: string): number => Math.min(...lidars.find(({ name }) => name === side)!.ranges);
  return nearest('right') > nearest('left') ? 1 : -1;
}

/** Shunts back and forth when the car is stuck or the marshals signal the wrong way. Null the rest of the time. */
function turnRound(
  { car, sensors, handling, clock, dt }: DriverView,
  memory: Memory,
  straightOn: number,
): Action | null {
  const { tempo } = handling;
  const pace = (1.3 * car.spec.length) / tempo;
  memory.stuck = clock > 0 && Math.abs(sensors.speed) < 0.1 * pace ? memory.stuck + dt : 0;
  const stuck = memory.stuck > 0.5 * tempo;
  // The signal stays on for a few lengths after the car has turned.
  if (!sensors.wrongWay) memory.warned = null;
  else if (memory.warned === null || memory.warned > 3 * tempo)
    Object.assign(memory, { turningTo: sensors.heading + 0.9 * Math.PI * roomierSide(sensors), warned: 0 });
  else if (memory.turningTo === null) memory.warned += dt;
  if (stuck) memory.turningTo ??= sensors.heading + memory.bearing;
  if (memory.turningTo === null) return null;

  const error = wrapAngle(memory.turningTo - sensors.heading);
  const open =
    straightOn > 0.25 * car.spec.length + square(sensors.speed) / handling.limits.asphalt.braking(pace) / 2;
  memory.leg += dt;
  if (stuck || (memory.backing ? memory.leg > 1.3 * tempo : !open)) {
    Object.assign(memory, { backing: !memory.backing, leg: 0, stuck: 0 });
  }
  if (!memory.backing && open && Math.abs(error) < 0.5) memory.turningTo = null;
  const speed = memory.backing ? -sensors.speed : sensors.speed;
  const wrong = speed < -0.1 * pace || speed > 1.2 * pace;
  return {
    throttle: wrong ? 0 : clamp(2 * (1 - speed / pace), 0, 1),
    brake: wrong ? 1 : 0,
    steer: speed > 1.5 * pace ? 0 : clamp(4 * error, -1, 1) * (sensors.speed < 0 ? -1 : 1),
    reverse: memory.backing,
  };
}
