import { hypot } from '../../math/scalar.ts';
import { rayToSegment, type Segment } from '../../math/segment.ts';
import { wrapAngle } from '../../math/trig.ts';
import type { Car } from '../car.ts';
import { readSpeed, setHeading, type Vehicle } from '../vehicle.ts';
import { bounce, closingSpeed, createContact, extentAlong, isGentle } from './impulse.ts';

export type WallMode = 'bounce' | 'stop';

/** A car is pushed this share of its width clear, so that rounding never leaves a corner in the wall. */
const SKIN = 2e-4;
const MOST_PUSHES = 8;
/** A step of a sweep moves no point by more than this share of the car's width, so its centre passes no wall. */
const STRIDE = 0.25;
const MOST_STRIDES = 512;

export const bodyRadius = ({ spec }: Vehicle): number => hypot(spec.length, spec.width) / 2;

/** The walls near one car. They are lines of no thickness, and the car stays on the side that its centre is on. */
export class NearWalls {
  private readonly walls: Segment[] = [];
  private count = 0;
  private readonly contact = createContact();

  /** `onStride` hears of each pose that a sweep passes through. */
  constructor(private readonly onStride: (car: Car) => void) {}

  clear(): void {
    this.count = 0;
  }

  add(wall: Segment): void {
    this.walls[this.count++] = wall;
  }

  /** Whether any wall may lie in the way from the car's previous pose to its present one. */
  threaten(car: Car): boolean {
    const swing = Math.abs(wrapAngle(car.heading - car.previousHeading)) * bodyRadius(car);
    for (let index = 0; index < this.count; index++) {
      const { ax, ay, bx, by } = this.walls[index];
      const normalX = ay - by;
      const normalY = bx - ax;
      const before = (car.previousX - ax) * normalX + (car.previousY - ay) * normalY;
      const after = (car.x - ax) * normalX + (car.y - ay) * normalY;
      const reach = extentAlong(car, normalX, normalY) + swing * (Math.abs(normalX) + Math.abs(normalY));
      if (Math.min(before, after) < reach && Math.max(before, after) > -reach) return true;
    }
    return false;
  }

  overlap(car: Vehicle): boolean {
    return this.findCorner(car) || this.findWallEnd(car);
  }

  /**
   * Moves the car again from its previous pose, in short strides, meeting the walls as they come. Returns the
   * speed of the hardest impact, or -1 if it touched nothing.
   */
  sweep(car: Car, mode: WallMode, dt: number): number {
    const { x, y, heading } = car;
    const turn = wrapAngle(heading - car.previousHeading);
    const travel = hypot(x - car.previousX, y - car.previousY) + Math.abs(turn) * bodyRadius(car);
    const strides = Math.max(1, Math.ceil(travel / (STRIDE * Math.min(car.spec.width, car.spec.length))));
    let strideX = (x - car.previousX) / strides;
    let strideY = (y - car.previousY) / strides;
    let hardest = -1;
    car.x = car.previousX;
    car.y = car.previousY;
    car.heading = car.previousHeading;
    for (let stride = 0; stride < Math.min(strides, MOST_STRIDES); stride++) {
      this.onStride(car);
      const { x: safeX, y: safeY, heading: safeHeading } = car;
      car.x += strideX;
      car.y += strideY;
      setHeading(car, car.heading + turn / strides);
      if (!this.overlap(car)) continue;

      const closing = closingSpeed(car, null, this.contact);
      hardest = Math.max(hardest, closing, 0);
      // Only a crawl may slide along the wall, so that a stopped car can work itself free.
      const stopped = mode === 'stop' && closing > 0 && !isGentle(car, closing + hypot(car.vx, car.vy) / 4);
      const wedged = !this.pushClear(car, true);
      if (wedged) {
        car.x = safeX;
        car.y = safeY;
        setHeading(car, safeHeading);
      }
      if (stopped || wedged) {
        car.vx = car.vy = car.yawRate = 0;
        break;
      }
      const slowing = Math.min(dt, travel / (hypot(car.vx, car.vy) + 1e-12)) / strides;
      strideX = car.vx * slowing;
      strideY = car.vy * slowing;
    }
    if (hardest >= 0) readSpeed(car);
    else if (strides <= MOST_STRIDES) {
      // Exactly where it would be had no wall been near.
      car.x = x;
      car.y = y;
      setHeading(car, heading);
    }
    return hardest;
  }

