import type { Vec2 } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import { readSpeed, setHeading } from '../../vehicles/vehicle.ts';
import { InputError } from '../../world/input-error.ts';
import { StartingGrid } from '../../world/track/starting-grid.ts';
import type { Track } from '../../world/track/track.ts';
import type { Barriers } from './barriers.ts';
import type { CarOccupancy } from './occupancy.ts';
import type { Placing } from './schema.ts';

/** A car that has to make way for another keeps this many of its lengths from it, or less if the road is crowded. */
const GAPS = [0.5, 0.05];
/** It looks for a place in steps of this many lengths, and this far back at most. */
const SEARCH = { step: 0.25, furthest: 50 };

/**
 * Puts a car where `placing` says, `behind` metres further back, and then clear of the walls and the other cars.
 * With no place given it stays where it is.
 */
export function placeCar(
  car: Car,
  placing: Placing,
  behind: number,
  track: Track | null,
  barriers: Barriers,
  others: CarOccupancy,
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
  const wanted = describePoint(car);
  if (!barriers.settle(car) || !(others.admits(car, 0) || makeWay(car, track, barriers, others))) {
    throw new InputError(`there is no room for a car of ${describeSize(car)} near ${wanted}`);
  }
  car.vx = speed * car.forwardX;
  car.vy = speed * car.forwardY;
  car.yawRate = car.gLong = car.gLat = car.front.spin = car.rear.spin = 0;
  readSpeed(car);
}

/** Moves a car off another. On a track it goes back along its lane, so that it gains nothing, or failing that another lane. */
function makeWay(car: Car, track: Track | null, barriers: Barriers, others: CarOccupancy): boolean {
  const { length } = car.spec;
  if (!track) return GAPS.some((gap) => barriers.settle(car, others.searchFrom(car, gap * length)));
  const { distance, offset } = car.place;
  const turned = car.heading - track.pointAt(distance).heading;
  const furthest = Math.min(track.length, SEARCH.furthest * length);
  for (const gap of GAPS) {
    const isFree = (): boolean => others.admits(car, gap * length);
    for (const lane of [offset, -track.width / 3, track.width / 3, 0]) {
      for (let back = 0; back < furthest; back += SEARCH.step * length) {
        const pose = track.pointAt(distance - back, lane);
        standAt(car, track, distance - back, pose);
        setHeading(car, pose.heading + turned);
        if (isFree() && barriers.settle(car) && isFree()) return true;
      }
    }
  }
  return false;
}

function standAt(car: Car, track: Track, along: number, { x, y }: Vec2): void {
  [car.x, car.y] = [x, y];
  car.place.cell = track.cellAt(along);
  track.follow(car.place, x, y);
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
  if (grid !== undefined) {
    const places = new StartingGrid(track, car.spec.length);
    if (grid > places.size)
      throw new InputError(`the grid of this track has room for ${places.size} cars, not ${grid}`);
    const pose = places.pose(grid);
    standAt(car, track, pose.distance, pose);
  } else if (distance !== undefined) {
    standAt(car, track, distance - behind, track.pointAt(distance - behind, offset));
    if (!track.cellContains(car.place.cell, car.x, car.y))
      throw new InputError(`an offset of ${offset} is off the road`);
  } else if (at) {
    const place = track.locate(car.x, car.y);
    if (!place) throw new InputError(`${describePoint(car)} is not on the track`);
    Object.assign(car.place, place);
    if (behind > 0)
      standAt(car, track, place.distance - behind, track.pointAt(place.distance - behind, place.offset));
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
