import type { Box } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import { extentAlong } from '../../vehicles/contact/impulse.ts';
import { BoxTree } from '../../world/box-tree.ts';
import type { Track } from '../../world/track/track.ts';

/** Cars that only touch, but for rounding, do not overlap. */
const TOUCHING = 1 - 1e-9;
/** Asked no more often than this, it is quicker to look at every car than to build a tree. */
const FEW_QUESTIONS = 8;

function boxOf(car: Car, gap: number = 0): Box & { car: Car } {
  const [halfX, halfY] = [extentAlong(car, 1, 0) + gap, extentAlong(car, 0, 1) + gap];
  return { car, minX: car.x - halfX, minY: car.y - halfY, maxX: car.x + halfX, maxY: car.y + halfY };
}

/** The separating axis test. */
function areWithin(a: Car, b: Car, gap: number): boolean {
  const meetAlong = (x: number, y: number): boolean =>
    Math.abs((a.x - b.x) * x + (a.y - b.y) * y) <
    TOUCHING * (extentAlong(a, x, y) + extentAlong(b, x, y)) + gap;
  return (
    meetAlong(a.forwardX, a.forwardY) &&
    meetAlong(-a.forwardY, a.forwardX) &&
    meetAlong(b.forwardX, b.forwardY) &&
    meetAlong(-b.forwardY, b.forwardX)
  );
}

/** The ground that cars stand on, for finding another one a place. They must not move while it is in use. */
export class CarOccupancy {
  private readonly cars: Car[];
  private tree?: BoxTree<Box & { car: Car }>;
  private questions = 0;
  private readonly searches = new Map<string, { taken: number }>();

  constructor(
    cars: readonly Car[],
    private readonly track: Track | null,
  ) {
    this.cars = [...cars];
  }

  add(car: Car): void {
    this.cars.push(car);
    this.tree?.insert(boxOf(car));
  }

  /**
   * `admits` for a search that tries the same spots in the same order whenever it starts from this pose. Cars are only
   * ever added, so it passes over those that such a search has tried before.
   */
  searchFrom(car: Car, gap: number): () => boolean {
    const key = [car.x, car.y, car.heading, car.spec.length, car.spec.width, gap].join();
    const search = this.searches.get(key) ?? { taken: 0 };
    this.searches.set(key, search);
    let tried = 0;
    return () => {
      if (++tried <= search.taken) return false;
      search.taken = tried;
      return this.admits(car, gap);
    };
  }

  /** Whether `car` is at least `gap` from every other on its level. */
  admits(car: Car, gap: number): boolean {
    if (++this.questions > FEW_QUESTIONS) this.tree ??= new BoxTree(this.cars.map((each) => boxOf(each)));
    // The test squares off the gap's corners, so that it reaches further along a diagonal.
    const near = this.tree?.search(boxOf(car, 2 * gap)).map((box) => box.car) ?? this.cars;
    return !near.some(
      (other) => areWithin(car, other, gap) && (this.track?.sameLevel(car.place, other.place) ?? true),
    );
  }
}
