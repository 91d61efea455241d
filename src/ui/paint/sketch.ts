import type { Box } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { type Colour, css, mixed } from '../gfx/colour.ts';
import { livery, PALETTE, teamColour } from '../gfx/palette.ts';
import { ballColour } from './balls.ts';
import { type Relief, reliefsOf } from './walls.ts';

/** A larger crowd is shown by a sample of this many. */
const MOST_DOTS = 1000;

/** A small picture of a scene on a 2D canvas, for the minimap and the gallery. */
export class Sketch {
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
    this.use(mixed(PALETTE.grass, PALETTE.ink, 0.25));
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(scale, 0, 0, scale, -extent.minX * scale, -extent.minY * scale);
    this.fillRelief(reliefsOf(sim.ground.terrain)[0]);
    pen.beginPath();
    for (const { x, y } of sim.race.track?.gates ?? []) pen.lineTo(x, y);
    pen.closePath();
    Object.assign(pen, {
      lineWidth: 3 * this.pixel,
      lineJoin: 'round',
      strokeStyle: css(PALETTE.barrier),
    }).stroke();
    this.land = pen.getImageData(0, 0, canvas.width, canvas.height);
  }

  drawBodies(selected?: ReadonlySet<number>, chosenCar?: number): void {
    const { army, balls, race, ground } = this.sim;
    const { units } = army;
    this.pen.putImageData(this.land, 0, 0);
    this.fillRelief(reliefsOf(ground.terrain)[1]);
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

  private fillRelief(relief: Relief | undefined): void {
    if (!relief) return;
    const { pen } = this;
    const { solid } = relief;
    pen.beginPath();
    for (let at = 0; at < solid.length; at += 2)
      pen[at % 6 === 0 ? 'moveTo' : 'lineTo'](solid[at], solid[at + 1]);
    this.use(PALETTE.stone);
    pen.fill();
  }
}
