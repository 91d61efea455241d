import { clamp, hypot, square } from '../../math/scalar.ts';
import type { BicycleSpec } from '../specs.ts';
import type { Axle } from '../vehicle.ts';

/** What is asked of one axle for one step. */
export interface AxleDemand {
  dt: number;
  /** The axle's share of the mass, at rest. */
  mass: number;
  /** Cornering force for each radian of slip, over the load. */
  stiffness: number;
  /** The surface's share of the tyre's grip. */
  grip: number;
  /** Slip is measured against no less a speed than this, which keeps a slow car stable. */
  crawl: number;
  /** Forces at the tread. `drive` has a sign; `brake` and `rolling` resist any motion. */
  drive: number;
  brake: number;
  rolling: number;
}

/** The aids keep this far inside the friction ellipse. */
const AID_MARGIN = 0.97;
/** However hard the tyre corners, the aids leave this share of its grip to the pedals. */
const PEDAL_SHARE = 0.25;

/** Follows `force` while it is small, and levels off at `limit`. */
function saturate(force: number, limit: number): number {
  return limit > 0 ? force / Math.sqrt(Math.sqrt(1 + square(square(force / limit)))) : 0;
}

/** Sets an axle's forces and wheel speed. The forces never leave the friction ellipse. */
export function rollAxle(axle: Axle, spec: BicycleSpec, demand: AxleDemand): void {
  const { dt, mass } = demand;
  const { speedAlong, speedAcross } = axle;
  const mostAlong = axle.load * spec.gripAlong * demand.grip;
  const mostAcross = axle.load * spec.gripAcross * demand.grip;
  const reference = Math.max(Math.abs(speedAlong), demand.crawl);
  const cornering = (-demand.stiffness * axle.load * speedAcross) / reference;

  const room =
    AID_MARGIN * mostAlong * Math.sqrt(Math.max(square(PEDAL_SHARE), 1 - square(cornering / mostAcross)));
  const drive = spec.tractionControl ? clamp(demand.drive, -room, room) : demand.drive;
  const resistance = spec.antiLock
    ? Math.min(demand.brake + demand.rolling, room)
    : demand.brake + demand.rolling;
  // Brakes stop a wheel and hold it; they never turn it backwards.
  const wanted = drive + clamp((-speedAlong * mass) / dt - drive, -resistance, resistance);
  const creepPerNewton = Math.abs(speedAlong) / (spec.slipStiffness * axle.load);

  if (axle.spin === 0 && Math.abs(wanted) <= mostAlong) {
    axle.forceAlong = wanted;
    axle.forceAcross = saturate(cornering, mostAcross * Math.sqrt(1 - square(wanted / mostAlong)));
  } else {
    // A sliding tyre pushes straight against its slide, so a locked or spinning one hardly steers.
    const way = Math.sign(axle.spin === 0 ? wanted : axle.spin);
    const slide = axle.spin + way * (mostAlong * creepPerNewton + 1e-9);
    const scale = 1 / hypot(slide, speedAcross);
    axle.forceAlong = mostAlong * slide * scale;
    axle.forceAcross = clamp(-mostAcross * speedAcross * scale, -Math.abs(cornering), Math.abs(cornering));

    const gain = (dt * square(spec.wheelRadius)) / spec.axleInertia;
    const gripping = speedAlong + axle.forceAlong * creepPerNewton;
    const free = gripping + axle.spin + gain * (drive - axle.forceAlong);
    const tread = free - clamp(free, -gain * resistance, gain * resistance);
    axle.spin = (tread - gripping) * way > 0 ? tread - gripping : 0;
  }

  const tread = speedAlong + axle.forceAlong * creepPerNewton + axle.spin;
  axle.wheelSpeed = tread / spec.wheelRadius;
  axle.slipRatio = (tread - speedAlong) / reference;
}
