import { clamp, hypot } from '../../math/scalar.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { atan2, TAU, wrapAngle } from '../../math/trig.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Car } from '../../vehicles/car.ts';
import { DEGREE, carScaleOf } from '../../vehicles/sensors/lidar.ts';
import { castAtBarriers } from '../../world/rays/at-barriers.ts';
import { Fan } from '../../world/rays/fan.ts';
import type { Track } from '../../world/track/track.ts';
import { type ScrEngine, rpmOf } from './scr-engine.ts';

// TORCS has y up, so its angles and sideways values are positive to the left where ours are to the right.
// The directions of its rangefinders are the exception: they run clockwise, as ours do.

const RANGE = 200;
const SECTORS = 36;
const KMH = 3.6;
/** A car counts as off the road for this many seconds after it touches a barrier, so that a slow bot sees it too. */
const OFF_ROAD_SECONDS = 0.1;
/** How far off `trackPos` then says that it is. */
const OFF_ROAD_POSITION = 1.01;
const DAMAGE_OF_A_HIT = 100;
const FULL_TANK = 94;

/** A barrier stands where TORCS has grass, so a car that touches one would have left the road there. */
function isOffRoad({ tick, dt }: Simulation, car: Car): boolean {
  return (tick - 1 - car.wallTick) * dt < OFF_ROAD_SECONDS;
}

/** From the car's centre to the barrier at each angle in degrees, or -1 off the road. Cars are not seen. */
export function rangesAt(sim: Simulation, car: Car, angles: readonly number[]): number[] {
  if (isOffRoad(sim, car)) return angles.map(() => -1);
  const track = sim.race.track!;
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
  sim: Simulation,
  car: Car,
  angles: readonly number[],
  engine: ScrEngine,
  startedAt: number,
): Record<string, number | number[]> {
  const { race } = sim;
  const track = race.track!;
  const { place, timing } = car;
  const {
    velocity,
    wheelSpeeds: [front, rear],
  } = race.driving.readings(car);
  const { leftEdge, rightEdge, height, length } = track.gates[place.cell];
  const toLeft = distanceToSegment(leftEdge, car.x, car.y);
  const toRight = distanceToSegment(rightEdge, car.x, car.y);
  const across = (toRight - toLeft) / (toLeft + toRight);
  const angle = wrapAngle(car.heading - track.pointAt(place.distance).heading);
  return {
    angle,
    curLapTime: race.clock - (timing.lapStart ?? 0),
    damage: DAMAGE_OF_A_HIT * (car.wallHits + car.carHits),
    distFromStart: place.distance,
    distRaced: timing.progress - startedAt,
    fuel: FULL_TANK,
    gear: engine.gear,
    lastLapTime: timing.laps.at(-1) ?? 0,
    opponents: opponentsOf(car, race.cars, track),
    racePos: timing.position,
    rpm: rpmOf(engine, car),
    speedX: KMH * velocity.x,
    speedY: -KMH * velocity.y,
    speedZ: (KMH * velocity.x * (track.gateAfter(place.cell).height - height)) / length,
    track: rangesAt(sim, car, angles),
    trackPos: isOffRoad(sim, car) ? OFF_ROAD_POSITION * Math.sign(across) : across,
    wheelSpinVel: [front, front, rear, rear],
    z: car.spec.model === 'bicycle' ? car.spec.gravityHeight : 0.35 * carScaleOf(car),
  };
}
