import type { World } from 'excalibur';
import { type Car, CarComponent, copyCar } from '../../vehicles/car.ts';
import { Roster } from '../../world/roster.ts';
import { rank } from '../../world/track/timing.ts';

/** The cars that exist, in order of id and in order of position. */
export class Garage extends Roster<Car> {
  standings: Car[] = [];

  constructor(world: World) {
    super(world, 'car', (car) => new CarComponent(car), copyCar);
  }

  override add(cars: readonly Car[]): void {
    super.add(cars);
    this.standings = this.standings.concat(cars);
    rank(this.standings);
  }

  override remove(cars: readonly Car[]): void {
    super.remove(cars);
    const gone = new Set(cars);
    this.standings = this.standings.filter((car) => !gone.has(car));
    rank(this.standings);
  }

  override restore(saved: readonly Car[]): void {
    super.restore(saved);
    this.standings = this.all.toSorted((a, b) => a.timing.position - b.timing.position);
  }
}
