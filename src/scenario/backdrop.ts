import type { Vec2 } from '../math/vector.ts';
import type { Simulation } from '../sim/simulation.ts';

/** What trails are drawn on, as filled or stroked outlines, lowest first. */
export interface Backdrop {
  colour: string;
  shapes: { lines: (readonly Vec2[])[]; closed: boolean; fill: string; stroke: string }[];
  /** Points that the picture must include. */
  extent: Vec2[];
}

export function backdropOf(_sim: Simulation): Backdrop {
  return { colour: '#fbfaf6', shapes: [], extent: [] };
}
