import { Scratch, type Vec2 } from '../../math/vector.ts';

/** Another unit, as an agent sees it. */
export interface Neighbour {
  /** From the agent to the neighbour. */
  dx: number;
  dy: number;
  distance: number;
  vx: number;
  vy: number;
  radius: number;
  /** `mate` shares the agent's order, `idle` will step aside, `firm` will not, `traffic` has its own order. */
  kind: 'mate' | 'idle' | 'firm' | 'traffic';
}

/** All that a behaviour may know. One object serves every unit in turn, so do not keep it. */
export interface Agent {
  id: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  /** The fastest that it should go now. */
  speed: number;
  /** A point on its way, its slot, or the nearest point of its rank. */
  target: Vec2;
  /** How fast that place is moving. */
  targetVelocity: Vec2;
  /** Whether `target` is a place to stop at, and not a point to pass. */
  stopsAtTarget: boolean;
  /** In a rank: the step along it that would even out the room to its mates on either side. Otherwise zero. */
  rankPressure: Vec2;
  /** The distance that it likes between its edge and a neighbour's. */
  personalSpace: number;
  /** From 1 for a flock in the open to 0 for an exact rank. Separation, cohesion and matching scale by it. */
  looseness: number;
  /** The first `neighbourCount` are valid. */
  neighbours: Neighbour[];
  neighbourCount: number;
}

/** Writes a velocity into `out`, which starts at zero. It must not read a clock or `Math.random`. */
export type Behaviour = (agent: Agent, out: Vec2) => void;

/** Radii a second. Any faster, and a unit would overshoot its neighbours between two decisions. */
const FASTEST_NUDGE = 8;

/** The speed at which an agent adjusts its distance from its neighbours. */
export function nudgeOf({ speed, radius }: Agent): number {
  return Math.min(speed, FASTEST_NUDGE * radius);
}

export function createAgent(): Agent {
  return {
    id: 0,
    x: 0,
    y: 0,
    vx: 0,
    vy: 0,
    radius: 0.5,
    speed: 3.5,
    target: new Scratch(),
    targetVelocity: new Scratch(),
    stopsAtTarget: true,
    rankPressure: new Scratch(),
    personalSpace: 0.5,
    looseness: 1,
    neighbours: [],
    neighbourCount: 0,
  };
}
