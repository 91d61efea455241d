import { clamp } from '../../../math/scalar.ts';
import { atan2, cos } from '../../../math/trig.ts';
import { FRICTION_RATE } from '../../../vehicles/arcade.ts';
import { carLimits } from '../../../vehicles/limits.ts';
import type { ArcadeSpec } from '../../../vehicles/specs.ts';
import type { Limits } from '../limits.ts';
import type { Handling } from './handling.ts';

// An arcade car turns without slip up to its rate of alignment. To turn faster it points its nose into
// the bend and opens the throttle.

/** The tangent of the drift that drivers plan on, and the most drift that they will use, in radians. */
const PLANNED_DRIFT = 0.25;
const MOST_DRIFT = 0.9;
/** How fast the nose closes on the drift that is wanted, each second. */
const DRIFT_GAIN = 14;
const FULL_SIZE_TURN_RATE = 3;

/** The share of its speed that the car loses each second. */
const decay = (kept: number): number => Math.max(1e-4, 1 - kept) * FRICTION_RATE;

/** How the car answers on one surface. All are shares of its speed or radians each second, but `motor`, in m/s². */
type Response = Record<'rolling' | 'brakes' | 'motor' | 'alignment', number>;

function responseOn(spec: ArcadeSpec, friction: number, grip: number): Response {
  const rolling = decay(friction);
  return {
    rolling,
    brakes: grip * Math.max(1e-3, decay(spec.brakeFriction) - rolling),
    motor: spec.acceleration * friction * grip,
    alignment: spec.alignment * grip,
  };
}

function limitsOf(spec: ArcadeSpec, { rolling, brakes, motor, alignment }: Response): Limits {
  const swing = Math.min(0.7 * spec.turnRate, alignment + PLANNED_DRIFT * rolling);
  const topSpeed = Math.min(spec.speedCap || Infinity, Math.max(carLimits(spec).topSpeed, motor / rolling));
  return {
    topSpeed,
    lag: 0.8 / spec.turnRate,
    pinch: 0,
    cornering: (speed) => swing * (speed + 0.01 * topSpeed),
    braking: (speed) => 0.6 * brakes * (speed + 0.01 * topSpeed),
    // The throttle helps it turn, so bends take almost nothing from its drive.
    traction: () => 3 * motor,
    motor: () => motor,
    drag: (speed) => rolling * speed,
  };
}

export function arcadeHandling(spec: ArcadeSpec): Handling {
  const responses = {
    asphalt: responseOn(spec, spec.friction, 1),
    dirt: responseOn(spec, spec.dirtFriction, 1),
    ice: responseOn(spec, spec.iceFriction, spec.iceGrip),
  };
  const asphalt = limitsOf(spec, responses.asphalt);
  const tempo = clamp(FULL_SIZE_TURN_RATE / spec.turnRate, 0.1, 3);
  return {
    limits: {
      asphalt,
      dirt: limitsOf(spec, responses.dirt),
      ice: limitsOf(spec, responses.ice),
    },
    tempo,
    tightest: 2 / spec.length,
    controls({ speed: forward, slipAngle, surface = 'asphalt' }, curvature, acceleration) {
      const { rolling, brakes, motor, alignment } = responses[surface];
      const speed = Math.max(forward / Math.max(0.3, cos(slipAngle)), 0.02 * asphalt.topSpeed);
      // A car that is setting off pivots as if it were already rolling.
      const swing = clamp(
        curvature * Math.max(speed, acceleration > 0 ? spec.length / tempo : 0),
        -spec.turnRate,
        spec.turnRate,
      );
      const push = acceleration + rolling * speed;
      const sideways = (swing - clamp(swing, -alignment, alignment)) * speed;
      const drift = clamp(
        atan2(sideways, Math.max(Math.min(push, 0.8 * motor), 0.7 * rolling * speed)),
        -MOST_DRIFT,
        MOST_DRIFT,
      );
      // In a drift the throttle steers, and the brake takes away the speed that this adds.
      const throttle = clamp(
        Math.max(push / cos(slipAngle), Math.abs(sideways) / Math.max(0.5, Math.abs(slipAngle))) / motor,
        0,
        1,
      );
      return {
        throttle,
        brake: clamp((throttle * motor * cos(slipAngle) - push) / (brakes * speed), 0, 1),
        steer: clamp((swing + (DRIFT_GAIN / tempo) * (drift + slipAngle)) / spec.turnRate, -1, 1),
        reverse: false,
      };
    },
  };
}
