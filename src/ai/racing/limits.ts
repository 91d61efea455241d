/**
 * What a car can do, as a point mass. Each function takes a speed and gives an acceleration in m/s².
 * The tyres share their grip on an ellipse, with `cornering` across it and `traction` or `braking` along it.
 */
export interface Limits {
  readonly topSpeed: number;
  /** How far the ellipse is pinched where turning and pedals mix, as load shifts between axles. 0 for none. */
  readonly pinch: number;
  /** Roughly the seconds that it takes to load the tyres. A racing line allows for it by bending smoothly. */
  readonly lag: number;
  cornering(speed: number): number;
  braking(speed: number): number;
  traction(speed: number): number;
  /** The most that the motor gives, whatever the tyres could take. */
  motor(speed: number): number;
  /** What air and rolling take away. */
  drag(speed: number): number;
}

export interface PointMass {
  /** The radius of the friction circle, in m/s². */
  grip: number;
  /** The most that the motor gives, in m/s². */
  drive: number;
  topSpeed: number;
}

export const DEFAULT_POINT_MASS: PointMass = { grip: 12, drive: 6, topSpeed: 70 };

export function pointMassLimits({ grip, drive, topSpeed }: PointMass): Limits {
  const tyres = (): number => grip;
  return {
    topSpeed,
    pinch: 0,
    lag: 0,
    cornering: tyres,
    braking: tyres,
    traction: tyres,
    motor: () => drive,
    drag: () => 0,
  };
}

/** The same car, with a driver who uses only a share of its grip and of its power. */
export function easedLimits(limits: Limits, share: number, power: number): Limits {
  return {
    ...limits,
    motor: (speed) => power * limits.motor(speed),
    cornering: (speed) => share * limits.cornering(speed),
    braking: (speed) => share * limits.braking(speed),
    traction: (speed) => share * limits.traction(speed),
  };
}

/** The same car in slow motion: whatever it did, it now does in that time over `pace`. */
export function pacedLimits(limits: Limits, pace: number): Limits {
  const slowed = (name: 'cornering' | 'braking' | 'traction' | 'motor' | 'drag') => (speed: number) =>
    pace * pace * limits[name](speed / pace);
  return {
    ...limits,
    topSpeed: pace * limits.topSpeed,
    cornering: slowed('cornering'),
    braking: slowed('braking'),
    traction: slowed('traction'),
    motor: slowed('motor'),
    drag: slowed('drag'),
  };
}

/** The share of the grip along the car that a bend of this curvature leaves. */
function spareGrip(limits: Limits, speed: number, curvature: number): number {
  const used = Math.min(1, Math.abs(speed * speed * curvature) / limits.cornering(speed));
  return Math.sqrt(1 - used * used) * (1 - limits.pinch * used);
}

/** The most that speed can rise each second in a bend of this curvature. */
export function gainIn(limits: Limits, speed: number, curvature: number): number {
  const tyres = limits.traction(speed) * spareGrip(limits, speed, curvature);
  return Math.min(limits.motor(speed), tyres) - limits.drag(speed);
}

/** The fastest that a car can be going `distance` before a place where it must do `speed`. */
export function speedBefore(limits: Limits, speed: number, curvature: number, distance: number): number {
  const slowing = limits.braking(speed) * spareGrip(limits, speed, curvature) + limits.drag(speed);
  return Math.sqrt(speed * speed + 2 * slowing * distance);
}

/** Like `speedBefore`, on a straight of any length, over which the brakes may change with speed. */
export function approachSpeed(limits: Limits, speed: number, distance: number): number {
  let before = limits.topSpeed;
  for (let round = 0; round < 5; round++) {
    const mean = (speed + before) / 2;
    before = Math.sqrt(speed * speed + 2 * (limits.braking(mean) + limits.drag(mean)) * distance);
  }
  return before;
}

/** The fastest that a bend of this curvature can be taken, up to `most`. */
export function bendSpeed(limits: Limits, curvature: number, most: number = limits.topSpeed): number {
  let speed = most;
  // Grip may depend on speed, so this closes in on the answer from above.
  for (let round = 0; round < 12; round++) {
    const held = Math.sqrt(limits.cornering(speed) / Math.abs(curvature));
    if (held >= speed * 0.9999) break;
    speed = held;
  }
  return speed;
}
