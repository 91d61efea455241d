import type { Car } from '../../vehicles/car.ts';
import { readSpeed, setHeading } from '../../vehicles/vehicle.ts';
import { InputError } from '../../world/input-error.ts';
import { StartingGrid } from '../../world/track/starting-grid.ts';
import type { Track } from '../../world/track/track.ts';
import type { Barriers } from './barriers.ts';
import type { Placing } from './schema.ts';

/**
 * Puts a car where `placing` says, `behind` metres further back, and then clear of the walls. With no place given
 * it stays where it is.
 */
export function placeCar(
  car: Car,
  placing: Placing,
  behind: number,
  track: Track | null,
  barriers: Barriers,
): void {
  const { at, grid, distance, speed = 0 } = placing;
  if (at) [car.x, car.y] = at;
  if (track) placeOnTrack(car, placing, behind, track);
  else if (grid !== undefined || distance !== undefined) {
    throw new InputError(`"${grid === undefined ? 'distance' : 'grid'}" needs a track; use "at"`);
  }
  setHeading(car, (placing.heading ?? car.heading) + (placing.turned ?? 0));
  if (!track) {
    car.x -= behind * car.forwardX;
    car.y -= behind * car.forwardY;
  }
  if (!barriers.settle(car)) {
    throw new InputError(`there is no room for a car of ${describeSize(car)} near ${describePoint(car)}`);
  }
  car.vx = speed * car.forwardX;
  car.vy = speed * car.forwardY;
  car.yawRate = car.gLong = car.gLat = car.front.spin = car.rear.spin = 0;
  readSpeed(car);
}

const rounded = (value: number): number => Number(value.toPrecision(5));
export const describeSize = ({ spec }: Car): string => `${rounded(spec.length)} × ${rounded(spec.width)} m`;
const describePoint = ({ x, y }: Car): string => `(${rounded(x)}, ${rounded(y)})`;

function placeOnTrack(
  car: Car,
  { at, grid, distance, offset = 0 }: Placing,
  behind: number,
  track: Track,
): void {
  const standAt = (along: number, { x, y } = track.pointAt(along, offset)): void => {
    [car.x, car.y] = [x, y];
    car.place.cell = track.cellAt(along);
    track.follow(car.place, x, y);
  };
  if (grid !== undefined) {
    const places = new StartingGrid(track, car.spec.length);
    if (grid > places.size)
      throw new InputError(`the grid of this track has room for ${places.size} cars, not ${grid}`);
    const pose = places.pose(grid);
    standAt(pose.distance, pose);
  } else if (distance !== undefined) {
    standAt(distance - behind);
    if (!track.cellContains(car.place.cell, car.x, car.y))
      throw new InputError(`an offset of ${offset} is off the road`);
  } else if (at) {
    const place = track.locate(car.x, car.y);
    if (!place) throw new InputError(`${describePoint(car)} is not on the track`);
    Object.assign(car.place, place);
    if (behind > 0) standAt(place.distance - behind, track.pointAt(place.distance - behind, place.offset));
  }
  car.heading = track.pointAt(car.place.distance).heading;
}

/** Yields the places on the grid, from 1, that are not reserved and have no car standing by them. */
export function* freeGridPlaces(
  grid: StartingGrid,
  cars: readonly Car[],
  reserved: ReadonlySet<number>,
): Generator<number, never> {
  const taken = new Set(cars.flatMap(({ place, spec }) => grid.placesBlockedBy(place.distance, spec.length)));
  for (let place = 1; ; place++) if (!reserved.has(place) && !taken.has(place)) yield place;
}
