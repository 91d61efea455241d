import { distanceToSegment } from '../math/segment.ts';
import { distance } from '../math/vector.ts';
import { DiscTree } from '../world/crowd/disc-tree.ts';
import { areaContains } from '../world/terrain/shape.ts';
import type { Body } from './bodies.ts';
import type { Query } from './expectation-schema.ts';
import type { Observer } from './observer.ts';

/** Measures from a body's edge to that of the query's nearest target, whatever its orders. Infinity if none is left. */
export function gapsTo(observer: Observer, { target, obstacle }: Query): (body: Body) => number {
  const { ground, army } = observer.sim;
  if (target === undefined) {
    const area = ground.terrain.obstacles.find(({ name }) => name === obstacle);
    const sides = (area?.polygon ?? []).map((a, at, corners) => {
      const b = corners.at(at - 1)!;
      return { ax: a.x, ay: a.y, bx: b.x, by: b.y };
    });
    return ({ x, y, radius }) =>
      area && areaContains(area, x, y)
        ? -radius
        : sides.reduce((least, side) => Math.min(least, distanceToSegment(side, x, y)), Infinity) - radius;
  }
  const targets = observer.select(target);
  const others = targets.filter(({ kind }) => kind !== 'unit');
  const units = new DiscTree(
    army.units,
    targets.flatMap(({ kind, index }) => (kind === 'unit' ? index : [])),
  );
  return (body) => {
    units.nearest(body.x, body.y, Infinity, (row) => row !== body.index);
    return (
      others.reduce((least, other) => Math.min(least, distance(body, other) - other.radius), units.gap) -
      body.radius
    );
  };
}
