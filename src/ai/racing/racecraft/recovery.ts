import { clamp, hypot } from '../../../math/scalar.ts';
import { cos, sin, wrapAngle } from '../../../math/trig.ts';
import type { Car } from '../../../vehicles/car.ts';
import type { Controls } from '../../../vehicles/vehicle.ts';
import type { Pose } from '../../../world/track/parts.ts';
import type { DriverView } from '../driver.ts';
import type { Traffic } from './traffic.ts';

/** A turn in the road: forwards and backwards on opposite locks, until the car points the right way. */
export interface Recovery {
  /** 1 forwards, -1 backwards, or 0 while racing. */
  way: number;
  /** 1 to swing the nose to the right, -1 to the left. */
  turn: number;
  /** How far to the right of the road's direction it is to end up pointing. */
  slant: number;
  /** Seconds for which the car has tried to move and has not. */
  stuck: number;
  /** Seconds on this leg of the turn. */
  leg: number;
}

export const noRecovery = (): Recovery => ({ way: 0, turn: 0, slant: 0, stuck: 0, leg: 0 });

const LOST_ANGLE = 1.4;
const FOUND_ANGLE = 0.6;
const PATIENCE = 0.35;

/** The controls that get a spun or stuck car racing again, or null if it needs none. */
export function recover(view: DriverView, recovery: Recovery, traffic: Traffic): Controls | null {
  const { car, track, handling, dt } = view;
  const { tempo } = handling;
  const pace = (1.5 * car.spec.length) / tempo;
  const moving = hypot(car.vx, car.vy);
  const error = wrapAngle(track.gates[car.place.cell].heading + recovery.slant - car.heading);
  // A car that waits in a queue is not stuck.
  const eager =
    recovery.way !== 0 || traffic.blocked !== 0 || (traffic.acceleration ?? Infinity) > pace / tempo / 4;
  recovery.stuck = view.clock > 0 && eager && moving < 0.05 * pace ? recovery.stuck + dt : 0;
  const stuck = recovery.stuck > PATIENCE * tempo;

  if (recovery.way === 0) {
    if (
      !stuck &&
      (Math.abs(error) < LOST_ANGLE ||
        car.vx * cos(car.heading + error) + car.vy * sin(car.heading + error) > pace)
    )
      return null;
    // Facing backwards, either way round will do, so turn across the wider part of the road.
    const roomward = car.place.offset > 0 ? 1 : -1;
    recovery.turn = Math.abs(error) > 2.6 ? roomward : Math.abs(error) > 0.1 ? Math.sign(error) : -roomward;
    recovery.slant = traffic.blocked * FOUND_ANGLE;
    if (traffic.blocked !== 0) recovery.turn = Math.sign(error + recovery.slant) || 1;
    recovery.way = stuck && Math.abs(error) < LOST_ANGLE ? -1 : 1;
    recovery.stuck = recovery.leg = 0;
  }
  recovery.leg += dt;

  const toGo = Math.abs(error) > Math.PI / 2 ? Math.abs(error) : recovery.turn * error;
  const braking = handling.limits[car.surface].braking(pace);
  const reach = 0.06 * car.spec.length + (0.6 * moving * moving) / braking;
  const blocked = stuck || !isOpen(view, recovery.way * reach, recovery.turn);
  if (recovery.way > 0 && toGo < FOUND_ANGLE && !blocked) {
    recovery.way = recovery.slant = 0;
    return null;
  }
  const canGoOn = (): boolean =>
    [0.25, 0.5, 0.75, 1].every((share) =>
      isOpen(view, share * Math.max(toGo / handling.tightest, car.spec.length), toGo > 0 ? recovery.turn : 0),
    );
  const backedEnough =
    recovery.way < 0 &&
    recovery.leg > (recovery.slant === 0 ? 0.4 : 1.2) * tempo &&
    (toGo < -FOUND_ANGLE || canGoOn() || recovery.leg > 2.5 * tempo);
  if ((blocked && recovery.leg > 0.15 * tempo && car.speed * recovery.way >= -0.05 * pace) || backedEnough) {
    recovery.way = -recovery.way;
    recovery.stuck = recovery.leg = 0;
  }

  const speed = car.speed * recovery.way;
  const rolling = speed < -0.1 * pace;
  const lock = recovery.way < 0 ? clamp(4 * toGo, 0, 1) : 1;
  return {
    throttle: rolling ? 0 : clamp(3 * (1 - speed / pace), 0, 1),
    brake: rolling || speed > 1.2 * pace ? 1 : 0,
    steer: (car.speed < 0 ? -1 : 1) * recovery.turn * lock,
    reverse: recovery.way < 0,
  };
}

/** Whether the car would touch nothing after going this far, forwards or back, with its nose swinging by `turn`. */
function isOpen({ car, cars, track, handling }: DriverView, travel: number, turn: number): boolean {
  const swing = turn * Math.abs(travel) * handling.tightest;
  const chord = swing === 0 ? travel : (travel * sin(swing / 2)) / (swing / 2);
  // The middle of a car does not go where its nose points: the rear axle does.
  const direction = car.heading + swing / 2 + 0.25 * turn * Math.sign(travel);
  const pose: Pose = {
    x: car.x + chord * cos(direction),
    y: car.y + chord * sin(direction),
    heading: car.heading + swing,
  };
  const along = (Math.sign(travel) * car.spec.length) / 2;
  return [-0.5, 0, 0.5].every((side) => {
    const across = side * car.spec.width;
    const x = pose.x + along * cos(pose.heading) - across * sin(pose.heading);
    const y = pose.y + along * sin(pose.heading) + across * cos(pose.heading);
    const { leftEdge: left, rightEdge: right } = track.gates[track.follow({ ...car.place }, x, y).cell];
    return (
      (left.bx - left.ax) * (y - left.ay) >= (left.by - left.ay) * (x - left.ax) &&
      (right.bx - right.ax) * (y - right.ay) <= (right.by - right.ay) * (x - right.ax) &&
      !cars.some((other) => other !== car && covers(other, x, y) && track.sameLevel(car.place, other.place))
    );
  });
}

function covers({ x, y, forwardX, forwardY, spec }: Readonly<Car>, pointX: number, pointY: number): boolean {
  const along = (pointX - x) * forwardX + (pointY - y) * forwardY;
  const across = (pointY - y) * forwardX - (pointX - x) * forwardY;
  return Math.abs(along) < 0.53 * spec.length && Math.abs(across) < 0.57 * spec.width;
}
