// The formations that the player asks for, and how far each may reach from its goal.
import type { Dice } from './dice.ts';

/** Sized as a person would drag it out for a group that fills a square of `side` metres. */
export function anyFormation({ between, pick, chance }: Dice, side: number) {
  const width = between(side, 2.5 * side);
  const half = width / 2;
  const bow = (depth: number) => [
    [-half, -depth],
    [0, depth],
    [half, -depth],
  ];
  const shapes = [
    { shape: 'line', width },
    { shape: 'line', width },
    { shape: 'line' },
    { shape: 'circle', radius: between(0.5 * side, side) },
    { shape: 'circle' },
    { shape: 'column' },
    { shape: pick(['wedge', 'arrow']) },
    { shape: 'box', width: between(side, 1.6 * side) },
    { shape: 'cluster' },
    { shape: 'curve', points: bow(half / 5) },
    { shape: 'bezier', points: bow(half / 3) },
    { shape: 'slots', points: bow(1) },
    { shape: 'compound', parts: [{ shape: 'cluster' }, { shape: 'line', width, offset: [0, side] }] },
  ];
  const angle = between(0, 6.28);
  return {
    ...pick(shapes),
    style: pick(['organic', 'ranked']),
    ...(chance(0.6) && { facing: [Math.cos(angle), Math.sin(angle)] }),
    ...(chance(0.1) && { loose: true }),
  };
}

/** An upper bound on the distance of any member from the goal, on open ground. Each kind of unit has rings of its own. */
export function reachOf(formation, count: number, spacing: number, kinds: number): number {
  const side = Math.sqrt(count) * spacing;
  const block = (width: number) => Math.hypot(width, side ** 2 / width + spacing) / 2;
  switch (formation.shape) {
    case 'line':
      return block(formation.width ?? 3 * side);
    case 'circle':
      return Math.max(0.7 * side, formation.radius ?? 1.1 * side);
    case 'column':
      return block(Math.max(spacing, side / 3));
    case 'box':
      return 0.75 * Math.max(side + kinds * spacing, formation.width);
    case 'cluster':
      return 0.6 * side;
    case 'curve':
    case 'bezier':
      return formation.points[2][0] + 1.4 * side;
    case 'compound':
      return side + block(formation.parts[1].width);
    default:
      return 1.5 * side;
  }
}
