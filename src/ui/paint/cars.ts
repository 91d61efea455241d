import type { Pose } from '../../math/arcs.ts';
import { lerp } from '../../math/scalar.ts';
import { wrapAngle } from '../../math/trig.ts';
import type { Car } from '../../vehicles/car.ts';
import { spriteFor } from '../../vehicles/arcade.ts';
import type { Track } from '../../world/track/track.ts';
import { CAR_FILL, CAR_SHADOW, COUPE, PIXEL_CAR_FILL, PIXEL_CARS, TYRE } from '../art/car-sprites.ts';
import { faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { livery, PALETTE } from '../gfx/palette.ts';

/** However far the camera is, a car is drawn at least this many pixels long. */
const LEAST_PIXELS = 15;
const BRAKE_LIGHT = faded(PALETTE.kerb, 0.95);

export function drawnPoseOf(car: Car, blend: number): Pose {
  return {
    x: lerp(car.previousX, car.x, blend),
    y: lerp(car.previousY, car.y, blend),
    heading: car.previousHeading + wrapAngle(car.heading - car.previousHeading) * blend,
  };
}

/** True from when its nose reaches a deck until its tail leaves it, so that the deck never hides a part. */
export function isDrawnOverDecks({ place, spec }: Car, track: Track | null): boolean {
  return [-1, 0, 1].some((end) => track?.gates[track.cellAt(place.distance + end * spec.length)].overhead);
}

export function paintCar(mesh: QuadMesh, car: Car, blend: number, pixel: number): void {
  const { x, y, heading } = drawnPoseOf(car, blend);
  const grown = Math.max(1, (LEAST_PIXELS * pixel) / car.spec.length);
  const [length, width] = [car.spec.length * grown, car.spec.width * grown];
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const reach = length / 2 / CAR_FILL.length;
  const aspect = width / 2 / CAR_FILL.width / reach;
  const onBody = (ahead: number, right: number): [number, number] => [
    x + cos * ahead * length - sin * right * width,
    y + sin * ahead * length + cos * right * width,
  ];
  const drop = width * 0.16;
  mesh.sprite(CAR_SHADOW, x + drop, y + drop, cos * reach, sin * reach, PALETTE.shadow, aspect);
  const [wheelX, wheelY] = [Math.cos(heading + car.steerAngle), Math.sin(heading + car.steerAngle)];
  for (const side of [-0.45, 0.45]) {
    mesh.sprite(TYRE, ...onBody(0.29, side), wheelX * length * 0.1, wheelY * length * 0.1, PALETTE.ink);
  }
  mesh.sprite(COUPE, x, y, cos * reach, sin * reach, livery(car), aspect);
  if (car.controls.brake < 0.1) return;
  for (const side of [-0.28, 0.28]) {
    const [lightX, lightY] = onBody(-0.5, side);
    mesh.disc({ x: lightX, y: lightY }, width * 0.14, BRAKE_LIGHT);
  }
}

/** One of four drawings, turned by whole quarters so that its pixels stay upright. */
export function paintPixelCar(mesh: QuadMesh, car: Car, blend: number, pixel: number): void {
  const { x, y, heading } = drawnPoseOf(car, blend);
  const { frame, quarterTurns } = spriteFor(heading);
  const reach = Math.max(car.spec.length, LEAST_PIXELS * pixel) / 2 / PIXEL_CAR_FILL;
  const [aheadX, aheadY] = [
    [reach, 0],
    [0, reach],
    [-reach, 0],
    [0, -reach],
  ][quarterTurns];
  mesh.sprite(PIXEL_CARS[frame], x, y, aheadX, aheadY, livery(car));
}
