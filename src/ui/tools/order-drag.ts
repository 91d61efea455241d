import { layOut } from '../../ai/formation/plan/layout.ts';
import type { Preview } from '../../ai/formation/plan/preview.ts';
import { FormationDrag } from '../../excalibur/gestures.ts';
import { distance, fromPair, type Pair, type Vec2 } from '../../math/vector.ts';
import { faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press } from '../input/gesture.ts';
import { paintGhosts } from '../paint/orders.ts';
import type { Workbench } from '../workbench.ts';
import { engagement } from './aim.ts';
import { tidy } from './picking.ts';

/** Working out the ghosts again takes no more than one part in this many of the time. */
const GHOST_THRIFT = 5;

/** What a press that is not dragged does in place of a move. */
export type Click = Pick<Gesture, 'paint' | 'finish'>;

interface Pressing {
  /** How far the pointer may slip and still have clicked. */
  slack: number;
  click?: Click;
}

/** Drops the digits that no hand meant, so that the order reads well in the script. */
function rounded<Order>(order: Order, precision: number): Order {
  return JSON.parse(JSON.stringify(order), (key, value) => {
    if (key === 'facing') return tidy(fromPair(value), 1e-4);
    if (key === 'to') return tidy(fromPair(value), precision);
    if (key === 'points') return (value as Pair[]).map((point) => tidy(fromPair(point), precision));
    return key === 'width' || key === 'radius' ? tidy({ x: value, y: 0 }, precision)[0] : value;
  });
}

const spanOf = (offsets: Float64Array): number =>
  offsets.reduce((a, b) => Math.max(a, b), -Infinity) - offsets.reduce((a, b) => Math.min(a, b), Infinity);

/**
 * The first of 1 to `last` that passes, or `last` + 1. All that come after one that passes must pass.
 * Each try is costly, so the search strides outward from `near` before it halves.
 */
function firstThat(passes: (value: number) => boolean, last: number, near: number): number {
  let [low, high] = [1, last + 1];
  for (let [guess, stride] = [near, 1]; low < high; stride *= 2) {
    if (guess < low || guess >= high) [guess, stride] = [(low + high) >> 1, Infinity];
    if (passes(guess)) [high, guess] = [guess, guess - stride];
    else [low, guess] = [guess + 1, guess + stride];
  }
  return low;
}

/** The drag that gives a move or a patrol. Its ghosts and its order both come from the palette as it is now. */
export class OrderDrag implements Gesture {
  private readonly stroke: Vec2[];
  /** What the wheel has set. Ranks mean nothing to another shape. */
  private wheeled?: { shape: string; ranks: number };
  private ghosts?: { of: string; preview: Preview; notBefore: number };
  private readonly slack: number;
  private shift = false;

  constructor(
    private readonly bench: Workbench,
    start: Vec2,
    private readonly units: number[],
    private readonly pressing?: Pressing,
  ) {
    this.stroke = [start];
    this.slack = pressing?.slack ?? CLICK_PIXELS * bench.camera.pixel;
  }

  move(at: Vec2): void {
    this.stroke.push(at);
  }

  get wheel(): Gesture['wheel'] {
    const { shape } = this.bench.orders;
    return (shape === 'line' || shape === 'column') && this.dragged
      ? (steps) => this.turnWheel(steps)
      : undefined;
  }

  paint(mesh: QuadMesh, shift: boolean): void {
    this.shift = shift;
    if (this.click) return this.click.paint?.(mesh, shift);
    const { orders, camera } = this.bench;
    const drawn = orders.shape === 'curve' || orders.shape === 'bezier';
    const line = drawn ? this.stroke : [this.stroke[0], this.stroke.at(-1)!];
    mesh.polyline(line, 1.5 * camera.pixel, faded(PALETTE.chalk, 0.6));
    paintGhosts(mesh, this.recentPlaces(), camera.pixel);
  }

  finish(last: Press): void {
    if (this.click) return this.click.finish?.(last);
    const { shift } = last;
    const { bench } = this;
    const { orders } = bench;
    this.shift = shift;
    const { to, ...plan } = this.plan();
    const travel = { ...plan, pace: orders.rush ? 'rush' : 'march', engage: engagement(bench) } as const;
    bench.issue(orders.patrol ? { do: 'patrol', points: [to], ...travel } : { do: 'move', to, ...travel });
    // With Shift, a chain of attack-moves needs arming only once.
    if (!shift || orders.patrol) bench.disarm();
  }

  /** Where the units would stand if the button were let go now. */
  places(): Preview {
    return this.bench.sim.army.preview(this.plan());
  }

  /** In a large army, these may be a few frames old. */
  private recentPlaces(): Preview {
    const { to, formation, queue } = this.plan();
    const of = JSON.stringify([to, formation, queue, this.bench.sim.tick]);
    const start = performance.now();
    if (this.ghosts && (this.ghosts.of === of || start < this.ghosts.notBefore)) return this.ghosts.preview;
    const preview = this.places();
    this.ghosts = { of, preview, notBefore: start + GHOST_THRIFT * (performance.now() - start) };
    return preview;
  }

  private get click(): Click | undefined {
    return this.dragged ? undefined : this.pressing?.click;
  }

  private get dragged(): boolean {
    return this.stroke.some((point) => distance(this.stroke[0], point) > this.slack);
  }

  private plan(ranks?: number): { units: number[]; queue?: boolean } & ReturnType<FormationDrag['order']> {
    const { orders, sim } = this.bench;
    const drag = new FormationDrag(this.stroke[0], { shape: orders.shape, clickDistance: this.slack });
    drag.ranks = ranks ?? (this.wheeled?.shape === orders.shape ? this.wheeled.ranks : undefined);
    for (const point of this.stroke) drag.moveTo(point);
    const { to, formation } = rounded(drag.order(), this.slack / 20);
    const style = orders.ranked ? 'ranked' : 'organic';
    return {
      units: this.units.filter((id) => sim.army.rowOf(id) >= 0),
      to,
      ...(formation && { formation: { ...formation, style, loose: orders.loose } }),
      ...((this.shift || orders.queue) && { queue: true }),
    };
  }

  /**
   * Goes to the nearest count that makes a line deeper or shallower, or a column wider or narrower. It is
   * measured on the shape, because sizes stand in ranks of their own and many counts give the same one. Fitting
   * it to the ground is left out: that is slow, and the places that a wall displaces would sway the measure.
   */
  private turnWheel(steps: number): void {
    const { shape } = this.bench.orders;
    const { army } = this.bench.sim;
    const rows = army.rowsOf(this.plan().units);
    if (rows.length === 0) return;
    const source = { units: army.units, shapes: {}, nameOf: () => '' };
    const size = (ranks?: number): number => {
      const layout = layOut(source, rows, this.plan(ranks).formation);
      return spanOf(shape === 'column' ? layout.right : layout.forward);
    };
    const now = size();
    const noticeable = rows.reduce((least, row) => Math.min(least, army.units.radius[row]), Infinity);
    const near = this.wheeled?.ranks ?? Math.round(now / (3 * noticeable)) + 1;
    const first = firstThat((count) => size(count) > now + steps * noticeable, rows.length, near);
    const ranks = steps > 0 ? first : first - 1;
    if (ranks >= 1 && ranks <= rows.length) this.wheeled = { shape, ranks };
  }
}
