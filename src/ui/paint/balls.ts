import { lerp } from '../../math/scalar.ts';
import type { Balls } from '../../sim/balls/balls.ts';
import type { Ball } from '../../world/balls/ball.ts';
import { BALL } from '../art/scenery-sprites.ts';
import { type Colour, colour } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { livery, PALETTE } from '../gfx/palette.ts';

const LEAST_PIXELS = 1.5;

export const ballColour = (ball: Ball): Colour => (ball.colour ? colour(ball.colour) : livery(ball));

export function paintBalls(
  mesh: QuadMesh,
  under: QuadMesh,
  { balls, mouse }: Balls,
  blend: number,
  pixel: number,
): void {
  for (const ball of mouse ? [...balls, mouse] : balls) {
    const [x, y] = [lerp(ball.previousX, ball.x, blend), lerp(ball.previousY, ball.y, blend)];
    const radius = Math.max(ball.radius, LEAST_PIXELS * pixel);
    const paint = 'id' in ball ? ballColour(ball) : PALETTE.chalk;
    under.disc({ x: x + radius / 4, y: y + radius / 3 }, radius, PALETTE.shadow);
    mesh.sprite(BALL, x, y, radius, 0, paint);
  }
}
