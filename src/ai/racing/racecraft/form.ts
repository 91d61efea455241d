import { nextBetween, nextFloat } from '../../../math/random.ts';
import { lerp } from '../../../math/scalar.ts';
import type { DriverView } from '../driver.ts';

/**
 * The share of its proper speed that a driver is managing, one look later. Now and then it loses a little
 * pace, more often with less skill, and then gets it back. That is what gives an equal rival its chance.
 */
export function nextForm({ random, skill }: DriverView, form: number): number {
  const lapse = nextFloat(random) < 0.005 * (1 - skill);
  return lapse ? Math.min(form, nextBetween(random, 0.9, 0.98)) : lerp(form, 1, 0.02);
}
