import { pow } from '../../math/exponential.ts';
import { hypot } from '../../math/scalar.ts';
import { GRAVITY } from '../gravity.ts';
import type { Ball } from './ball.ts';

/** Validation, the docs and the page's sliders all come from these. */
export const BALL_CONSTANTS = {
  stiffness: { default: 5000, min: 1e-6, max: 1e12, about: 'Of a contact, N/m' },
  damping: { default: 0, min: 0, max: 1, about: 'Of a contact, as a share of critical damping' },
  dryFriction: { default: 0, min: 0, max: 1e4, about: 'μ of a constant force, μ m g' },
  drag: { default: 0, min: 0, max: 1e4, about: 'μ of a force that grows with the square of the speed' },
  linearFriction: { default: 0, min: 0, max: 1, about: 'Share of the speed lost each second' },
};

/** What multiplies μ v² to give the force of drag. */
export const DRAG_LAWS = {
  plain: (): number => 1,
  mass: ({ mass }: Ball): number => mass,
  puck: ({ radius }: Ball): number => radius,
  ball: ({ radius }: Ball): number => radius * radius,
};

export type BallPhysics = Readonly<
  Record<keyof typeof BALL_CONSTANTS, number> & { dragLaw: keyof typeof DRAG_LAWS }
>;

const DEFAULT_PHYSICS = {
  ...Object.fromEntries(Object.entries(BALL_CONSTANTS).map(([name, entry]) => [name, entry.default])),
  dragLaw: 'mass',
} as BallPhysics;

export function withPhysics(
  changes: Partial<BallPhysics> = {},
  physics: BallPhysics = DEFAULT_PHYSICS,
): BallPhysics {
  return {
    ...physics,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
  };
}

/** Slows each ball by the exact solution of each law over `dt`, so that no friction can turn one round. */
export function applyFriction(balls: readonly Ball[], physics: BallPhysics, dt: number): void {
  const { drag, dryFriction, linearFriction } = physics;
  if (drag + dryFriction + linearFriction === 0) return;
  const dragFactor = DRAG_LAWS[physics.dragLaw];
  const kept = pow(1 - linearFriction, dt);
  for (const ball of balls) {
    const speed = hypot(ball.vx, ball.vy);
    if (speed === 0) continue;
    const dragged = speed / (1 + (drag * dragFactor(ball) * speed * dt) / ball.mass);
    const share = Math.max(0, dragged * kept - dryFriction * GRAVITY * dt) / speed;
    ball.vx *= share;
    ball.vy *= share;
  }
}
