import { lerp } from '../../../math/scalar.ts';
import type { DriverView } from '../driver.ts';

/**
 * The share of its proper speed that a driver is managing, one look later. Now and then it loses a little
 * pace, more often with less skill, and then gets it back. That is what gives an equal rival its chance.
 */
export function nextForm({ random, skill }: DriverView, form: number): number {
  const lapse = random() < 0.005 * (1 - skill);
  return lapse ? Math.min(form, lerp(0.9, 0.98, random())) : lerp(form, 1, 0.02);
}
