import { clamp, square } from '../../math/scalar.ts';
import type { Car, ManualInput } from '../../vehicles/car.ts';
import { steerForCurvature } from '../../vehicles/limits.ts';
import { GRAVITY } from '../../vehicles/specs.ts';

/** Assisted steering takes this many seconds from straight ahead to all that the tyres can use. */
const EASING = 0.15;
/** Slower than this many car lengths a second, an assisted pedal may change direction. */
const WALKING = 0.25;

/** Turns a hand's input into this tick's controls. */
export function applyManual(car: Car, input: ManualInput, dt: number): void {
  const { controls, spec, speed } = car;
  const backing = input.assist && input.brake > input.throttle ? speed < WALKING * spec.length : false;
  const rollingBack = input.assist && controls.reverse && !input.reverse && speed < -WALKING * spec.length;
  const swapped = backing || rollingBack;
  controls.reverse = input.reverse || swapped;
  controls.throttle = swapped ? input.brake : input.throttle;
  controls.brake = swapped ? input.throttle : input.brake;
  if (!input.assist || spec.model === 'arcade') {
    controls.steer = input.steer;
    return;
  }
  const most = steerForCurvature(spec, (1.1 * spec.gripAcross * GRAVITY) / (square(speed) + 1e-6), speed);
  const step = (Math.max(most, Math.abs(controls.steer)) * dt) / EASING;
  controls.steer += clamp(input.steer * most - controls.steer, -step, step);
}
