import { hypot } from '../../math/scalar.ts';
import { type Car, isOnBridge } from '../../vehicles/car.ts';
import { touchDisc } from '../../vehicles/contact/discs.ts';
import {
  applyImpulse,
  type Contact,
  createContact,
  mobilityAt,
  contactSpeed,
} from '../../vehicles/contact/impulse.ts';
import { bodyRadius } from '../../vehicles/contact/walls.ts';
import { readSpeed } from '../../vehicles/vehicle.ts';
import type { Ball, Disc } from '../../world/balls/ball.ts';
import type { Army } from '../army/army.ts';
import { unitMass } from '../race/pedestrians.ts';
import type { Race } from '../race/race.ts';

/** A ball that overlaps a body leaves it by at least this share of the overlap in a tick. */
const ESCAPE = 0.2;
const UNIT_BOUNCE = 0.5;
/** A unit keeps no momentum, so it is thrown as far as it would slide in this time. Else it would be hit on every tick. */
const THROW_SECONDS = 0.2;

/** Where balls meet cars and units. These contacts are rigid, since neither has a spring's short steps. */
export class BodyContacts {
  private readonly contact = createContact();

  constructor(
    private readonly army: Army,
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
      this.forEachUnit(x, y, mouse.radius, (row, { normalX, normalY, depth }) =>
        this.army.shove(row, normalX * depth, normalY * depth),
      );
    }
  }

  bounce(balls: readonly Ball[]): void {
    if (this.army.units.rows > 0) for (const ball of balls) this.bounceOffUnits(ball);
    const { cars, track } = this.race;
    for (const car of cars) {
      if (isOnBridge(car, track)) continue;
      const reach = bodyRadius(car);
      for (const ball of balls) {
        if (Math.abs(ball.x - car.x) > reach + ball.radius) continue;
        if (touchDisc(car, ball.x, ball.y, ball.radius, this.contact)) this.bounceOffCar(ball, car);
      }
    }
  }

  /** Visits the units that overlap a disc, with the way out for each. */
  private forEachUnit(
    x: number,
    y: number,
    radius: number,
    visit: (row: number, contact: Contact) => void,
  ): void {
    const { contact, army } = this;
    const { units } = army;
    const rows: number[] = [];
    army.forEachOnGround(x, y, radius, (row) => rows.push(row));
    for (const row of rows.sort((a, b) => a - b)) {
      const awayX = units.x[row] + units.shoveX[row] - x;
      const awayY = units.y[row] + units.shoveY[row] - y;
      const gap = hypot(awayX, awayY);
      contact.depth = radius + units.radius[row] - gap;
      contact.normalX = gap > 0 ? awayX / gap : 1;
      contact.normalY = gap > 0 ? awayY / gap : 0;
      if (contact.depth > 0) visit(row, contact);
    }
  }

  private bounceOffUnits(ball: Ball): void {
    const { units } = this.army;
    this.forEachUnit(ball.x, ball.y, ball.radius, (row, { normalX, normalY, depth }) => {
      const unitShare = ball.mass / (ball.mass + unitMass(units.radius[row]));
      const closing = (ball.vx - units.vx[row]) * normalX + (ball.vy - units.vy[row]) * normalY;
      const rebound = this.rebound(closing, UNIT_BOUNCE, depth);
      const thrown = (depth + Math.max(0, closing) * THROW_SECONDS) * unitShare;
      this.army.shove(row, normalX * thrown, normalY * thrown);
      const change = rebound * (1 - unitShare);
      ball.vx -= change * normalX;
      ball.vy -= change * normalY;
    });
  }

  /** The change in relative speed that a contact makes. */
  private rebound(closing: number, bounce: number, depth: number): number {
    return Math.max(0, closing + Math.max(bounce * closing, (ESCAPE * depth) / this.dt));
  }

  private shoveCar(car: Car, { vx, vy }: Disc): void {
    const { contact } = this;
    const { normalX, normalY, depth } = contact;
    car.x += normalX * depth;
    car.y += normalY * depth;
    // A flick of the mouse should nudge a car along, not fire it across the map.
    const speed = Math.min(vx * normalX + vy * normalY, 2 * car.spec.length);
    const closing = Math.max(0, speed - contactSpeed(car, contact, normalX, normalY));
    applyImpulse(car, contact, normalX, normalY, closing / mobilityAt(car, contact, normalX, normalY));
    readSpeed(car);
  }

  private bounceOffCar(ball: Ball, car: Car): void {
    const { contact } = this;
    const { normalX, normalY, depth } = contact;
    const closing = ball.vx * normalX + ball.vy * normalY - contactSpeed(car, contact, normalX, normalY);
    const change = this.rebound(closing, car.spec.bounce, depth);
    const impulse = change / (1 / ball.mass + mobilityAt(car, contact, normalX, normalY));
    applyImpulse(car, contact, normalX, normalY, impulse);
    readSpeed(car);
    ball.vx -= (impulse * normalX) / ball.mass;
    ball.vy -= (impulse * normalY) / ball.mass;
  }
}
