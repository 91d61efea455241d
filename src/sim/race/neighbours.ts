import { type Box, boxAround, distance, type Vec2 } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import type { CarSpec } from '../../vehicles/specs.ts';
import { BoxTree } from '../../world/box-tree.ts';

/** The tree holds until some car has gone this many of its lengths, which at racing speed is about a second. */
const SLACK = 10;

/** All the ground that a car can cover while its centre stays within `slack` of (x, y). */
interface CarBox extends Box, Vec2 {
  readonly car: Car;
  readonly spec: CarSpec;
  readonly slack: number;
  /** Its place in the list of cars. */
  readonly index: number;
}

const spanOf = ({ spec }: Car): number => Math.max(spec.length, spec.width);

function boxOf(car: Car, index: number): CarBox {
  const { x, y, spec } = car;
  const slack = SLACK * spec.length + Math.abs(x - car.previousX) + Math.abs(y - car.previousY);
  const half = slack + spanOf(car);
  return { minX: x - half, minY: y - half, maxX: x + half, maxY: y + half, x, y, car, spec, slack, index };
}

function stillHolds({ car, spec, x, y, slack }: CarBox): boolean {
  return (
    car.spec === spec &&
    Math.max(Math.abs(car.x - x), Math.abs(car.previousX - x)) <= slack &&
    Math.max(Math.abs(car.y - y), Math.abs(car.previousY - y)) <= slack
  );
}

/** Finds the cars near one another, in an rbush. It is a cache: no answer depends on when it was built. */
export class CarNeighbours {
  private listed: readonly Car[] = [];
  private boxes: CarBox[] = [];
  private tree = new BoxTree<CarBox>();
  private knownPairs?: number[];
  private mayBeStale = true;

  constructor(private readonly cars: () => readonly Car[]) {}

  /** Call when cars may have been moved or changed. */
  noteMoves(): void {
    this.mayBeStale = true;
  }

  /** The others whose centres are within `reach` and their own size of the car's, in order of id. */
  near(car: Readonly<Car>, reach: number): Car[] {
    if (this.cars().length < 2) return [];
    this.update();
    return this.tree
      .search(boxAround([car], reach))
      .map((box) => box.car)
      .filter((other) => other !== car && distance(car, other) <= reach + spanOf(other))
      .sort((a, b) => a.id - b.id);
  }

  /** At least those pairs that may have touched in this tick, as two places each in the list of cars, in no order. */
  pairs(): readonly number[] {
    this.update();
    if (this.knownPairs) return this.knownPairs;
    const pairs: number[] = [];
    for (const box of this.boxes)
      for (const { index } of this.tree.search(box)) if (index > box.index) pairs.push(box.index, index);
    return (this.knownPairs = pairs);
  }

  private update(): void {
    const cars = this.cars();
    if (cars !== this.listed || (this.mayBeStale && !this.boxes.every(stillHolds))) {
      this.listed = cars;
      this.boxes = cars.map(boxOf);
      this.tree = new BoxTree(this.boxes);
      this.knownPairs = undefined;
    }
    this.mayBeStale = false;
  }
}
