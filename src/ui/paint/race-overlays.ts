import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import { createPlace, type Flag } from '../../world/track/parts.ts';
import type { Track } from '../../world/track/track.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import type { Mesh } from '../gfx/mesh.ts';
import { heat, livery, PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { poseOf } from './cars.ts';

const MOST_SCANNING_CARS = 12;

export function paintFlags(mesh: Mesh, flags: readonly Flag[], pixel: number): void {
  for (const { x, y, turn } of flags) {
    const [top, middle] = [
      { x, y: y - 15 * pixel },
      { x, y: y - 7 * pixel },
    ];
    mesh.triangle(
      top,
      { x: x + 9 * pixel, y: y - 11 * pixel },
      middle,
      turn === 0 ? PALETTE.mint : PALETTE.amber,
    );
    mesh.line({ x, y }, top, 1.4 * pixel, PALETTE.chalk);
  }
}

export function paintLine(
  mesh: Mesh,
  track: Track,
  { course, speed }: RacingLine,
  width: number,
  isShown: (cell: number) => boolean,
): void {
  const { x, y } = course;
  const place = createPlace();
  const [slowest, fastest] = [speed.reduce((a, b) => Math.min(a, b)), speed.reduce((a, b) => Math.max(a, b))];
  speed.forEach((here, at) => {
    const next = (at + 1) % speed.length;
    if (!isShown(track.follow(place, x[at], y[at]).cell)) return;
    mesh.line(
      { x: x[at], y: y[at] },
      { x: x[next], y: y[next] },
      width,
      heat((here - slowest) / (fastest - slowest || 1)),
    );
  });
}

export function paintLidar(mesh: Mesh, { sim, car: chosen, blend }: Workbench, pixel: number): void {
  const { cars, driving } = sim.race;
  for (const car of cars
    .filter((other) => other === chosen || driving.hasLidar(other))
    .slice(0, MOST_SCANNING_CARS)) {
    const pose = poseOf(car, blend);
    const colour: Colour = car === chosen ? PALETTE.mint : livery(car);
    for (const { x, y, points, ranges, range } of driving.readings(car).lidars) {
      const origin = { x: x + pose.x - car.x, y: y + pose.y - car.y };
      const ray = faded(colour, (car === chosen ? 0.45 : 0.2) * Math.min(1, Math.sqrt(40 / ranges.length)));
      ranges.forEach((reach, at) => {
        const end = { x: points[2 * at], y: points[2 * at + 1] };
        mesh.line(origin, end, pixel, ray);
        if (reach < range) mesh.disc(end, 2.2 * pixel, colour);
      });
    }
  }
}
