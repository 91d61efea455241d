import { type Box, boxAround, type Vec2 } from '../../math/vector.ts';
import { type Body, bodiesOf } from '../../scenario/bodies.ts';
import { ScenarioRun } from '../../scenario/run.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { type Colour, css, faded } from '../gfx/colour.ts';
import { livery, PALETTE, teamColour } from '../gfx/palette.ts';
import { extentOf } from '../scenes/extent.ts';
import { stepPastRefusals } from '../session/trace.ts';
import { ballColour } from './balls.ts';
import { fillWallPicture, type Pen, sketchLand } from './sketch.ts';
import { wallPicturesOf } from './walls.ts';

/** A moment further in than this much work is not waited for. The picture is then of an earlier one. */
const PATIENCE_MS = 4000;
const TRAIL_SECONDS = 1.5;
const TRAIL_POINTS = 12;
const MOST_TRAILS = 600;

/** Plays up to a tick, and gives where each body was in the moments before. */
function playTo(run: ScenarioRun, tick: number): Map<number, Vec2[]> {
  const { sim } = run;
  const deadline = performance.now() + PATIENCE_MS;
  const every = Math.ceil(TRAIL_SECONDS / sim.dt / TRAIL_POINTS);
  const trails = new Map<number, Vec2[]>();
  while (sim.tick < tick && performance.now() < deadline) {
    const left = tick - sim.tick;
    const bodies = left % every === 0 && left <= every * TRAIL_POINTS ? bodiesOf(sim) : [];
    if (bodies.length <= MOST_TRAILS)
      for (const body of bodies) trails.set(body.id, [...(trails.get(body.id) ?? []), body]);
    stepPastRefusals(run);
  }
  return trails;
}

/** The ground round what is happening, in the picture's proportions. */
function frameOf(sim: Simulation, points: Vec2[], largest: number, aspect: number): Box {
  const whole = extentOf(sim);
  const { minX, minY, maxX, maxY } = points.length > 0 ? boxAround(points, 3 * largest) : whole;
  const widthFor = (width: number, height: number): number => Math.max(width, height * aspect);
  const least = widthFor(whole.maxX - whole.minX, whole.maxY - whole.minY) * (sim.race.track ? 0.1 : 0.55);
  const width = Math.max(least, 1.12 * widthFor(maxX - minX, maxY - minY));
  const [x, y] = [(minX + maxX - width) / 2, (minY + maxY - width / aspect) / 2];
  return { minX: x, minY: y, maxX: x + width, maxY: y + width / aspect };
}

function colourOf({ kind, index }: Body, { army, race, balls }: Simulation): Colour {
  if (kind === 'unit') return teamColour(army.units.team[index]);
  return kind === 'car' ? livery(race.cars[index]) : ballColour(balls.balls[index]);
}

function drawBody(pen: Pen, { kind, x, y, heading, radius }: Body, colour: Colour, pixel: number): void {
  pen.fillStyle = css(colour);
  pen.beginPath();
  if (kind === 'car') {
    const half = Math.max(radius, 5 * pixel);
    pen.save();
    pen.translate(x, y);
    pen.rotate(heading);
    pen.roundRect(-half, -0.45 * half, 2 * half, 0.9 * half, 0.3 * half);
    pen.restore();
    Object.assign(pen, { lineWidth: 2 * pixel, strokeStyle: css(PALETTE.ink) }).stroke();
  } else pen.arc(x, y, Math.max(1.1 * radius, 0.6 * pixel), 0, 2 * Math.PI);
  pen.fill();
}

function drawRays(pen: Pen, { race }: Simulation, id: number | undefined, pixel: number): void {
  const car = race.cars.find((other) => other.id === id);
  pen.beginPath();
  for (const { x, y, points } of car ? race.driving.readings(car).lidars : []) {
    for (let at = 0; at < points.length; at += 2) {
      pen.moveTo(x, y);
      pen.lineTo(points[at], points[at + 1]);
    }
  }
  Object.assign(pen, { lineWidth: pixel / 2, strokeStyle: css(faded(PALETTE.mint, 0.6)) }).stroke();
}

/** A scene at one tick, with the way that each body has just come. The size is in CSS pixels, each `ratio` real ones. */
export function pictureOf(
  scenario: ScenarioInput,
  tick: number,
  [width, height]: readonly [number, number],
  ratio: number,
): Promise<Blob> {
  const run = new ScenarioRun({ ...scenario, expect: [] });
  const trails = playTo(run, tick);
  const { sim } = run;
  const bodies = bodiesOf(sim);
  const largest = bodies.reduce((size, { radius }) => Math.max(size, radius), 0);
  const frame = frameOf(sim, [...bodies, ...[...trails.values()].flat()], largest, width / height);
  const pixel = (frame.maxX - frame.minX) / width;
  const canvas = new OffscreenCanvas(width * ratio, height * ratio);
  const pen = canvas.getContext('2d', { willReadFrequently: true })!;
  sketchLand(pen, sim, frame, pixel);
  fillWallPicture(pen, wallPicturesOf(sim.ground.bareTerrain)[1]);
  pen.lineCap = 'round';
  for (const body of bodies) {
    pen.beginPath();
    for (const { x, y } of [...(trails.get(body.id) ?? []), body]) pen.lineTo(x, y);
    const strokeStyle = css(faded(colourOf(body, sim), body.kind === 'unit' ? 0.22 : 0.5));
    Object.assign(pen, { lineWidth: Math.max(0.6 * body.radius, pixel), strokeStyle }).stroke();
  }
  if (scenario.view?.overlays?.includes('lidar')) drawRays(pen, sim, scenario.view.follow, pixel);
  for (const body of bodies) drawBody(pen, body, colourOf(body, sim), pixel);
  return canvas.convertToBlob();
}
