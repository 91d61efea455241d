import { clamp, hypot } from '../../math/scalar.ts';
import type { Vehicle } from '../vehicle.ts';
import type { Contact } from './impulse.ts';

/** Whether a disc overlaps the car's body. If so it fills in the contact, with the car as the first body. */
export function touchDisc(car: Vehicle, x: number, y: number, radius: number, contact: Contact): boolean {
  const { forwardX, forwardY, spec } = car;
  const ahead = (x - car.x) * forwardX + (y - car.y) * forwardY;
  const right = (y - car.y) * forwardX - (x - car.x) * forwardY;
  const nearestAhead = clamp(ahead, -spec.length / 2, spec.length / 2);
  const nearestRight = clamp(right, -spec.width / 2, spec.width / 2);
  const gap = hypot(ahead - nearestAhead, right - nearestRight);
  if (gap >= radius) return false;

  // A disc whose centre is inside the body leaves by the nearest face.
  const toEnd = spec.length / 2 - Math.abs(ahead);
  const toSide = spec.width / 2 - Math.abs(right);
  const outAhead = gap > 0 ? (ahead - nearestAhead) / gap : toEnd < toSide ? (ahead < 0 ? -1 : 1) : 0;
  const outRight = gap > 0 ? (right - nearestRight) / gap : toEnd < toSide ? 0 : right < 0 ? -1 : 1;
  contact.depth = gap > 0 ? radius - gap : radius + Math.min(toEnd, toSide);
  contact.normalX = outRight * forwardY - outAhead * forwardX;
  contact.normalY = -outRight * forwardX - outAhead * forwardY;
  contact.x = car.x + nearestAhead * forwardX - nearestRight * forwardY;
  contact.y = car.y + nearestAhead * forwardY + nearestRight * forwardX;
  return true;
}