  /** Returns false if the car is wedged, and cannot be got clear. */
  pushClear(car: Vehicle, bouncing: boolean): boolean {
    const { contact } = this;
    for (let push = 0; push < MOST_PUSHES; push++) {
      if (!this.overlap(car)) return true;
      if (bouncing) bounce(car, null, contact);
      car.x += contact.normalX * (contact.depth + SKIN * car.spec.width);
      car.y += contact.normalY * (contact.depth + SKIN * car.spec.width);
    }
    return false;
  }

  /** A corner is through a wall if the ray to it from the centre meets the wall first. */
  private findCorner(car: Vehicle): boolean {
    const { contact } = this;
    let weight = 0;
    let sumX = 0;
    let sumY = 0;
    contact.depth = 0;
    for (let corner = 0; corner < 4; corner++) {
      const ahead = (corner & 1 ? -0.5 : 0.5) * car.spec.length;
      const right = (corner & 2 ? -0.5 : 0.5) * car.spec.width;
      const armX = ahead * car.forwardX - right * car.forwardY;
      const armY = ahead * car.forwardY + right * car.forwardX;
      for (let index = 0; index < this.count; index++) {
        const wall = this.walls[index];
        const share = rayToSegment(wall, car.x, car.y, armX, armY);
        if (share >= 1) continue;
        const length = hypot(wall.bx - wall.ax, wall.by - wall.ay);
        const normalX = (wall.ay - wall.by) / length;
        const normalY = (wall.bx - wall.ax) / length;
        const beyond = (1 - share) * (armX * normalX + armY * normalY);
        const depth = Math.abs(beyond);
        // Two corners that hit together act as one blow between them, so a square hit does not spin the car.
        weight += depth;
        sumX += depth * armX;
        sumY += depth * armY;
        if (depth <= contact.depth) continue;
        contact.depth = depth;
        contact.normalX = beyond > 0 ? -normalX : normalX;
        contact.normalY = beyond > 0 ? -normalY : normalY;
      }
    }
    if (weight === 0) return false;
    contact.x = car.x + sumX / weight;
    contact.y = car.y + sumY / weight;
    return true;
  }

  /** The tip of a wall can reach into the car's side between two corners. */
  private findWallEnd(car: Vehicle): boolean {
    const { contact } = this;
    const { forwardX, forwardY, spec } = car;
    contact.depth = 0;
    for (let end = 0; end < 2 * this.count; end++) {
      const wall = this.walls[end >> 1];
      const x = end & 1 ? wall.bx : wall.ax;
      const y = end & 1 ? wall.by : wall.ay;
      const ahead = (x - car.x) * forwardX + (y - car.y) * forwardY;
      const right = (y - car.y) * forwardX - (x - car.x) * forwardY;
      const fromEnd = spec.length / 2 - Math.abs(ahead);
      const fromSide = spec.width / 2 - Math.abs(right);
      if (Math.min(fromEnd, fromSide) <= contact.depth) continue;
      const way = (fromEnd < fromSide ? ahead : right) > 0 ? -1 : 1;
      contact.depth = Math.min(fromEnd, fromSide);
      contact.normalX = way * (fromEnd < fromSide ? forwardX : -forwardY);
      contact.normalY = way * (fromEnd < fromSide ? forwardY : forwardX);
      contact.x = x;
      contact.y = y;
    }
    return contact.depth > 0;
  }
}
