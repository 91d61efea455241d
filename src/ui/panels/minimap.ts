import type { Box } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { extentOf } from '../director.ts';
import { type Colour, css, mixed } from '../gfx/colour.ts';
import { livery, PALETTE, teamColour } from '../gfx/palette.ts';
import { solidOf } from '../paint/ground.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel } from './dom.ts';

const [WIDTH, HEIGHT] = [168, 112];
/** A larger crowd is shown by a sample of this many. */
const MOST_DOTS = 800;

type Pen = CanvasRenderingContext2D;

function drawLand(pen: Pen, { ground, race }: Simulation, extent: Box, pixel: number): void {
  pen.fillStyle = css(mixed(PALETTE.grass, PALETTE.ink, 0.35));
  pen.fillRect(extent.minX, extent.minY, extent.maxX - extent.minX, extent.maxY - extent.minY);
  const solid = solidOf(ground.terrain);
  pen.beginPath();
  for (let at = 0; at < solid.length; at += 2)
    pen[at % 6 === 0 ? 'moveTo' : 'lineTo'](solid[at], solid[at + 1]);
  pen.fillStyle = css(PALETTE.stone);
  pen.fill();
  if (!race.track) return;
  pen.beginPath();
  for (const { x, y } of race.track.gates) pen.lineTo(x, y);
  pen.closePath();
  pen.lineWidth = 3 * pixel;
  pen.lineJoin = 'round';
  pen.strokeStyle = css(PALETTE.barrier);
  pen.stroke();
}

function drawBodies(pen: Pen, { sim, selected, car: chosen }: Workbench, pixel: number): void {
  let current: Colour | undefined;
  const dot = (x: number, y: number, size: number, colour: Colour): void => {
    if (colour !== current) pen.fillStyle = css((current = colour));
    pen.fillRect(x - (size * pixel) / 2, y - (size * pixel) / 2, size * pixel, size * pixel);
  };
  const { units } = sim.army;
  for (let row = 0; row < units.rows; row += Math.ceil(units.rows / MOST_DOTS)) {
    if (units.state[row] === UnitState.Gone) continue;
    dot(
      units.x[row],
      units.y[row],
      2,
      selected.has(units.id[row]) ? PALETTE.mint : teamColour(units.team[row]),
    );
  }
  for (const { x, y } of sim.balls.balls.slice(0, MOST_DOTS)) dot(x, y, 3, PALETTE.chalk);
  for (const car of sim.race.cars) {
    dot(car.x, car.y, car === chosen ? 9 : 7, PALETTE.ink);
    dot(car.x, car.y, car === chosen ? 7 : 5, livery(car));
  }
}

/** The whole scene in small. Clicking or dragging on it moves the camera. */
export function minimap(bench: Workbench): Panel {
  const element = el('canvas', { className: 'card minimap', role: 'img', ariaLabel: 'Minimap' });
  const land = el('canvas');
  const [pen, landPen] = [element, land].map((canvas) =>
    canvas.getContext('2d', { willReadFrequently: true })!,
  );
  let drawn: unknown[] = [];
  let extent: Box;
  /** World units to a CSS pixel. */
  let pixel = 1;

  element.onpointerdown = element.onpointermove = ({ buttons, offsetX, offsetY, pointerId }) => {
    if (buttons !== 1) return;
    element.setPointerCapture(pointerId);
    bench.director.lookAt({ x: extent.minX + offsetX * pixel, y: extent.minY + offsetY * pixel });
  };

  function redrawLand(): void {
    extent = extentOf(bench.sim);
    const [width, height] = [extent.maxX - extent.minX, extent.maxY - extent.minY];
    pixel = Math.max(width / WIDTH, height / HEIGHT);
    const scale = devicePixelRatio / pixel;
    element.style.width = `${width / pixel}px`;
    for (const context of [pen, landPen]) {
      Object.assign(context.canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
      context.setTransform(scale, 0, 0, scale, -extent.minX * scale, -extent.minY * scale);
    }
    drawLand(landPen, bench.sim, extent, pixel);
  }

  return {
    element,
    refresh() {
      const inputs = [bench.sim, bench.sim.ground.terrain.walls, devicePixelRatio];
      if (inputs.some((input, index) => input !== drawn[index])) redrawLand();
      drawn = inputs;
      pen.drawImage(
        land,
        extent.minX,
        extent.minY,
        (land.width * pixel) / devicePixelRatio,
        (land.height * pixel) / devicePixelRatio,
      );
      drawBodies(pen, bench, pixel);
      const { minX, minY, maxX, maxY } = bench.camera.visible;
      pen.lineWidth = pixel;
      pen.strokeStyle = css(PALETTE.chalk);
      pen.strokeRect(minX, minY, maxX - minX, maxY - minY);
    },
  };
}
