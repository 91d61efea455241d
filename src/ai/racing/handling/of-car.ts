import { clamp, square } from '../../../math/scalar.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import { gainIn, pacedLimits } from '../limits.ts';
import { arcadeHandling } from './arcade.ts';
import { bicycleHandling } from './bicycle.ts';
import type { Handling } from './handling.ts';

/** What a driver with this pace lets itself use of a car. One that drives by it laps in its usual time over `pace`. */
export function pacedHandling(spec: CarSpec, pace: number): Handling {
  const { model } = spec;
  const handling = handlingOf(spec);
  // Always a new object, since drivers know by it when to work out their speeds again.
  if (pace === 1) return { ...handling };
  const { asphalt, dirt, ice } = handling.limits;
  const limits = {
    asphalt: pacedLimits(asphalt, pace),
    dirt: pacedLimits(dirt, pace),
    ice: pacedLimits(ice, pace),
  };
  return {
    limits,
    tempo: handling.tempo / pace,
    tightest: handling.tightest,
    controls(motion, curvature, acceleration) {
      const here = limits[motion.surface ?? 'asphalt'];
      const { speed } = motion;
      // An arcade car can always drift a little more, but tyres have an end to their grip.
      const most = model === 'arcade' ? Infinity : (0.92 * here.cornering(speed)) / square(speed);
      const turn = clamp(curvature, -most, most);
      return handling.controls(motion, turn, Math.min(acceleration, gainIn(here, speed, turn)));
    },
  };
}

const known = new WeakMap<CarSpec, Handling>();

export function handlingOf(spec: CarSpec): Handling {
  let handling = known.get(spec);
  if (!handling)
    known.set(spec, (handling = spec.model === 'arcade' ? arcadeHandling(spec) : bicycleHandling(spec)));
  return handling;
}
