import { hypot } from '../../math/scalar.ts';
import type { Car } from '../../vehicles/car.ts';
import { touchDisc } from '../../vehicles/contact/discs.ts';
import { applyImpulse, createContact, mobilityAt, speedAt } from '../../vehicles/contact/impulse.ts';
import { bodyRadius } from '../../vehicles/contact/walls.ts';
import { readSpeed } from '../../vehicles/vehicle.ts';
import type { Ball, Disc } from '../../world/balls/ball.ts';
import type { Army } from '../army/army.ts';
import type { Race } from '../race/race.ts';

/** A ball that overlaps a body leaves it by at least this share of the overlap in a tick. */
const ESCAPE = 0.2;

/** Where balls meet cars and units. These contacts are rigid, since neither has a spring's short steps. */
export class Meetings {
  private readonly contact = createContact();

  constructor(
    _army: Army,
    private readonly race: Race,
    private readonly dt: number,
  ) {}

  /** The mouse ball moves things out of its way, all along its path, and nothing moves it. */
  shoveWith(mouse: Disc): void {
    const strides = Math.max(1, Math.ceil((2 * hypot(mouse.vx, mouse.vy) * this.dt) / mouse.radius));
    for (let stride = 1; stride <= strides; stride++) {
      const x = mouse.previousX + (mouse.vx * this.dt * stride) / strides;
      const y = mouse.previousY + (mouse.vy * this.dt * stride) / strides;
      for (const car of this.race.cars)
        if (touchDisc(car, x, y, mouse.radius, this.contact)) this.shoveCar(car, mouse);
    }
  }

  bounce(balls: readonly Ball[]): void {
    const { cars, track } = this.race;
    for (const car of cars) {
      if (track?.gates[car.place.cell].overhead) continue;
      const reach = bodyRadius(car);
      for (const ball of balls) {
        if (Math.abs(ball.x - car.x) > reach + ball.radius) continue;
        if (touchDisc(car, ball.x, ball.y, ball.radius, this.contact)) this.bounceOffCar(ball, car);
      }
    }
  }

  private shoveCar(car: Car, { vx, vy }: Disc): void {
    const { contact } = this;
    const { normalX, normalY, depth } = contact;
    car.x += normalX * depth;
    car.y += normalY * depth;
    // A flick of the mouse should nudge a car along, not fire it across the map.
    const speed = Math.min(vx * normalX + vy * normalY, 2 * car.spec.length);
    const closing = Math.max(0, speed - speedAt(car, contact, normalX, normalY));
    applyImpulse(car, contact, normalX, normalY, closing / mobilityAt(car, contact, normalX, normalY));
    readSpeed(car);
  }

  private bounceOffCar(ball: Ball, car: Car): void {
    const { contact } = this;
    const { normalX, normalY, depth } = contact;
    const closing = ball.vx * normalX + ball.vy * normalY - speedAt(car, contact, normalX, normalY);
    const change = closing + Math.max(car.spec.bounce * closing, (ESCAPE * depth) / this.dt);
    if (change <= 0) return;
    const impulse = change / (1 / ball.mass + mobilityAt(car, contact, normalX, normalY));
    applyImpulse(car, contact, normalX, normalY, impulse);
    readSpeed(car);
    ball.vx -= (impulse * normalX) / ball.mass;
    ball.vy -= (impulse * normalY) / ball.mass;
  }
}
