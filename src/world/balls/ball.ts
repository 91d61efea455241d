import { Component, vec, type Vector } from 'excalibur';
import type { Named } from '../body-list.ts';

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

/** Makes an entity a ball. It reads the simulation as it is now. */
export class BallComponent extends Component {
  constructor(readonly ball: Ball) {
    super();
  }

  get id(): number {
    return this.ball.id;
  }

  get position(): Vector {
    return vec(this.ball.x, this.ball.y);
  }

  get velocity(): Vector {
    return vec(this.ball.vx, this.ball.vy);
  }
}
