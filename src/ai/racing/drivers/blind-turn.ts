import { clamp, square } from '../../../math/scalar.ts';
import { wrapAngle } from '../../../math/trig.ts';
import type { Readings } from '../../../vehicles/sensors/sensors.ts';
import type { Action, DriverView } from '../driver.ts';

/** Recovery for a driver that has only its sensors to go by. */
export interface BlindTurn {
  /** The heading to turn to before racing on, or null. */
  turningTo: number | null;
  backing: boolean;
  /** Seconds since the car last changed between forwards and backwards, and since it last moved. */
  leg: number;
  stuck: number;
  /** The mean range ahead when it last changed, and the seconds since then. */
  outlook: number;
  quiet: number;
  /** Seconds for which it has driven on against the wrong-way signal, or null if there is none. */
  warned: number | null;
}

export const noBlindTurn = (): BlindTurn => ({
  turningTo: null,
  backing: false,
  leg: 0,
  stuck: 0,
  outlook: 0,
  quiet: 0,
  warned: null,
});

/** The seconds for which it stands before it backs out: with nothing moving ahead, at most, and once it has begun. */
const PATIENCE = { quiet: 2, most: 8, shunting: 0.5 };

function outlookOf({ lidars }: Readings, furthest: number): number {
  const { ranges } = lidars.find(({ name }) => name === 'front')!;
  return ranges.reduce((sum, range) => sum + Math.min(range, furthest), 0) / ranges.length;
}

function roomierSide({ lidars }: Readings): number {
  const nearest = (side: string): number => Math.min(...lidars.find(({ name }) => name === side)!.ranges);
  return nearest('right') > nearest('left') ? 1 : -1;
}

/** Shunts back and forth when the car is stuck or is told that it goes the wrong way. Null the rest of the time. */
export function turnRound(
  { car, sensors, handling, clock, dt }: DriverView,
  memory: BlindTurn,
  bearing: number,
  straightOn: number,
): Action | null {
  const { tempo } = handling;
  const pace = (1.3 * car.spec.length) / tempo;
  memory.stuck = clock > 0 && Math.abs(sensors.speed) < 0.1 * pace ? memory.stuck + dt : 0;
  // While things move ahead of it, it is only in a queue.
  const outlook = outlookOf(sensors, 3 * car.spec.length);
  if (memory.stuck === 0 || Math.abs(outlook - memory.outlook) > 0.05 * car.spec.length) {
    memory.outlook = outlook;
    memory.quiet = 0;
  } else memory.quiet += dt;
  const hasWaited = memory.quiet > PATIENCE.quiet * tempo || memory.stuck > PATIENCE.most * tempo;
  const stuck = memory.turningTo === null ? hasWaited : memory.stuck > PATIENCE.shunting * tempo;
  // The signal stays on for a few lengths after the car has turned.
  if (!sensors.wrongWay) memory.warned = null;
  else if (memory.warned === null || memory.warned > 3 * tempo)
    Object.assign(memory, { turningTo: sensors.heading + 0.9 * Math.PI * roomierSide(sensors), warned: 0 });
  else if (memory.turningTo === null) memory.warned += dt;
  if (stuck) memory.turningTo ??= sensors.heading + bearing;
  if (memory.turningTo === null) return null;

  const error = wrapAngle(memory.turningTo - sensors.heading);
  const open =
    straightOn > 0.25 * car.spec.length + square(sensors.speed) / handling.limits.asphalt.braking(pace) / 2;
  memory.leg += dt;
  // It cannot see behind, so it backs no further than it must.
  const hasBacked = memory.leg > 1.3 * tempo || (Math.abs(error) < 0.5 && straightOn > 0.5 * car.spec.length);
  if (stuck || (memory.backing ? hasBacked : !open)) {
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
