import { clamp, lerp } from '../../math/scalar.ts';
import { TAU } from '../../math/trig.ts';
import type { BicycleSpec } from '../specs.ts';

export const RPM = TAU / 60;
/** The torque fades out over this share past the top wheel speed, so that the limiter does not chatter. */
const LIMITER_BAND = 0.02;

/** The most torque at the rear wheels when they turn at `wheelSpeed` (rad/s) in the selected direction. */
export function motorTorque(spec: BicycleSpec, wheelSpeed: number, reverse: boolean): number {
  const rpm = wheelSpeed / RPM;
  const limit = reverse ? spec.reverseRpm : spec.topRpm;
  const fallen =
    rpm <= spec.peakRpm ? 0 : rpm >= spec.topRpm ? 1 : (rpm - spec.peakRpm) / (spec.topRpm - spec.peakRpm);
  return lerp(spec.peakTorque, spec.topTorque, fallen) * clamp(1 - (rpm / limit - 1) / LIMITER_BAND, 0, 1);
}
