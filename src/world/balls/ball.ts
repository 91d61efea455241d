import { Component } from 'excalibur';
import type { Named } from '../roster.ts';

export interface Disc {
  x: number;
  y: number;
  /** Where it was a tick ago, for drawing between ticks. */
  previousX: number;
  previousY: number;
  vx: number;
  vy: number;
  radius: number;
}

/** Plain data: read it freely, and change it through commands. */
export interface Ball extends Named, Disc {
  mass: number;
  /** For drawing, as "#rrggbb". */
  colour: string | null;
}

/** It heads for the mouse, and nothing pushes it back or stops it, not even a wall. */
export interface MouseBall extends Disc {
  targetX: number;
  targetY: number;
}

/** Every ball is made here, so that they all have one shape for the JavaScript engine. */
export function copyBall(from: Ball, to?: Ball): Ball {
  const { id, name, set, x, y, previousX, previousY, vx, vy, radius, mass, colour } = from;
  return to
    ? Object.assign(to, from)
    : { id, name, set, x, y, previousX, previousY, vx, vy, radius, mass, colour };
}

export class BallComponent extends Component {
  constructor(readonly ball: Ball) {
    super();
  }
}
