import { clamp, square } from '../../../math/scalar.ts';
import { tan } from '../../../math/trig.ts';
import { AIR_DENSITY, steeringLock } from '../../../vehicles/bicycle/bicycle.ts';
import { motorTorque } from '../../../vehicles/bicycle/motor.ts';
import { carLimits } from '../../../vehicles/limits.ts';
import { type BicycleSpec, GRAVITY } from '../../../vehicles/specs.ts';
import type { Limits } from '../limits.ts';
import type { Handling } from './handling.ts';
const T = (globalThis as unknown as { T: Record<string, number> }).T ?? {};

const FULL_SIZE_TEMPO = Math.sqrt(2.67 / (1.5 * GRAVITY));
/** Shares of the tyres' grip. The rest comes only in a slide, and is kept for corrections. */
const CORNERING = T.corner ?? 0.9;
const PEDALS = T.pedals ?? 0.9;
/** How hard the steering answers a yaw rate that is not the one wanted. */
const YAW_GAIN = T.yaw ?? 4;

function limitsOn(spec: BicycleSpec, surfaceGrip: number): Limits {
  const grip = spec.gripAlong * surfaceGrip;
  const shift = (grip * spec.gravityHeight) / spec.wheelbase;
  // The brakes are split equally, so the axle with less load on it sets the limit.
  const weakerAxle = Math.min(
    0.5,
    spec.rearWeight / (1 + 2 * shift),
    (1 - spec.rearWeight) / Math.max(0.1, 1 - 2 * shift),
  );
  const braking = Math.min(
    PEDALS * 2 * weakerAxle * grip * GRAVITY,
    spec.brakeTorque / spec.wheelRadius / spec.mass,
  );
  const traction = (PEDALS * grip * GRAVITY * spec.rearWeight) / (1 - Math.min(shift, 1 - spec.rearWeight));
  const cornering = CORNERING * spec.gripAcross * surfaceGrip * GRAVITY;
  return {
    topSpeed: Math.max(carLimits(spec).topSpeed, 1e-3),
    pinch: T.pinch ?? 0.4,
    cornering: () => cornering,
    braking: () => Math.max(braking, 1e-3),
    traction: () => traction,
    motor: (speed) => motorTorque(spec, speed / spec.wheelRadius, false) / spec.wheelRadius / spec.mass,
    drag: (speed) =>
      (0.5 * AIR_DENSITY * spec.dragArea * square(speed)) / spec.mass + spec.rollingResistance * GRAVITY,
  };
}

export function bicycleHandling(spec: BicycleSpec): Handling {
  const asphalt = limitsOn(spec, 1);
  const lock = steeringLock(spec);
  const grip = spec.gripAcross * GRAVITY;
  const understeer = (1 / spec.frontStiffness - 1 / spec.rearStiffness) / GRAVITY;
  const frontArm = spec.wheelbase * spec.rearWeight;
  const rearArm = spec.wheelbase - frontArm;
  const brakes = Math.max(1e-6, spec.brakeTorque / spec.wheelRadius / spec.mass);
  const walkingPace = Math.sqrt(grip * spec.wheelbase);
  // Past this slip the front tyres give no more, and the aids take the pedals away.
  const mostFrontSlip = ((T.fslip ?? 1.6) * spec.gripAcross) / spec.frontStiffness;
  const mostRearSlip = ((T.rslip ?? 1.3) * spec.gripAcross) / spec.rearStiffness;
  return {
    limits: { asphalt, dirt: limitsOn(spec, spec.dirtGrip), ice: limitsOn(spec, spec.iceGrip) },
    tempo: Math.sqrt(spec.wheelbase / (1.5 * GRAVITY)) / FULL_SIZE_TEMPO,
    tightest: tan(lock) / spec.wheelbase,
    controls({ speed, yawRate, slipAngle }, wanted, acceleration) {
      const pace = Math.max(speed, walkingPace);
      const curvature = clamp(wanted, -grip / square(pace), grip / square(pace));
      const rearSlip = slipAngle - (yawRate * rearArm) / pace;
      const slide = speed > walkingPace ? rearSlip - clamp(rearSlip, -mostRearSlip, mostRearSlip) : 0;
      let angle =
        curvature * (spec.wheelbase + understeer * square(speed)) +
        (YAW_GAIN * Math.min(1, speed / (4 * walkingPace)) * spec.wheelbase * (curvature * speed - yawRate)) /
          pace +
        (T.slide ?? 1.5) * slide;
      if (speed > walkingPace) {
        const travel = slipAngle + (yawRate * frontArm) / pace;
        angle = clamp(angle, travel - mostFrontSlip, travel + mostFrontSlip);
      }
      const push = (acceleration + asphalt.drag(speed)) / (1 + square(slide / mostRearSlip) * 4);
      return {
        throttle: clamp(push / Math.max(1e-6, asphalt.motor(speed)), 0, 1),
        brake: clamp(-push / brakes, 0, 1),
        steer: clamp(angle / lock, -1, 1),
        reverse: false,
      };
    },
  };
}
