import { hypot } from '../math/scalar.ts';
import { turnToward } from '../math/trig.ts';
import type { UnitColumns } from '../world/unit-columns.ts';

/** From rest to top speed. */
const SPRINT_SECONDS = 0.18;
/** Radians a second. */
const TURN_RATE = 7;

/** Brings the velocity and heading of each moving unit on foot toward the desired ones. They can step sideways. */
export function driveUnits(units: UnitColumns, moving: Int32Array, movingCount: number, dt: number): void {
  const { desiredX, desiredY, drivenX, drivenY, topSpeed, heading, desiredHeading, turnRadius } = units;
  const changeShare = dt / SPRINT_SECONDS;
  for (let at = 0; at < movingCount; at++) {
    const row = moving[at];
    if (turnRadius[row] > 0) continue;
    const dx = desiredX[row] - drivenX[row];
    const dy = desiredY[row] - drivenY[row];
    const most = topSpeed[row] * changeShare;
    const changeSquared = dx * dx + dy * dy;
    if (changeSquared <= most * most) {
      drivenX[row] = desiredX[row];
      drivenY[row] = desiredY[row];
    } else {
      const share = most / Math.sqrt(changeSquared);
      drivenX[row] += dx * share;
      drivenY[row] += dy * share;
    }
    if (heading[row] !== desiredHeading[row]) {
      heading[row] = turnToward(heading[row], desiredHeading[row], TURN_RATE * dt);
    }
  }
}

/** Call when a unit's top speed has fallen, so that it does not take the time to brake. */
export function limitSpeed(
  { drivenX, drivenY, desiredX, desiredY, topSpeed }: UnitColumns,
  row: number,
): void {
  const limit = (xs: Float64Array, ys: Float64Array): void => {
    const speed = hypot(xs[row], ys[row]);
    const share = speed > topSpeed[row] ? topSpeed[row] / speed : 1;
    xs[row] *= share;
    ys[row] *= share;
  };
  limit(drivenX, drivenY);
  limit(desiredX, desiredY);
}
