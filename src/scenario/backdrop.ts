import type { Vec2 } from '../math/vector.ts';
import type { AnySimulation } from './bodies.ts';
import { cornersOf } from '../world/terrain/shape.ts';
import { lookOf } from './surface-looks.ts';

/** What trails are drawn on, as filled or stroked outlines, lowest first. */
export interface Backdrop {
  colour: string;
  shapes: { lines: (readonly Vec2[])[]; closed: boolean; fill: string; stroke: string }[];
  /** Points that the picture must include. */
  extent: Vec2[];
}

const WALL_COLOUR = '#5b6270';
const GATE_COLOUR = '#c9a27a';
const LINK_COLOUR = '#a070e0';

/** Halfway to white, so that trails show on it. */
const paled = (hex: string): string =>
  hex.replace(/\w\w/g, (byte) => ((Number.parseInt(byte, 16) + 255) >> 1).toString(16).padStart(2, '0'));

export function backdropOf({ ground, race }: AnySimulation): Backdrop {
  const shapes: Backdrop['shapes'] = [];
  const track = race?.track;
  if (track) {
    const lines = [track.gates.map(({ left }) => left), track.gates.map(({ right }) => right)];
    shapes.push({ lines, closed: true, fill: '#e4e4e0', stroke: WALL_COLOUR });
    shapes.push({ lines: [[lines[0][0], lines[1][0]]], closed: false, fill: 'none', stroke: '#000' });
  }
  for (const { polygon, surface } of ground.patches)
    shapes.push({ lines: [polygon], closed: true, fill: paled(lookOf(surface).colour), stroke: 'none' });

  const { bounds } = ground.terrain;
  if (bounds) {
    const corners = ground.bareTerrain.solidTriangles();
    const triangles = Array.from({ length: corners.length / 6 }, (_, triangle) =>
      [0, 2, 4].map((corner) => ({
        x: corners[6 * triangle + corner],
        y: corners[6 * triangle + corner + 1],
      })),
    );
    shapes.push({ lines: triangles, closed: true, fill: WALL_COLOUR, stroke: WALL_COLOUR });
    shapes.push({ lines: [cornersOf(bounds)], closed: true, fill: 'none', stroke: WALL_COLOUR });
  }
  for (const { polygon, openTo } of ground.terrain.obstacles)
    if (openTo?.length)
      shapes.push({ lines: [polygon], closed: true, fill: GATE_COLOUR, stroke: WALL_COLOUR });
  for (const { from, to } of ground.links)
    shapes.push({ lines: [[from, to]], closed: false, fill: 'none', stroke: LINK_COLOUR });
  const extent = [bounds, track?.bounds].flatMap((box) => (box ? cornersOf(box) : []));
  return { colour: '#fbfaf6', shapes, extent };
}
