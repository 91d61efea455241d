import type { Vec2 } from '../math/vector.ts';
import type { Simulation } from '../sim/simulation.ts';

/** What trails are drawn on, as filled or stroked outlines, lowest first. */
export interface Backdrop {
  colour: string;
  shapes: { lines: (readonly Vec2[])[]; closed: boolean; fill: string; stroke: string }[];
  /** Points that the picture must include. */
  extent: Vec2[];
}

const WALL_COLOUR = '#5b6270';

export function backdropOf({ race }: Simulation): Backdrop {
  const shapes: Backdrop['shapes'] = [];
  const { track } = race;
  if (track) {
    const lines = [track.gates.map(({ left }) => left), track.gates.map(({ right }) => right)];
    shapes.push({ lines, closed: true, fill: '#e4e4e0', stroke: WALL_COLOUR });
    shapes.push({ lines: [[lines[0][0], lines[1][0]]], closed: false, fill: 'none', stroke: '#000' });
  }
  const extent = shapes.flatMap(({ lines }) => lines.flat());
  return { colour: '#fbfaf6', shapes, extent };
}
