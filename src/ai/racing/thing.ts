import type { Car } from '../../vehicles/car.ts';
import type { CarSurface } from '../../vehicles/vehicle.ts';

/** Anything on the road, as an interval along a course and one across it, with a velocity. */
export interface Thing {
  kind: 'car' | 'unit' | 'ball' | 'obstacle' | 'patch';
  /** Metres along the course from the centre of the car that looks. Negative behind it. */
  from: number;
  to: number;
  /** Metres to the right of the course. */
  left: number;
  right: number;
  /** Along the course, and across it to the right. */
  speed: number;
  drift: number;
  /** The seconds for which a car has stood or crawled. Infinity for the ground, and 0 for units and balls. */
  standing: number;
  /** Whether a car stands where the road is shut, or in a line of cars that leads there. */
  queuing: boolean;
  car: Readonly<Car> | null;
  /** Of a patch. */
  surface: CarSurface | null;
}
