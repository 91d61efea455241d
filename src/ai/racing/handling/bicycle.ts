import { clamp, lerp, square } from '../../../math/scalar.ts';
import { atan, tan } from '../../../math/trig.ts';
import { AIR_DENSITY, frontShare, steeringLock } from '../../../vehicles/bicycle/bicycle.ts';
import { motorTorque } from '../../../vehicles/bicycle/motor.ts';
import { carLimits } from '../../../vehicles/limits.ts';
import { type BicycleSpec, GRAVITY } from '../../../vehicles/specs.ts';
import type { Limits } from '../limits.ts';
import type { Handling } from './handling.ts';

const FULL_SIZE_WHEELBASE = 2.67;
/** Below this the car goes where its wheels point. */
const WALKING_PACE = 5;
/** Shares of the tyres' grip. The rest comes only in a slide, and is kept for corrections. */
const CORNERING = 0.9;
const PEDALS = 0.9;
/** How firmly the steering holds the yaw rate, each second, and the rear tyres' slip, each second squared. */
const YAW_DAMPING = 12;
const SLIP_STIFFNESS = 30;
/** Past this share of its grip a tyre gives almost nothing for more slip. */
const MOST_USED = 0.965;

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
    lag: 0.15 * Math.sqrt(spec.wheelbase / FULL_SIZE_WHEELBASE),
    pinch: 0.4,
    cornering: () => cornering,
    braking: () => Math.max(braking, 1e-3),
    traction: () => traction,
    motor: (speed) => motorTorque(spec, speed / spec.wheelRadius, false) / spec.wheelRadius / spec.mass,
    drag: (speed) =>
      (0.5 * AIR_DENSITY * spec.dragArea * square(speed)) / spec.mass + spec.rollingResistance * GRAVITY,
  };
}

/** The slip angle at which an axle gives a sideways force, when it can give `most`. Both are over its mass at rest. */
function slipFor(force: number, most: number, stiffness: number): number {
  const used = clamp(force / most, -MOST_USED, MOST_USED);
  return (used * most) / Math.sqrt(Math.sqrt(1 - square(square(used)))) / (stiffness * GRAVITY);
}

export function bicycleHandling(spec: BicycleSpec): Handling {
  const asphalt = limitsOn(spec, 1);
  const lock = steeringLock(spec);
  const { wheelbase, rearWeight } = spec;
  const frontArm = wheelbase * rearWeight;
  const rearArm = wheelbase - frontArm;
  const brakes = Math.max(1e-6, spec.brakeTorque / spec.wheelRadius / spec.mass);
  const surfaceGrip = { asphalt: 1, dirt: spec.dirtGrip, ice: spec.iceGrip };
  const tempo = Math.sqrt(wheelbase / FULL_SIZE_WHEELBASE);
  const walkingPace = WALKING_PACE * tempo;
  /** The yaw acceleration for each m/s² by which the front corners harder than the rear. */
  const agility = (spec.mass * frontArm * rearArm) / wheelbase / spec.yawInertia;
  const yawGain = YAW_DAMPING / tempo / agility;
  const slipGain = SLIP_STIFFNESS / square(tempo) / agility;

  /** What an axle has left for cornering, under `loaded` times its load at rest, when the pedals take `along`. */
  const gripLeft = (grip: number, weight: number, loaded: number, along: number): number => {
    const load = grip * GRAVITY * loaded;
    return (
      load * spec.gripAcross * Math.sqrt(Math.max(0.1, 1 - square(along / weight / (load * spec.gripAlong))))
    );
  };

  return {
    limits: { asphalt, dirt: limitsOn(spec, spec.dirtGrip), ice: limitsOn(spec, spec.iceGrip) },
    tempo,
    tightest: tan(lock) / wheelbase,

    // The wheel is set to give the front tyres a force, not an angle. A fixed angle would take most of a
    // second to bite at top speed, and would not catch a slide.
    controls({ speed, yawRate, slipAngle, gLong, surface = 'asphalt' }, curvature, acceleration) {
      const grip = surfaceGrip[surface];
      const pace = Math.max(speed, walkingPace);
      const resistance = asphalt.drag(speed);
      const shifted = (gLong * spec.gravityHeight) / (wheelbase * GRAVITY);
      const tyres = gLong + resistance;
      const frontLoad = Math.max(0.1, 1 - shifted / (1 - rearWeight));
      const rearLoad = Math.max(0.1, 1 + shifted / rearWeight);
      const front = gripLeft(grip, 1 - rearWeight, frontLoad, Math.min(0, tyres / 2));
      const rear = gripLeft(grip, rearWeight, rearLoad, tyres < 0 ? tyres / 2 : tyres);
      const most = 0.95 * Math.min(front, rear);
      const asked = curvature * square(pace);
      const sideways = clamp(asked, -most, most);

      const rearSlip = (yawRate * rearArm) / pace - slipAngle;
      const excess = rearSlip - slipFor(sideways, rear, spec.rearStiffness * rearLoad);
      const force = sideways + yawGain * (sideways / pace - yawRate) - slipGain * excess;
      const stiffness = spec.frontStiffness * frontLoad * frontShare(spec, frontLoad, rearLoad);
      const atSpeed = atan(slipAngle + (yawRate * frontArm) / pace) + slipFor(force, front, stiffness);
      const rolling = clamp(speed / walkingPace - 1, 0, 1);
      const angle = lerp(atan(curvature * wheelbase), atSpeed, rolling);

      // Grip goes to the turn first, and slipping tyres drag.
      const sliding = Math.max(0, (excess * Math.sign(rearSlip) * spec.rearStiffness) / grip - 0.7);
      const short = Math.max(sliding, Math.abs(asked) / most - 1);
      const wanted = acceleration + resistance + rolling * Math.abs(sideways * rearSlip);
      const push = wanted / (1 + rolling * (wanted > 0 ? 8 * short : 1 * sliding));
      return {
        throttle: clamp(push / Math.max(1e-6, asphalt.motor(speed)), 0, 1),
        brake: clamp(-push / brakes, 0, 1),
        steer: clamp(angle / lock, -1, 1),
        reverse: false,
      };
    },
  };
}
