import { clamp, lerp } from '../../math/scalar.ts';
import { RPM } from '../../vehicles/bicycle/motor.ts';
import type { Car } from '../../vehicles/car.ts';
import { carScaleOf } from '../../vehicles/sensors/lidar.ts';
import { wheelSpeedsOf } from '../../vehicles/sensors/sensors.ts';

// Our motor has one gear and no clutch, but bots shift by `rpm`. This is the engine and gearbox that they expect.

/** From reverse up. Sixth meets the limiter at the car's top speed. */
const GEAR_RATIOS = [18, 0, 13.5, 8.5, 6.3, 5, 4.1, 3.45];
const IDLE_RPM = 1000;
/** Pulling away at full throttle, the clutch slips at this. Bots change down below 3,000, and up above 5,000. */
const LAUNCH_RPM = 4000;
const LIMITER_RPM = 9150;
/** The drive fades out over this band below the limiter, so that it does not chatter. */
const LIMITER_BAND = 200;
/** With no load, in rpm a second. */
const REVVING = { up: 12_000, down: 6000 };

export interface ScrEngine {
  gear: number;
  /** The pedals, from 0 to 1. */
  accel: number;
  clutch: number;
  /** What the engine turns at when it is not held by the wheels. */
  freeRpm: number;
}

export function createScrEngine(): ScrEngine {
  return { gear: 0, accel: 0, clutch: 0, freeRpm: IDLE_RPM };
}

/** Only the last third of the clutch pedal's travel takes drive away. */
const engagementOf = ({ gear, clutch }: ScrEngine): number =>
  gear === 0 ? 0 : clamp(3 * (1 - clutch), 0, 1);

/** A scale model's wheels turn faster, so it is geared to match. */
const wheelRpm = ({ gear }: ScrEngine, car: Car): number =>
  (Math.abs(wheelSpeedsOf(car)[1]) / RPM) * Math.sqrt(carScaleOf(car)) * GEAR_RATIOS[gear + 1];

export function rpmOf(engine: ScrEngine, car: Car): number {
  const least = Math.abs(engine.gear) === 1 ? lerp(IDLE_RPM, LAUNCH_RPM, engine.accel) : IDLE_RPM;
  return lerp(engine.freeRpm, clamp(wheelRpm(engine, car), least, LIMITER_RPM), engagementOf(engine));
}

/** What reaches the wheels, as a share of full throttle. */
export function throttleOf(engine: ScrEngine, car: Car): number {
  const allowed = clamp((LIMITER_RPM - wheelRpm(engine, car)) / LIMITER_BAND, 0, 1);
  return engagementOf(engine) * Math.min(engine.accel, allowed);
}

export function revEngine(engine: ScrEngine, car: Car, dt: number): void {
  const rpm = rpmOf(engine, car);
  // With no load, a third of the pedal is enough to reach the limiter.
  const wanted = lerp(IDLE_RPM, LIMITER_RPM, Math.min(1, 3 * engine.accel));
  engine.freeRpm = clamp(wanted, rpm - REVVING.down * dt, rpm + REVVING.up * dt);
}
