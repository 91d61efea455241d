import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { marginsOf } from '../../navigation/nav-mesh.ts';
import { type Field, groundOf, type UnitGround } from '../field.ts';
import { isClear } from '../ground/firm-units.ts';
import { WORTH_SHARING } from '../tuning.ts';
import { sampleAt, sightOf } from './corridor.ts';
import type { Plan, Route } from './plan.ts';

/** Points of a route between which short cuts are tried, at most. */
const MOST_TURNS = 24;

/**
 * A route is the quickest for one. It may go out of its way to a road that is too narrow to be of use to many, so
 * this cuts off whatever the formation would do sooner across country. Undefined if there is nothing to cut.
 */
export function straightened(field: Field, { route, corridor, layout, leader }: Plan): Route | undefined {
  const ground = groundOf(field, leader);
  const { navMesh, fastest, slowest } = ground;
  if (fastest === slowest || layout.right.length === 1 || corridor.hops.length > 0) return undefined;
  const { points } = route;
  let passed = 0;
  const samples = points.map((point, at) =>
    sampleAt(corridor, (passed += distance(points[at - 1] ?? point, point))),
  );
  const efforts = samples.map((sample) => corridor.effort[sample]);
  let alone = 0;
  const losses = corridor.factor.map((factor, at) => corridor.effort[at] - (alone += corridor.step / factor));
  const last = points.length - 1;
  const stride = Math.ceil(last / MOST_TURNS);
  const gains = (from: number, to: number): boolean => {
    // Where many lose no more time than one, a bend is the room that they need round a corner.
    if (losses[samples[to]] - losses[samples[from]] < layout.spacing) return false;
    const [a, b] = [points[from], points[to]];
    const most = (efforts[to] - efforts[from]) / WORTH_SHARING - layout.spacing;
    // It would gain nothing from a road that it merely happens to be on.
    return (
      distance(a, b) < most &&
      navMesh.costAlong(a, b) < most &&
      navMesh.costAlong(a, b) + 2 * layout.halfDepth * slowingAlong(ground, a, b, corridor.step) < most &&
      isClear(field, leader, a, b, layout.largestRadius) &&
      isOpenBeside(a, b, most)
    );
  };
  const isOpenBeside = (a: Vec2, b: Vec2, most: number): boolean =>
    [layout.minRight, layout.maxRight].every((right) => {
      const share = right / distance(a, b);
      const shifted = ({ x, y }: Vec2): Vec2 => ({ x: x - (b.y - a.y) * share, y: y + (b.x - a.x) * share });
      const cost = navMesh.costAlong(shifted(a), shifted(b));
      return cost < most || cost === Infinity;
    });

  const kept = [points[0]];
  for (let from = 0; from < last;) {
    let to = from % stride === 0 ? last : from + 1;
    while (to > from + 1 && !gains(from, to)) to = stride * (Math.ceil(to / stride) - 1);
    from = Math.max(to, from + 1);
    kept.push(points[from]);
  }
  if (kept.length === points.length) return undefined;
  const sumOf = (measure: (a: Vec2, b: Vec2) => number): number =>
    kept.reduce((sum, point, at) => sum + (at > 0 ? measure(kept[at - 1], point) : 0), 0);
  return {
    ...route,
    ...marginsOf(navMesh, kept, sightOf(layout), layout.frontage / 2),
    length: sumOf(distance),
    cost: sumOf((a, b) => navMesh.costAlong(a, b)) / layout.slowestSpeed,
  };
}

/** How much slower than at either end the slowest ground along a line is, in seconds a metre at a speed of 1. */
function slowingAlong({ factorAt }: UnitGround, a: Vec2, b: Vec2, step: number): number {
  const steps = Math.ceil(distance(a, b) / step) || 1;
  const paces = Array.from({ length: steps + 1 }, (_, at) => {
    const { x, y } = between(a, b, at / steps);
    return 1 / (factorAt(x, y) || Infinity);
  });
  return Math.max(...paces) - Math.max(paces[0], paces[steps]);
}
