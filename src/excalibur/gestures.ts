import { hypot } from '../math/scalar.ts';
import { between, boxAround, distance, type Pair, toPair, type Vec2 } from '../math/vector.ts';
import type { Army } from '../sim/army/army.ts';
import type { Formation } from '../sim/army/schema.ts';
import { UnitState } from '../world/unit-columns.ts';

const CURVE_POINTS = 48;
/** A stroke whose ends are nearer than this share of its length is a loop. */
const LOOP_GAP = 0.08;

/** The ids of the units whose centres are in the box with these two opposite corners. */
export function unitsInBox({ units }: Army, corner: Vec2, opposite: Vec2): number[] {
  const { minX, minY, maxX, maxY } = boxAround([corner, opposite]);
  const ids: number[] = [];
  for (let row = 0; row < units.rows; row++) {
    const inside =
      units.x[row] >= minX && units.x[row] <= maxX && units.y[row] >= minY && units.y[row] <= maxY;
    if (inside && units.state[row] !== UnitState.Gone) ids.push(units.id[row]);
  }
  return ids;
}

/** The id of the unit nearest to a point, if its body comes within `slack` of it. */
export function unitAt({ units }: Army, point: Vec2, slack: number = 0): number | undefined {
  let nearest: number | undefined;
  let least = slack;
  for (let row = 0; row < units.rows; row++) {
    const gap = hypot(units.x[row] - point.x, units.y[row] - point.y) - units.radius[row];
    if (gap > least || units.state[row] === UnitState.Gone) continue;
    nearest = units.id[row];
    least = gap;
  }
  return nearest;
}

export type DragShape =
  'line' | 'circle' | 'column' | 'wedge' | 'box' | 'arrow' | 'cluster' | 'curve' | 'bezier';

export interface DragOptions {
  shape: DragShape;
  /** A shorter drag is a click, which keeps the group's shape, size and facing. */
  clickDistance: number;
}

/**
 * Turns a pointer's drag, in world coordinates, into the place and formation of a move. The drag is the
 * front, and dragging left to right faces up the screen. A circle or cluster is dragged from its centre.
 */
export class FormationDrag {
  /** Ranks of a line or files of a column, in place of the dragged width. */
  ranks?: number;
  private readonly stroke: Vec2[];

  constructor(
    readonly start: Vec2,
    private readonly options: DragOptions,
  ) {
    this.stroke = [{ x: start.x, y: start.y }];
  }

  moveTo({ x, y }: Vec2): void {
    if (distance(this.stroke.at(-1)!, { x, y }) > 0) this.stroke.push({ x, y });
  }

  order(): { to: Pair; formation?: Formation } {
    const { start, stroke, ranks } = this;
    const { shape, clickDistance } = this.options;
    const end = stroke.at(-1)!;
    const span = distance(start, end);
    const drawn = shape === 'curve' || shape === 'bezier';
    const dragged = drawn
      ? stroke.some((point) => distance(start, point) > clickDistance)
      : span > clickDistance;
    if (!dragged) return { to: toPair(start) };

    const along: Pair = span > 0 ? [(end.x - start.x) / span, (end.y - start.y) / span] : [1, 0];
    const facing: Pair = [along[1], 0 - along[0]];
    if (shape === 'circle') return { to: toPair(start), formation: { shape, radius: span, facing: along } };
    if (shape === 'cluster') return { to: toPair(start), formation: { shape, facing: along } };
    if (drawn) return drawnOrder(shape, stroke, facing);

    const to = toPair(between(start, end, 0.5));
    if (ranks && shape === 'line') return { to, formation: { shape, ranks, facing } };
    if (ranks && shape === 'column') return { to, formation: { shape, files: ranks, facing } };
    return { to, formation: { shape, width: span, facing } };
  }
}

function drawnOrder(
  shape: 'curve' | 'bezier',
  stroke: Vec2[],
  facing: Pair,
): { to: Pair; formation: Formation } {
  const { points, length } = resample(stroke, CURVE_POINTS);
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length;
  const y = points.reduce((sum, point) => sum + point.y, 0) / points.length;
  const toLocal = (point: Vec2): Pair => [
    (point.y - y) * facing[0] - (point.x - x) * facing[1],
    (point.x - x) * facing[0] + (point.y - y) * facing[1],
  ];
  if (shape === 'bezier') {
    const controls = cubicThrough(resample(stroke, 4).points);
    return { to: [x, y], formation: { shape, points: controls.map(toLocal), facing } };
  }
  const closed = distance(stroke[0], stroke.at(-1)!) < LOOP_GAP * length;
  const outline = closed ? points.slice(0, -1) : points;
  return { to: [x, y], formation: { shape, points: outline.map(toLocal), closed, facing } };
}

/** Points at equal steps along a stroke, so that the speed of the hand does not matter. */
function resample(stroke: Vec2[], count: number): { points: Vec2[]; length: number } {
  const reach = [0];
  for (let i = 1; i < stroke.length; i++) reach.push(reach[i - 1] + distance(stroke[i - 1], stroke[i]));
  const length = reach.at(-1)!;
  let leg = 1;
  const points = Array.from({ length: count }, (_, index) => {
    const wanted = (length * index) / (count - 1);
    while (leg < stroke.length - 1 && reach[leg] < wanted) leg++;
    return between(stroke[leg - 1], stroke[leg], (wanted - reach[leg - 1]) / (reach[leg] - reach[leg - 1]));
  });
  return { points, length };
}

/** The control points of the cubic Bézier curve that meets four points at t = 0, 1/3, 2/3 and 1. */
function cubicThrough([a, b, c, d]: Vec2[]): Vec2[] {
  const control = (p: Vec2, q: Vec2, r: Vec2, s: Vec2): Vec2 => ({
    x: (-5 * p.x + 18 * q.x - 9 * r.x + 2 * s.x) / 6,
    y: (-5 * p.y + 18 * q.y - 9 * r.y + 2 * s.y) / 6,
  });
  return [a, control(a, b, c, d), control(d, c, b, a), d];
}
