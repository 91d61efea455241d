import { type Box, boxesOverlap } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import { collideCars } from '../../vehicles/contact/cars.ts';
import { extentAlong } from '../../vehicles/contact/impulse.ts';
import type { Track } from '../../world/track/track.ts';
import type { CarNeighbours } from './neighbours.ts';

type SweptBox = Box & { car: Car };

/** A second pass settles pile-ups, where parting two cars pushes one into a third. */
const MOST_PASSES = 3;

const byLeftEdge = (a: SweptBox, b: SweptBox): number => a.minX - b.minX || a.car.id - b.car.id;

/** Fits the box to the ground that its car has crossed in this tick. */
function sweep(box: SweptBox): void {
  const { car } = box;
  const halfX = extentAlong(car, 1, 0);
  const halfY = extentAlong(car, 0, 1);
  box.minX = Math.min(car.x, car.previousX) - halfX;
  box.maxX = Math.max(car.x, car.previousX) + halfX;
  box.minY = Math.min(car.y, car.previousY) - halfY;
  box.maxY = Math.max(car.y, car.previousY) + halfY;
}

/** Finds and parts cars that touch. */
export class CarContacts {
  private cars: readonly Car[] = [];
  private boxes: SweptBox[] = [];

  constructor(
    private readonly track: Track | null,
    private readonly neighbours: CarNeighbours,
    private readonly onContact: (a: Car, b: Car, speed: number) => void,
  ) {}

  collide(cars: readonly Car[]): void {
    if (cars.length < 2) return;
    if (cars !== this.cars) {
      this.cars = cars;
      this.boxes = cars.map((car) => ({ car, minX: car.x, minY: car.y, maxX: car.x, maxY: car.y }));
    }
    for (let pass = 0; pass < MOST_PASSES; pass++) if (!this.partPairs()) break;
  }

  /** From left to right, so that the order never depends on the tree. */
  private closePairs(): [SweptBox, SweptBox][] {
    const { boxes, neighbours } = this;
    for (const box of boxes) sweep(box);
    neighbours.noteMoves();
    const close: [SweptBox, SweptBox][] = [];
    const pairs = neighbours.pairs();
    for (let at = 0; at < pairs.length; at += 2) {
      const a = boxes[pairs[at]];
      const b = boxes[pairs[at + 1]];
      if (boxesOverlap(a, b)) close.push(byLeftEdge(a, b) < 0 ? [a, b] : [b, a]);
    }
    return close.length < 2
      ? close
      : close.sort((one, other) => byLeftEdge(one[0], other[0]) || byLeftEdge(one[1], other[1]));
  }

  private partPairs(): boolean {
    let touched = false;
    for (const [{ car: a }, { car: b }] of this.closePairs()) {
      const speed = this.track?.sameLevel(a.place, b.place) === false ? -1 : collideCars(a, b);
      if (speed < 0) continue;
      touched = true;
      this.onContact(a, b, speed);
    }
    return touched;
  }
}
