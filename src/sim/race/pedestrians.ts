import type { Car } from '../../vehicles/car.ts';
import { touchDisc } from '../../vehicles/contact/discs.ts';
import {
  applyImpulse,
  createContact,
  isGentle,
  mobilityAt,
  contactSpeed,
} from '../../vehicles/contact/impulse.ts';
import { bodyRadius } from '../../vehicles/contact/walls.ts';
import { readSpeed } from '../../vehicles/vehicle.ts';
import type { Army } from '../army/army.ts';

/** In kg. A unit of the default size weighs 80. */
export const unitMass = (radius: number): number => 640 * radius * radius * radius;

/** Scratch space, filled before each use. */
const contact = createContact();

/** Shoves units out of a car's body. Those that it runs into are thrown aside, and slow it by their weight. */
export function meetUnits(car: Car, army: Army, onHit: (unit: number, speed: number) => void): void {
  const { units } = army;
  const rows: number[] = [];
  army.forEachOnGround(car.x, car.y, bodyRadius(car), (row) => rows.push(row));
  for (const row of rows.sort((a, b) => a - b)) {
    // A long shove takes a few ticks, and must not be given twice.
    const x = units.x[row] + units.shoveX[row];
    const y = units.y[row] + units.shoveY[row];
    const radius = units.radius[row];
    if (!touchDisc(car, x, y, radius, contact)) continue;
    const { normalX, normalY, depth } = contact;
    army.shove(row, -normalX * depth, -normalY * depth);

    const closing = -contactSpeed(car, contact, normalX, normalY);
    if (closing <= 0) continue;
    applyImpulse(
      car,
      contact,
      normalX,
      normalY,
      closing / (1 / unitMass(radius) + mobilityAt(car, contact, normalX, normalY)),
    );
    readSpeed(car);
    if (isGentle(car, closing)) continue;
    const right = (y - car.y) * car.forwardX - (x - car.x) * car.forwardY;
    const aside = (right < 0 ? -1 : 1) * Math.max(0, car.spec.width / 2 + 1.5 * radius - Math.abs(right));
    army.shove(row, -car.forwardY * aside, car.forwardX * aside);
    onHit(units.id[row], closing);
  }
}
