import { hypot, lerp } from '../../math/scalar.ts';
import { boxAround } from '../../math/vector.ts';
import { type Car, isOnBridge } from '../../vehicles/car.ts';
import { bodyRadius, NearWalls, type WallMode } from '../../vehicles/contact/walls.ts';
import { readSpeed } from '../../vehicles/vehicle.ts';
import { spiralFrom } from '../../world/spiral.ts';
import { pastGate } from '../../world/track/gates.ts';
import type { Track } from '../../world/track/track.ts';
import type { Ground } from '../ground/ground.ts';

export function rememberPose(car: Car): void {
  car.previousX = car.x;
  car.previousY = car.y;
  car.previousHeading = car.heading;
}

/** In road widths. Any further in one tick, and a car's walls could not be told from those of another level. */
const LONGEST_MOVE = 1.5;

/** Slows a car that has moved more than `most` this tick. Returns how far it has then moved. */
function limitTravel(car: Car, most: number): number {
  const travel = hypot(car.x - car.previousX, car.y - car.previousY);
  if (travel <= most) return travel;
  car.x = lerp(car.previousX, car.x, most / travel);
  car.y = lerp(car.previousY, car.y, most / travel);
  car.vx *= most / travel;
  car.vy *= most / travel;
  readSpeed(car);
  return most;
}

/** Keeps cars between the track's barriers and out of the map's walls, and keeps their places up to date. */
export class Barriers {
  private readonly near = new NearWalls((car) => this.track?.follow(car.place, car.x, car.y));

  constructor(
    private readonly track: Track | null,
    private readonly ground: Ground,
  ) {}

  /** Checks the car's move of this tick. Returns the speed of its impact, or -1 if it touched nothing. */
  confine(car: Car, mode: WallMode, dt: number): number {
    const travel = limitTravel(car, LONGEST_MOVE * (this.track?.width ?? Infinity));
    this.gather(car, car.previousX, car.previousY, bodyRadius(car) + travel + car.spec.width / 4);
    const impact = this.near.threaten(car) ? this.near.sweep(car, mode, dt) : -1;
    this.track?.follow(car.place, car.x, car.y);
    // An obstacle may have been put down on top of it.
    if (this.ground.terrain.bounds && (!this.isOnOpenGround(car) || this.near.overlap(car))) this.settle(car);
    return impact;
  }

  /** Moves a car to the nearest spot where it fits and `isFree`. If there is none, returns false and leaves it as it was. */
  settle(car: Car, isFree: () => boolean = () => true): boolean {
    const { x, y } = car;
    const { cell } = car.place;
    const moveTo = (toX: number, toY: number): void => {
      car.x = toX;
      car.y = toY;
      car.place.cell = cell;
      this.track?.follow(car.place, toX, toY);
    };
    // Any further than the road is wide, and it would be carried along the lap.
    for (const spot of spiralFrom({ x, y }, car.spec.width / 4, this.track?.width)) {
      moveTo(spot.x, spot.y);
      if (!this.fit(car) || !isFree()) continue;
      rememberPose(car);
      return true;
    }
    moveTo(x, y);
    return false;
  }

  private fit(car: Car): boolean {
    if (!this.isOnOpenGround(car)) return false;
    this.gather(car, car.x, car.y, 3 * bodyRadius(car));
    if (!this.near.pushClear(car, false)) return false;
    this.track?.follow(car.place, car.x, car.y);
    return this.isOnOpenGround(car);
  }

  private isOnOpenGround(car: Car): boolean {
    const { x, y, place } = car;
    if (this.track && !this.track.cellContains(place.cell, x, y)) return false;
    return isOnBridge(car, this.track) || this.ground.terrain.isOpen(x, y);
  }

  private gather(car: Car, x: number, y: number, reach: number): void {
    const { track, near } = this;
    const { terrain } = this.ground;
    near.clear();
    if (track) this.gatherEdges(track, car.place.cell, x, y, reach);
    if (!terrain.bounds || isOnBridge(car, track)) return;
    for (const wall of terrain.wallsNear(boxAround([{ x, y }], reach))) {
      near.add(wall);
    }
  }

  /** Walks along the road from the car's cell, so it never meets the barriers of another level. */
  private gatherEdges({ gates }: Track, cell: number, x: number, y: number, reach: number): void {
    let first = cell;
    let left = gates.length;
    for (let back = left >> 1; back > 0 && Math.abs(pastGate(gates[first], x, y)) < reach; back--) {
      first = (first === 0 ? gates.length : first) - 1;
    }
    for (let at = first, reachedCar = false; left > 0; left--) {
      this.near.add(gates[at].leftEdge);
      this.near.add(gates[at].rightEdge);
      reachedCar ||= at === cell;
      at = at + 1 === gates.length ? 0 : at + 1;
      if (reachedCar && Math.abs(pastGate(gates[at], x, y)) >= reach) break;
    }
  }
}
