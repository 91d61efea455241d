import { clamp, lerp } from '../../math/scalar.ts';
import type { Car } from '../car.ts';
import { readSpeed } from '../vehicle.ts';
import { bounce, closingSpeed, createContact, extentAlong } from './impulse.ts';

/** Scratch space, filled before each use. */
const contact = createContact();
/** Bodies closer to parallel than this, in radians, meet along a side and not at a corner. */
const FLUSH = 0.1;

/** Parts two cars if they met during the tick. Returns their closing speed, or -1 if they did not touch. */
export function collideCars(a: Car, b: Car): number {
  if (!findContact(a, b)) return -1;
  const closing = closingSpeed(a, b, contact);
  bounce(a, b, contact);
  const shareOfA = b.spec.mass / (a.spec.mass + b.spec.mass);
  a.x += contact.normalX * contact.depth * shareOfA;
  a.y += contact.normalY * contact.depth * shareOfA;
  b.x -= contact.normalX * contact.depth * (1 - shareOfA);
  b.y -= contact.normalY * contact.depth * (1 - shareOfA);
  readSpeed(a);
  readSpeed(b);
  return Math.max(0, closing);
}

/**
 * The separating axis test, over the whole tick's motion so that fast cars cannot pass through each other. The
 * axis on which they came together last is the normal; if they overlapped all along, the shallowest is.
 */
function findContact(a: Car, b: Car): boolean {
  let lastEntry = -1;
  let firstExit = 1;
  let struck = a;
  contact.depth = Infinity;
  for (let axis = 0; axis < 4; axis++) {
    const owner = axis < 2 ? a : b;
    const x = axis & 1 ? -owner.forwardY : owner.forwardX;
    const y = axis & 1 ? owner.forwardX : owner.forwardY;
    const reach = extentAlong(a, x, y) + extentAlong(b, x, y);
    const before = (a.previousX - b.previousX) * x + (a.previousY - b.previousY) * y;
    const after = (a.x - b.x) * x + (a.y - b.y) * y;
    const apart = Math.abs(before) >= reach;
    const way = (apart ? before : after) < 0 ? -1 : 1;
    const depth = reach - way * after;
    if (depth <= 0 && apart) return false;
    if (Math.abs(after) > reach)
      firstExit = Math.min(firstExit, (Math.sign(after) * reach - before) / (after - before));
    const entry = apart ? (way * reach - before) / (after - before) : -1;
    if (entry < lastEntry || (entry === lastEntry && depth >= contact.depth)) continue;
    lastEntry = entry;
    struck = owner;
    contact.depth = depth;
    contact.normalX = way * x;
    contact.normalY = way * y;
  }
  if (contact.depth <= 0 || lastEntry >= firstExit) return false;
  placeContact(struck, struck === a ? b : a, struck === a ? 1 : -1);
  return true;
}

/** The point is the striking car's leading corner, or the middle of what the two share if they meet flush. */
function placeContact(struck: Car, striking: Car, way: number): void {
  const inwardX = way * contact.normalX;
  const inwardY = way * contact.normalY;
  const nose = striking.forwardX * inwardX + striking.forwardY * inwardY;
  const flank = striking.forwardX * inwardY - striking.forwardY * inwardX;
  // Measured along the struck face, from the struck car's centre.
  const centre = (striking.y - struck.y) * inwardX - (striking.x - struck.x) * inwardY;
  const corner =
    centre +
    (Math.sign(flank) * striking.spec.width * nose - Math.sign(nose) * striking.spec.length * flank) / 2;
  const face = extentAlong(struck, -inwardY, inwardX);
  const span = extentAlong(striking, -inwardY, inwardX);
  const middle = (Math.max(-face, centre - span) + Math.min(face, centre + span)) / 2;
  const along = clamp(lerp(middle, corner, Math.min(1, Math.abs(nose * flank) / FLUSH)), -face, face);
  const out = extentAlong(struck, inwardX, inwardY);
  contact.x = struck.x - inwardX * out - inwardY * along;
  contact.y = struck.y - inwardY * out + inwardX * along;
}
