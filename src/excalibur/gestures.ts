import type { Formation } from '../ai/formation/shapes/shape.ts';
import { lengthOf, spreadAlong } from '../math/polyline.ts';
import { hypot } from '../math/scalar.ts';
import { between, boxAround, distance, type Pair, toPair, type Vec2 } from '../math/vector.ts';
import type { Army } from '../sim/army/army.ts';
import type { Obstacle, Terrain } from '../world/terrain/terrain.ts';
import { UnitState } from '../world/unit-columns.ts';

/** In radii of the largest unit. */
const USUAL_SIGHT = 16;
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

/** What a click at a point would send these units at: a unit of a team that is none of theirs, or what bars their way. */
export function targetAt(
  army: Army,
  terrain: Terrain,
  rows: readonly number[],
  point: Vec2,
  slack: number,
): number | Obstacle | undefined {
  if (rows.length === 0) return undefined;
  const { team } = army.units;
  const unit = unitAt(army, point, slack);
  const side = unit === undefined ? undefined : team[army.rowOf(unit)];
  if (unit !== undefined && rows.every((row) => team[row] !== side)) return unit;
  const obstacle = terrain.obstacleAt(point.x, point.y);
  const passes = (row: number): boolean =>
    obstacle!.openTo!.some((key) => key === team[row] || key === army.kindOf(row).pass);
  return obstacle?.openTo && rows.some(passes) ? undefined : obstacle;
}

/** The sight of an attack-move by these units, if none is asked for. */
export function usualSight({ units }: Army, rows: readonly number[]): number {
  const largest = rows.reduce((most, row) => Math.max(most, units.radius[row]), 0);
  return Number((USUAL_SIGHT * largest).toPrecision(3));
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

  /** Whether it is too short to be a drag. */
  get isClick(): boolean {
    const { shape, clickDistance } = this.options;
    const counted = shape === 'curve' || shape === 'bezier' ? this.stroke : this.stroke.slice(-1);
    return counted.every((point) => distance(this.start, point) <= clickDistance);
  }

  order(): { to: Pair; formation?: Formation } {
    const { start, stroke, ranks } = this;
    const { shape } = this.options;
    const end = stroke.at(-1)!;
    const span = distance(start, end);
    const drawn = shape === 'curve' || shape === 'bezier';
    if (this.isClick) return { to: toPair(start) };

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
  // At equal steps, so that the speed of the hand does not matter.
  const points = spreadAlong(stroke, CURVE_POINTS);
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length;
  const y = points.reduce((sum, point) => sum + point.y, 0) / points.length;
  const toLocal = (point: Vec2): Pair => [
    (point.y - y) * facing[0] - (point.x - x) * facing[1],
    (point.x - x) * facing[0] + (point.y - y) * facing[1],
  ];
  if (shape === 'bezier') {
    const controls = cubicThrough(spreadAlong(stroke, 4));
    return { to: [x, y], formation: { shape, points: controls.map(toLocal), facing } };
  }
  const closed = distance(stroke[0], stroke.at(-1)!) < LOOP_GAP * lengthOf(stroke);
  const outline = closed ? points.slice(0, -1) : points;
  return { to: [x, y], formation: { shape, points: outline.map(toLocal), closed, facing } };
}

/** The control points of the cubic Bézier curve that meets four points at t = 0, 1/3, 2/3 and 1. */
function cubicThrough([a, b, c, d]: Vec2[]): Vec2[] {
  const control = (p: Vec2, q: Vec2, r: Vec2, s: Vec2): Vec2 => ({
    x: (-5 * p.x + 18 * q.x - 9 * r.x + 2 * s.x) / 6,
    y: (-5 * p.y + 18 * q.y - 9 * r.y + 2 * s.y) / 6,
  });
  return [a, control(a, b, c, d), control(d, c, b, a), d];
}
