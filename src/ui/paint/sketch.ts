import type { Box, Vec2 } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { type Colour, css, mixed } from '../gfx/colour.ts';
import { livery, PALETTE, teamColour } from '../gfx/palette.ts';
import type { SelectedUnits } from '../selected-units.ts';
import { ballColour } from './balls.ts';
import { gateColours } from './passages.ts';
import { patchGroupsOf } from './surfaces.ts';
import { type WallPicture, wallPicturesOf } from './walls.ts';

/** A larger crowd is shown by a sample of this many. */
const MOST_DOTS = 1000;

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function fillWallPicture(
  pen: Pen,
  wallPicture: WallPicture | undefined,
  colour: Colour = PALETTE.stone,
): void {
  if (!wallPicture) return;
  const { solid } = wallPicture;
  pen.beginPath();
  for (let at = 0; at < solid.length; at += 2)
    pen[at % 6 === 0 ? 'moveTo' : 'lineTo'](solid[at], solid[at + 1]);
  pen.fillStyle = css(colour);
  pen.fill();
}

/** Fills the canvas with the ground of `extent`, and leaves the pen in the world's units, `pixel` to a CSS pixel. */
export function sketchLand(
  pen: Pen,
  { ground, race: { track } }: Simulation,
  extent: Box,
  pixel: number,
): void {
  const { width, height } = pen.canvas;
  const scale = width / (extent.maxX - extent.minX);
  const trace = (points: readonly Vec2[]): void => {
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    pen.closePath();
  };
  pen.fillStyle = css(mixed(PALETTE.grass, PALETTE.ink, 0.25));
  pen.fillRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, scale, -extent.minX * scale, -extent.minY * scale);
  for (const { wallPicture, colour } of patchGroupsOf(ground)) fillWallPicture(pen, wallPicture, colour);
  fillWallPicture(pen, wallPicturesOf(ground.bareTerrain)[0]);
  for (const gate of ground.terrain.obstacles.filter(({ openTo }) => openTo?.length)) {
    trace(gate.polygon);
    Object.assign(pen, { fillStyle: css(mixed(gateColours(gate)[0], PALETTE.wood, 0.4)) }).fill();
  }
  Object.assign(pen, {
    fillStyle: css(PALETTE.violet),
    strokeStyle: css(PALETTE.violet),
    lineWidth: pixel / 2,
  });
  for (const { from, to } of ground.links) {
    trace([from, to]);
    pen.stroke();
    for (const { x, y } of [from, to]) pen.fillRect(x - 2 * pixel, y - 2 * pixel, 4 * pixel, 4 * pixel);
  }
  if (!track) return;
  trace(track.gates);
  Object.assign(pen, {
    lineWidth: track.width + 2 * pixel,
    lineJoin: 'round',
    strokeStyle: css(PALETTE.barrier),
  }).stroke();
  if (track.width > 3 * pixel)
    Object.assign(pen, { lineWidth: track.width, strokeStyle: css(PALETTE.asphalt) }).stroke();
}

/** The minimap's picture of a scene. */
export class MinimapPicture {
  /** World units to a CSS pixel. */
  readonly pixel: number;
  private readonly pen: CanvasRenderingContext2D;
  private readonly land: ImageData;
  private colour?: Colour;

  /** Sizes the canvas to show `extent` within so many CSS pixels, and draws what seldom changes. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly sim: Simulation,
    readonly extent: Box,
    [mostWidth, mostHeight]: readonly [number, number],
  ) {
    const [width, height] = [extent.maxX - extent.minX, extent.maxY - extent.minY];
    this.pixel = Math.max(width / mostWidth, height / mostHeight);
    const scale = devicePixelRatio / this.pixel;
    canvas.style.width = `${width / this.pixel}px`;
    Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    const pen = (this.pen = canvas.getContext('2d', { willReadFrequently: true })!);
    sketchLand(pen, sim, extent, this.pixel);
    this.land = pen.getImageData(0, 0, canvas.width, canvas.height);
  }

  drawBodies(selected?: SelectedUnits, chosenCar?: number): void {
    const { army, balls, race, ground } = this.sim;
    const { units } = army;
    this.pen.putImageData(this.land, 0, 0);
    fillWallPicture(this.pen, wallPicturesOf(ground.bareTerrain)[1]);
    this.colour = undefined;
    for (let row = 0; row < units.rows; row += Math.ceil(units.rows / MOST_DOTS) | 1) {
      if (units.state[row] === UnitState.Gone) continue;
      this.dot(
        units.x[row],
        units.y[row],
        2,
        selected?.has(units.id[row]) ? PALETTE.mint : teamColour(units.team[row]),
      );
    }
    for (const ball of balls.balls.slice(0, MOST_DOTS)) this.dot(ball.x, ball.y, 3, ballColour(ball));
    for (const car of race.cars) {
      this.dot(car.x, car.y, car.id === chosenCar ? 9 : 7, PALETTE.ink);
      this.dot(car.x, car.y, car.id === chosenCar ? 7 : 5, livery(car));
    }
  }

  drawFrame({ minX, minY, maxX, maxY }: Box): void {
    Object.assign(this.pen, { lineWidth: this.pixel, strokeStyle: css(PALETTE.chalk) }).strokeRect(
      minX,
      minY,
      maxX - minX,
      maxY - minY,
    );
  }

  private use(colour: Colour): void {
    if (colour !== this.colour) this.pen.fillStyle = css((this.colour = colour));
  }

  private dot(x: number, y: number, pixels: number, colour: Colour): void {
    const size = pixels * this.pixel;
    this.use(colour);
    this.pen.fillRect(x - size / 2, y - size / 2, size, size);
  }
}
