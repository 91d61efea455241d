import { boxAround, boxesTouch, distance, fromPair, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { fill } from '../../world/terrain/clip.ts';
import type { Shape } from '../../world/terrain/shape.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { CLICK_PIXELS, type Gesture } from '../input/gesture.ts';
import { fillPolygon } from '../paint/shapes.ts';
import type { Workbench } from '../workbench.ts';
import { tidy } from './picking.ts';

/** A freehand outline gets a corner each time that the pointer has moved this far. */
const CORNER_PIXELS = 14;
/** Radians between the corners of a stroke's round ends and bends. */
const ARC_STEP = Math.PI / 6;

export function checkHasField({ sim }: Workbench, things: string): void {
  if (!sim.ground.terrain.bounds)
    throw new InputError(
      `${things} stand on a field, and this scene has none. Start on an empty field, or on a new race.`,
    );
}

/** The woods hide what is off the field, so a thing there would be in the scene unseen. */
export function checkOnField({ sim }: Workbench, polygon: readonly Vec2[], thing: string): void {
  const field = sim.ground.terrain.bounds;
  if (field && !boxesTouch(boxAround(polygon), field))
    throw new InputError(`${thing} must stand on the field, at least in part.`);
}

export function paintOutline(mesh: QuadMesh, polygon: readonly Vec2[], colour: Colour, pixel: number): void {
  fillPolygon(mesh, polygon, faded(colour, 0.35));
  mesh.polyline(polygon, 2 * pixel, colour, true);
}

/** What a drag draws. `made` is called unless it was too small to mean anything. */
export interface Drawing {
  colour: Colour;
  made(shape: Shape, polygon: readonly Vec2[]): void;
}

/** Draws a box, or the outline that the pointer goes round. */
export function outlineDrag(
  start: Vec2,
  freehand: boolean,
  pixel: number,
  { colour, made }: Drawing,
): Gesture {
  let polygon = [start];
  return {
    move: (at) => {
      if (!freehand) polygon = [start, { x: at.x, y: start.y }, at, { x: start.x, y: at.y }];
      else if (distance(polygon.at(-1)!, at) > CORNER_PIXELS * pixel) polygon.push(at);
    },
    paint: (mesh) => paintOutline(mesh, polygon, colour, pixel),
    finish: () => {
      const { minX, minY, maxX, maxY } = boxAround(polygon);
      const [width, height] = [maxX - minX, maxY - minY];
      if (polygon.length < 3 || Math.max(width, height) < CLICK_PIXELS * pixel) return;
      // A straight drag makes a thin box.
      const size = fromPair([Math.max(width, 4 * pixel), Math.max(height, 4 * pixel)]);
      const shape: Shape = freehand
        ? { polygon: polygon.map((corner) => tidy(corner, pixel)) }
        : { rect: [...tidy({ x: minX, y: minY }, pixel), ...tidy(size, pixel)] };
      made(shape, polygon);
    },
  };
}

/** Out along one side of a line and back along the other. It may cross itself, but winds round all that is within reach. */
function ringAround(line: readonly Vec2[], reach: number): Vec2[] {
  const tour = [...line, ...line.slice(1, -1).reverse()];
  return tour.flatMap((point, index) => {
    const [before, after] = [tour.at(index - 1)!, tour[(index + 1) % tour.length]];
    const from = Math.atan2(point.y - before.y, point.x - before.x);
    const to = Math.atan2(after.y - point.y, after.x - point.x);
    const beside = (angle: number): Vec2 => ({
      x: point.x + reach * Math.sin(angle),
      y: point.y - reach * Math.cos(angle),
    });
    const turn =
      before === after
        ? Math.PI * (line.length === 1 ? 2 : 1)
        : Math.atan2(Math.sin(to - from), Math.cos(to - from));
    if (Math.abs(turn) < ARC_STEP / 2) return beside(from + turn / 2);
    if (turn < 0) return [beside(from), point, beside(to)];
    const steps = Math.ceil(turn / ARC_STEP);
    return Array.from({ length: steps + 1 }, (_, step) => beside(from + (turn * step) / steps));
  });
}

/** All within `reach` of a line. Only a loop, which has a hole, needs an outline that crosses itself. */
function strokeOutline(line: readonly Vec2[], reach: number, precision: number): Vec2[] {
  const ring = ringAround(line, reach);
  const rings = fill(
    ring.map(({ x, y }) => ({ x: Math.round(x / precision), y: Math.round(y / precision) })),
  );
  return rings.length === 1 ? rings[0].map(({ x, y }) => ({ x: x * precision, y: y * precision })) : ring;
}

/** Draws a band of this width along the way that the pointer goes, or a disc where it clicks. */
export function strokeDrag(start: Vec2, width: number, pixel: number, { colour, made }: Drawing): Gesture {
  const line = [start];
  let end = start;
  const drawn = (): Vec2[] => (distance(line.at(-1)!, end) > CLICK_PIXELS * pixel ? [...line, end] : line);
  return {
    move: (at) => {
      if (distance(line.at(-1)!, at) > Math.max(CORNER_PIXELS * pixel, width / 3)) line.push(at);
      end = at;
    },
    paint: (mesh) => {
      mesh.polyline(drawn(), width, colour);
      for (const point of drawn()) mesh.disc(point, width / 2, colour);
    },
    finish: () => {
      const precision = Math.min(pixel, width / 20);
      const polygon = strokeOutline(drawn(), width / 2, precision / 10);
      made({ polygon: polygon.map((corner) => tidy(corner, precision)) }, polygon);
    },
  };
}
