import type { Vec2 } from '../math/vector.ts';
import type { Simulation } from '../sim/simulation.ts';
import { cornersOf } from '../world/terrain/shape.ts';

/** What trails are drawn on, as filled or stroked outlines, lowest first. */
export interface Backdrop {
  colour: string;
  shapes: { lines: (readonly Vec2[])[]; closed: boolean; fill: string; stroke: string }[];
  /** Points that the picture must include. */
  extent: Vec2[];
}

const SURFACE_COLOURS = { dirt: '#e6d5b8', ice: '#d8ecf7' };
const WALL_COLOUR = '#5b6270';

export function backdropOf({ ground, race }: Simulation): Backdrop {
  const shapes: Backdrop['shapes'] = [];
  const { track } = race;
  if (track) {
    const lines = [track.gates.map(({ left }) => left), track.gates.map(({ right }) => right)];
    shapes.push({ lines, closed: true, fill: '#e4e4e0', stroke: WALL_COLOUR });
    shapes.push({ lines: [[lines[0][0], lines[1][0]]], closed: false, fill: 'none', stroke: '#000' });
  }
  for (const { polygon, surface } of ground.patches)
    shapes.push({ lines: [polygon], closed: true, fill: SURFACE_COLOURS[surface], stroke: 'none' });

  const { bounds } = ground.terrain;
  if (bounds) {
    const corners = ground.terrain.solidTriangles();
    const triangles = Array.from({ length: corners.length / 6 }, (_, triangle) =>
      [0, 2, 4].map((corner) => ({
        x: corners[6 * triangle + corner],
        y: corners[6 * triangle + corner + 1],
      })),
    );
    shapes.push({ lines: triangles, closed: true, fill: WALL_COLOUR, stroke: WALL_COLOUR });
    shapes.push({ lines: [cornersOf(bounds)], closed: true, fill: 'none', stroke: WALL_COLOUR });
  }
  const extent = [bounds, track?.bounds].flatMap((box) => (box ? cornersOf(box) : []));
  return { colour: '#fbfaf6', shapes, extent };
}
