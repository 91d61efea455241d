import { clamp, hypot } from '../../math/scalar.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { atan2, TAU, wrapAngle } from '../../math/trig.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { RPM } from '../../vehicles/bicycle/motor.ts';
import type { Car } from '../../vehicles/car.ts';
import { DEGREE, sizeOf } from '../../vehicles/sensors/lidar.ts';
import { castAtBarriers } from '../../world/rays/at-barriers.ts';
import { Fan } from '../../world/rays/fan.ts';
import type { Track } from '../../world/track/track.ts';

// TORCS has y up, so its angles and sideways values are positive to the left where ours are to the right.
// The directions of its rangefinders are the exception: they run clockwise, as ours do.

const RANGE = 200;
const SECTORS = 36;
const KMH = 3.6;
/** The motor has one gear, but bots shift by `rpm`, so they are told what a gearbox would do. From reverse up. */
const GEAR_RATIOS = [18, 0, 13.5, 8.5, 6.3, 5, 4.1, 3.5];
const IDLE_RPM = 1000;
const DAMAGE_OF_A_HIT = 100;
const FULL_TANK = 94;

/** From the car's centre to the barrier, at each angle in degrees. Cars are not seen. */
export function rangesAt(track: Track, car: Car, angles: readonly number[]): number[] {
  const ray = new Fan(1, 0, RANGE);
  return angles.map((angle) => {
    castAtBarriers(ray.point(car.x, car.y, car.heading + angle * DEGREE), track, car.place.cell);
    return ray.ranges[0];
  });
}

function opponentsOf(car: Car, cars: readonly Car[], track: Track): number[] {
  const nearest = new Array<number>(SECTORS).fill(RANGE);
  for (const other of cars) {
    const along = Math.abs(track.ahead(car.place.distance, other.place.distance));
    const apart = hypot(other.x - car.x, other.y - car.y);
    // A car a little way up a slope is on the same road; one on the bridge above is not.
    if (other === car || !(track.sameLevel(car.place, other.place) || along < 1.5 * apart)) continue;
    const bearing = wrapAngle(atan2(other.y - car.y, other.x - car.x) - car.heading);
    const sector = clamp(Math.floor((bearing / TAU + 0.5) * SECTORS), 0, SECTORS - 1);
    nearest[sector] = Math.min(nearest[sector], apart);
  }
  return nearest;
}

/** Every sensor but `focus`, in the protocol's order. */
export function scrSensors(
  { race }: Simulation,
  car: Car,
  angles: readonly number[],
  gear: number,
  startedAt: number,
): Record<string, number | number[]> {
  const track = race.track!;
  const { place, timing } = car;
  const {
    velocity,
    wheelSpeeds: [front, rear],
  } = race.driving.readings(car);
  const { leftEdge, rightEdge, height, length } = track.gates[place.cell];
  const toLeft = distanceToSegment(leftEdge, car.x, car.y);
  const toRight = distanceToSegment(rightEdge, car.x, car.y);
  const angle = wrapAngle(car.heading - track.pointAt(place.distance).heading);
  return {
    angle,
    curLapTime: race.clock - (timing.lapStart ?? 0),
    damage: DAMAGE_OF_A_HIT * (car.wallHits + car.carHits),
    distFromStart: place.distance,
    distRaced: timing.progress - startedAt,
    fuel: FULL_TANK,
    gear,
    lastLapTime: timing.laps.at(-1) ?? 0,
    opponents: opponentsOf(car, race.cars, track),
    racePos: timing.position,
    rpm: Math.max(IDLE_RPM, (Math.abs(rear) / RPM) * GEAR_RATIOS[gear + 1]),
    speedX: KMH * velocity.x,
    speedY: -KMH * velocity.y,
    speedZ: (KMH * velocity.x * (track.gateAfter(place.cell).height - height)) / length,
    track: rangesAt(track, car, angles),
    trackPos: (toRight - toLeft) / (toLeft + toRight),
    wheelSpinVel: [front, front, rear, rear],
    z: car.spec.model === 'bicycle' ? car.spec.gravityHeight : 0.35 * sizeOf(car),
  };
}
