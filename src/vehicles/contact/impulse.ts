import { clamp, square } from '../../math/scalar.ts';
import type { Vehicle } from '../vehicle.ts';

/** Where two things touch. The unit normal points the way that the first must move, by `depth`, to get clear. */
export interface Contact {
  x: number;
  y: number;
  normalX: number;
  normalY: number;
  depth: number;
}

export function createContact(): Contact {
  return { x: 0, y: 0, normalX: 0, normalY: 0, depth: 0 };
}

/** Of bodywork on a barrier or on another car. */
const FRICTION = 0.15;
/** Slower than this many car widths a second, a contact does not bounce, so that cars can rest against things. */
const GENTLE = 0.25;

/** Half the extent of the body along a direction, times that direction's length. */
export function extentAlong({ spec, forwardX, forwardY }: Vehicle, x: number, y: number): number {
  return (
    (spec.length * Math.abs(forwardX * x + forwardY * y) +
      spec.width * Math.abs(forwardX * y - forwardY * x)) /
    2
  );
}

/** Only its steering turns an arcade car, so to a blow it has no lever arm. */
function leverArm(car: Vehicle, at: Contact, x: number, y: number): number {
  return car.spec.model === 'bicycle' ? (at.x - car.x) * y - (at.y - car.y) * x : 0;
}

const inverseInertia = ({ spec }: Vehicle): number => (spec.model === 'bicycle' ? 1 / spec.yawInertia : 0);

/** The speed of the car's point at the contact, along a direction. */
export function contactSpeed(car: Vehicle, at: Contact, x: number, y: number): number {
  return car.vx * x + car.vy * y + car.yawRate * leverArm(car, at, x, y);
}

/** The speed that a unit impulse at the contact gives to that point. */
export function mobilityAt(car: Vehicle, at: Contact, x: number, y: number): number {
  return 1 / car.spec.mass + square(leverArm(car, at, x, y)) * inverseInertia(car);
}

export function applyImpulse(car: Vehicle, at: Contact, x: number, y: number, impulse: number): void {
  car.vx += (impulse * x) / car.spec.mass;
  car.vy += (impulse * y) / car.spec.mass;
  car.yawRate += impulse * leverArm(car, at, x, y) * inverseInertia(car);
}

/** Equal and opposite impulses, of at most `limit`, that take `share` of the two points' relative speed away. */
function exchange(
  a: Vehicle,
  b: Vehicle | null,
  at: Contact,
  x: number,
  y: number,
  share: number,
  limit: number,
): number {
  const speed = contactSpeed(a, at, x, y) - (b ? contactSpeed(b, at, x, y) : 0);
  const mobility = mobilityAt(a, at, x, y) + (b ? mobilityAt(b, at, x, y) : 0);
  const impulse = clamp((-share * speed) / mobility, -limit, limit);
  applyImpulse(a, at, x, y, impulse);
  if (b) applyImpulse(b, at, x, y, -impulse);
  return impulse;
}

export function closingSpeed(a: Vehicle, b: Vehicle | null, at: Contact): number {
  return (b ? contactSpeed(b, at, at.normalX, at.normalY) : 0) - contactSpeed(a, at, at.normalX, at.normalY);
}

export function isGentle({ spec }: Vehicle, closing: number): boolean {
  return closing < GENTLE * spec.width;
}

/** Bounces a car off another, or off something fixed. Momentum is kept, and energy is never gained. */
export function bounce(a: Vehicle, b: Vehicle | null, at: Contact): void {
  const closing = closingSpeed(a, b, at);
  if (closing <= 0) return;
  const restitution = isGentle(a, closing) ? 0 : Math.min(a.spec.bounce, b ? b.spec.bounce : 1);
  const impulse = exchange(a, b, at, at.normalX, at.normalY, 1 + restitution, Infinity);
  exchange(a, b, at, -at.normalY, at.normalX, 1, FRICTION * impulse);
}
