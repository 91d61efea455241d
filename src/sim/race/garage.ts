import { Entity, type World } from 'excalibur';
import { type Car, CarComponent, copyCar } from '../../vehicles/car.ts';
import { InputError } from '../../world/input-error.ts';
import { oneOf, quote } from '../validate.ts';
import type { CarSelection } from './schema.ts';

/** The cars that exist, with their entities. Both lists are replaced when cars come or go. */
export class Garage {
  /** In order of id. */
  cars: readonly Car[] = [];
  standings: Car[] = [];
  private readonly entities = new Map<Car, Entity>();

  constructor(private readonly world: World) {}

  find(reference: number | string): Car | undefined {
    return this.cars.find((car) => car.id === reference || car.name === reference);
  }

  select(selection: CarSelection): Car[] {
    const found = [selection].flat().flatMap((reference) => {
      const cars = this.cars.filter(
        ({ id, name, set }) => id === reference || name === reference || set === reference,
      );
      if (cars.length > 0) return cars;
      const known =
        this.cars.length > 0
          ? `expected ${oneOf(this.cars.map(({ set }) => quote(set)))}, or an id`
          : 'there are no cars';
      throw new InputError(`car: no car is ${quote(reference)}; ${known}`);
    });
    return [...new Set(found)];
  }

  add(cars: readonly Car[]): void {
    this.keep([...this.cars, ...cars], [...this.standings, ...cars]);
  }

  remove(cars: readonly Car[]): void {
    const gone = new Set(cars);
    const stays = (car: Car): boolean => !gone.has(car);
    this.keep(this.cars.filter(stays), this.standings.filter(stays));
  }

  /** Takes on saved cars. A car that exists now and then stays the same object. */
  restore(saved: readonly Car[]): void {
    const present = new Map(this.cars.map((car) => [car.id, car]));
    const cars = saved.map((car) => copyCar(car, present.get(car.id)));
    this.keep(
      cars,
      cars.toSorted((a, b) => a.timing.position - b.timing.position),
    );
  }

  private keep(cars: readonly Car[], standings: Car[]): void {
    this.cars = cars;
    this.standings = standings;
    const kept = new Set(cars);
    for (const [car, entity] of this.entities) {
      if (kept.has(car)) continue;
      this.world.remove(entity, false);
      this.entities.delete(car);
    }
    for (const car of cars) {
      if (this.entities.has(car)) continue;
      const entity = new Entity([new CarComponent(car)], car.name);
      this.world.add(entity);
      this.entities.set(car, entity);
    }
  }
}
