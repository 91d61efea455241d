import { lerp } from '../../../math/scalar.ts';
import type { CarSurface } from '../../../vehicles/vehicle.ts';
import type { DriverView } from '../driver.ts';
import type { Handling } from '../handling/handling.ts';
import type { Course } from '../line/course.ts';
import { type RacingLine, withSpeeds } from '../line/racing-line.ts';

/** What a driver would follow on an empty road. */
export interface ReferenceLine extends RacingLine {
  /** The best surface across the road at each point. A patch that leaves a lane free is the planner's business. */
  readonly surface: readonly CarSurface[];
}

export const GRIP_ORDER: Record<CarSurface, number> = { ice: 0, dirt: 1, asphalt: 2 };
/** Where the road is tried for a lane, as shares of its width. */
const LANES = [0.22, 0.5, 0.78];

/** Works out a driver's reference once for each car. Its handling is replaced whenever its limits change. */
export function referenceFrom(
  choose: (view: DriverView) => Pick<RacingLine, 'course' | 'limits'>,
): (view: DriverView) => ReferenceLine {
  const known = new WeakMap<Handling, ReferenceLine>();
  return (view) => {
    let reference = known.get(view.handling);
    if (!reference) {
      const { course, limits } = choose(view);
      const surface = bestSurfaces(view, course);
      known.set(view.handling, (reference = { ...withSpeeds(course, limits, surface), surface }));
    }
    return reference;
  };
}

function bestSurfaces(view: DriverView, course: Course): CarSurface[] {
  const lanes = LANES.map(() => new Array<CarSurface>(course.count).fill('asphalt'));
  for (const { from, to, left, right, surface } of view.patchesAlong(course)) {
    // A slice is known by its middle, so the patch may begin half a slice sooner.
    const first = Math.floor((from - (to - from) / 2) / course.step);
    for (let point = first; point <= Math.ceil((to + (to - from) / 2) / course.step); point++) {
      const index = (point + course.count) % course.count;
      LANES.forEach((share, lane) => {
        const offset = lerp(-course.left[index], course.right[index], share);
        if (offset >= left && offset <= right && GRIP_ORDER[surface!] < GRIP_ORDER[lanes[lane][index]])
          lanes[lane][index] = surface!;
      });
    }
  }
  return lanes.reduce((best, lane) =>
    best.map((surface, index) => (GRIP_ORDER[lane[index]] > GRIP_ORDER[surface] ? lane[index] : surface)),
  );
}
