import { turnToward } from '../math/trig.ts';
import type { UnitColumns } from '../world/unit-columns.ts';

/** From rest to top speed. */
const SPRINT_SECONDS = 0.18;
/** Radians a second. */
const TURN_RATE = 7;

/** Brings each moving unit's velocity and heading toward the desired ones. Units can step sideways. */
export function driveUnits(units: UnitColumns, moving: Int32Array, movingCount: number, dt: number): void {
  const { desiredX, desiredY, drivenX, drivenY, topSpeed, heading, desiredHeading } = units;
  const changeShare = dt / SPRINT_SECONDS;
  for (let at = 0; at < movingCount; at++) {
    const row = moving[at];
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
