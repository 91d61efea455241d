import type { Box } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import { collideCars } from '../../vehicles/contact/cars.ts';
import { extentAlong } from '../../vehicles/contact/impulse.ts';
import type { Track } from '../../world/track/track.ts';

type SweptBox = Box & { car: Car };

/** A second pass settles pile-ups, where parting two cars pushes one into a third. */
const MOST_PASSES = 3;

/** Finds and parts cars that touch. Their order along x hardly changes in a tick, so sorting is nearly free. */
export class Traffic {
  private cars: readonly Car[] = [];
  private boxes: SweptBox[] = [];

  constructor(
    private readonly track: Track | null,
    private readonly onContact: (a: Car, b: Car, speed: number) => void,
  ) {}

  collide(cars: readonly Car[]): void {
    if (cars.length < 2) return;
    if (cars !== this.cars) {
      this.cars = cars;
      this.boxes = cars.map((car) => ({ car, minX: car.x, minY: car.y, maxX: car.x, maxY: car.y }));
    }
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      this.sortBoxes();
      if (!this.partPairs()) break;
    }
  }

  private sortBoxes(): void {
    const { boxes } = this;
    for (let index = 0; index < boxes.length; index++) {
      const box = boxes[index];
      const { car } = box;
      const halfX = extentAlong(car, 1, 0);
      const halfY = extentAlong(car, 0, 1);
      box.minX = Math.min(car.x, car.previousX) - halfX;
      box.maxX = Math.max(car.x, car.previousX) + halfX;
      box.minY = Math.min(car.y, car.previousY) - halfY;
      box.maxY = Math.max(car.y, car.previousY) + halfY;
      let at = index;
      // Ties go by id, so that the order never depends on an earlier one.
      for (; at > 0 && (boxes[at - 1].minX - box.minX || boxes[at - 1].car.id - car.id) > 0; at--) {
        boxes[at] = boxes[at - 1];
      }
      boxes[at] = box;
    }
  }

  private partPairs(): boolean {
    const { boxes, track } = this;
    let touched = false;
    for (let first = 0; first < boxes.length; first++) {
      const a = boxes[first];
      for (let second = first + 1; second < boxes.length && boxes[second].minX < a.maxX; second++) {
        const b = boxes[second];
        if (b.minY >= a.maxY || a.minY >= b.maxY || (track && !track.sameLevel(a.car.place, b.car.place)))
          continue;
        const speed = collideCars(a.car, b.car);
        if (speed < 0) continue;
        touched = true;
        this.onContact(a.car, b.car, speed);
      }
    }
    return touched;
  }
}
