import type { Extensions, ShapeFunction } from 'echelon-sandbox';

/** A spiral whose places are one spacing apart, and whose turns are two. Points are [right, forward]. */
const spiral: ShapeFunction = ({ count, spacing }) =>
  Array.from({ length: count }, (_, index) => {
    const angle = Math.sqrt(2 * Math.PI * (index + 3));
    const radius = (angle * spacing) / Math.PI;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

export default { shapes: { spiral } } satisfies Extensions;
