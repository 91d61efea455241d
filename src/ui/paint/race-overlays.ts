import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import { createPlace, type Flag } from '../../world/track/parts.ts';
import type { Track } from '../../world/track/track.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { heat, livery, PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { drawnPoseOf } from './cars.ts';
import { dashes } from './shapes.ts';

const MOST_SCANNING_CARS = 12;
const MOST_AIMING_CARS = 24;

export function paintFlags(mesh: QuadMesh, flags: readonly Flag[], pixel: number): void {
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
  mesh: QuadMesh,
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

/** The point that each driver is steering for, and the path that it has planned. The chosen car's stand out. */
export function paintAims(mesh: QuadMesh, { sim, car: chosen, blend }: Workbench, pixel: number): void {
  const { standings, driving } = sim.race;
  for (const car of standings.filter((other, index) => other === chosen || index < MOST_AIMING_CARS)) {
    const intent = driving.intentOf(car);
    if (!intent) continue;
    const colour = faded(livery(car), 0.6);
    dashes(mesh, intent.path, 1.5 * pixel, car === chosen ? PALETTE.chalk : colour);
    mesh.arrow(drawnPoseOf(car, blend), intent.aim, 2 * pixel, car === chosen ? PALETTE.amber : colour);
  }
}

export function paintLidar(mesh: QuadMesh, { sim, car: chosen, blend }: Workbench, pixel: number): void {
  const { cars, driving } = sim.race;
  const others = cars.filter((other) => other !== chosen && driving.hasLidar(other));
  for (const car of chosen ? [...others.slice(0, MOST_SCANNING_CARS - 1), chosen] : []) {
    const pose = drawnPoseOf(car, blend);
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
