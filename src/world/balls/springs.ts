import { hypot, square } from '../../math/scalar.ts';
import { nearestShare, type Segment } from '../../math/segment.ts';
import type { Ball, Disc } from './ball.ts';
import type { BallNeighbours } from './neighbours.ts';
import type { BallPhysics } from './physics.ts';

const MOST_STEPS = 64;
/** A step covers at most this many radians of a contact's swing. A stiffer spring is softened to fit. */
const SWING = 0.25;
/** In a step a ball moves at most this share of its radius. A faster one is slowed to fit. */
const STRIDE = 0.25;
/** A contact is a spring down to this share of its reach, and rigid from there, so nothing passes through. */
const HARD_CORE = 0.5;

/** Moves balls through one tick, in steps short enough for their springs and their speeds. */
export class Springs {
  private step = 0;
  private stiffness = 0;
  private damping = 0;
  private touched = false;

  constructor(private readonly neighbours: BallNeighbours) {}

  advance(balls: readonly Ball[], mouse: Disc | null, physics: BallPhysics, dt: number): void {
    let lightest = Infinity;
    let quickest = mouse ? hypot(mouse.vx, mouse.vy) / mouse.radius : 0;
    for (const ball of balls) {
      lightest = Math.min(lightest, ball.mass);
      quickest = Math.max(quickest, hypot(ball.vx, ball.vy) / ball.radius);
    }
    const swing = Math.sqrt((2 * physics.stiffness) / lightest);
    const steps = Math.min(MOST_STEPS, Math.ceil(dt * Math.max(swing / SWING, (2 * quickest) / STRIDE)));
    this.step = dt / steps;
    this.stiffness = physics.stiffness;
    this.damping = physics.damping;
    this.touched = false;

    // Half a move, a push, half a move: this order keeps the energy of a spring from drifting.
    for (let step = 0; step < steps; step++) {
      this.move(balls, step === 0 ? 0.5 : 1);
      this.neighbours.update(balls, dt);
      const { pairs, besideWalls } = this.neighbours;
      for (let index = 0; index < pairs.length; index += 2) this.pushApart(pairs[index], pairs[index + 1]);
      if (mouse) this.pushFromMouse(balls, mouse, (step + 0.5) * this.step);
      for (const { ball, walls } of besideWalls)
        for (const wall of walls) this.pushFromWall(ball, wall, walls);
      if (quickest === 0 && !this.touched) return;
    }
    this.move(balls, 0.5);
  }

  private move(balls: readonly Ball[], share: number): void {
    const { step } = this;
    for (const ball of balls) {
      const most = (STRIDE * ball.radius) / step;
      const speedSquared = square(ball.vx) + square(ball.vy);
      if (speedSquared > square(most)) {
        ball.vx *= most / Math.sqrt(speedSquared);
        ball.vy *= most / Math.sqrt(speedSquared);
      }
      ball.x += ball.vx * step * share;
      ball.y += ball.vy * step * share;
    }
  }

  /** What a contact gives in one step. `mass` is the reduced mass of the two bodies. */
  private impulse(reach: number, gap: number, closing: number, mass: number, coreBounce: number): number {
    const stiffness = Math.min(this.stiffness, mass * square(SWING / this.step));
    const damper = this.damping > 0 ? 2 * this.damping * Math.sqrt(stiffness * mass) : 0;
    this.touched = true;
    const rigid = gap < HARD_CORE * reach ? (1 + coreBounce) * closing * mass : 0;
    return Math.max(0, rigid, (stiffness * (reach - gap) + damper * closing) * this.step);
  }

  private pushApart(a: Ball, b: Ball): void {
    const gapSquared = square(a.x - b.x) + square(a.y - b.y);
    if (gapSquared >= square(a.radius + b.radius)) return;
    const gap = Math.sqrt(gapSquared);
    // Balls on one point part in a direction that their ids choose.
    const normalX = gap > 0 ? (a.x - b.x) / gap : (a.id + b.id) & 1;
    const normalY = gap > 0 ? (a.y - b.y) / gap : 1 - normalX;
    const closing = (b.vx - a.vx) * normalX + (b.vy - a.vy) * normalY;
    const impulse = this.impulse(a.radius + b.radius, gap, closing, (a.mass * b.mass) / (a.mass + b.mass), 1);
    a.vx += (impulse * normalX) / a.mass;
    a.vy += (impulse * normalY) / a.mass;
    b.vx -= (impulse * normalX) / b.mass;
    b.vy -= (impulse * normalY) / b.mass;
  }

  private pushFromMouse(balls: readonly Ball[], mouse: Disc, time: number): void {
    const x = mouse.previousX + mouse.vx * time;
    const y = mouse.previousY + mouse.vy * time;
    for (const ball of balls) {
      const reach = ball.radius + mouse.radius;
      if (square(ball.x - x) + square(ball.y - y) >= square(reach)) continue;
      const gap = hypot(ball.x - x, ball.y - y);
      const normalX = gap > 0 ? (ball.x - x) / gap : 1;
      const normalY = gap > 0 ? (ball.y - y) / gap : 0;
      const closing = (mouse.vx - ball.vx) * normalX + (mouse.vy - ball.vy) * normalY;
      const change = this.impulse(reach, gap, closing, ball.mass, 0) / ball.mass;
      ball.vx += change * normalX;
      ball.vy += change * normalY;
    }
  }

  private pushFromWall(ball: Ball, wall: Segment, walls: readonly Segment[]): void {
    const share = nearestShare(wall, ball.x, ball.y);
    const x = share === 1 ? wall.bx : wall.ax + (wall.bx - wall.ax) * share;
    const y = share === 1 ? wall.by : wall.ay + (wall.by - wall.ay) * share;
    const gap = hypot(ball.x - x, ball.y - y);
    if (gap >= ball.radius || gap === 0) return;
    if ((share === 0 || share === 1) && isSeam(ball, x, y, wall, walls)) return;
    const normalX = (ball.x - x) / gap;
    const normalY = (ball.y - y) / gap;
    const closing = -(ball.vx * normalX + ball.vy * normalY);
    const tooDeep = Math.max(0, HARD_CORE * ball.radius - gap);
    const change = this.impulse(ball.radius, gap, closing, ball.mass, 1) / ball.mass;
    ball.vx += change * normalX;
    ball.vy += change * normalY;
    ball.x += tooDeep * normalX;
    ball.y += tooDeep * normalY;
  }
}

/** Where two walls join, only the nearer pushes. Otherwise each joint in a smooth wall would be a bump. */
function isSeam(ball: Ball, x: number, y: number, wall: Segment, walls: readonly Segment[]): boolean {
  let earlier = true;
  for (const other of walls) {
    if (other === wall) earlier = false;
    const joint = other.ax === x && other.ay === y ? 0 : other.bx === x && other.by === y ? 1 : -1;
    if (other !== wall && joint >= 0 && (earlier || nearestShare(other, ball.x, ball.y) !== joint))
      return true;
  }
  return false;
}
