import { type Car, CarComponent, copyCar } from '../../vehicles/car.ts';
import { BodyList } from '../../world/body-list.ts';
import type { EntityHost } from '../../world/host.ts';
import { Roster } from '../../world/roster.ts';
import { rank } from '../../world/track/timing.ts';

/** The cars that exist, in order of id and in order of position. */
export class CarRoster extends BodyList<Car, CarComponent> {
  standings: Car[] = [];

  constructor(host: EntityHost) {
    super(new Roster(host, CarComponent, (car) => ({ do: 'removeCar', car })), {
      name: 'car',
      link: (car) => new CarComponent(car),
      bodyOf: ({ car }) => car,
      copy: copyCar,
    });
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
