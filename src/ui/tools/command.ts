import { FormationDrag, unitAt, unitsInBox } from '../../excalibur/gestures.ts';
import { boxAround, distance, type Vec2 } from '../../math/vector.ts';
import { faded } from '../gfx/colour.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import { chooseCar } from '../input/wheelman.ts';
import { paintGhosts } from '../paint/orders.ts';
import type { Workbench } from '../workbench.ts';
import { eraseUnits } from './erase.ts';
import { carAt } from './picking.ts';

/** A value that is worked out again when it is out of date, but in no more than a fifth of the time. */
function throttled<Value>(compute: () => Value): { get(): Value; invalidate(): void } {
  let value: Value;
  let [stale, notBefore] = [true, 0];
  return {
    invalidate: () => (stale = true),
    get() {
      const start = performance.now();
      if (!stale || start < notBefore) return value;
      value = compute();
      [stale, notBefore] = [false, start + 5 * (performance.now() - start)];
      return value;
    },
  };
}

/** Selects units and cars, and gives orders. */
export class CommandTool implements Tool {
  constructor(private readonly bench: Workbench) {}

  press(press: Press): Gesture | undefined {
    const { bench } = this;
    const units = bench.selectedIds;
    const slack = CLICK_PIXELS * bench.camera.pixel * (press.touch ? 2 : 1);
    const unit = unitAt(bench.sim.army, press.at, slack);
    // A finger has no right button: with units selected, it gives orders wherever no unit stands.
    const ordering = press.secondary || bench.orders.patrol || (press.touch && unit === undefined);
    if (ordering && units.length > 0) return this.order(press.at, units);
    if (press.secondary) return undefined;
    if (press.double && unit !== undefined) {
      this.select(this.sameKindInView(unit), press.shift);
      return {};
    }
    const car = carAt(bench.sim, press.at, slack * 2);
    if (car && unit === undefined) chooseCar(bench, car.id);
    return bench.sim.army.units.rows > 0 ? this.boxSelect(press.at, unit) : undefined;
  }

  erase(): void {
    eraseUnits(this.bench, this.bench.selectedIds);
  }

  private select(ids: number[], add: boolean): void {
    this.bench.selected = new Set(add ? [...this.bench.selected, ...ids] : ids);
  }

  private sameKindInView(id: number): number[] {
    const { army } = this.bench.sim;
    const { team, role, radius } = army.units;
    const { minX, minY, maxX, maxY } = this.bench.camera.visible;
    const like = army.rowOf(id);
    return unitsInBox(army, { x: minX, y: minY }, { x: maxX, y: maxY }).filter((other) =>
      [team, role, radius].every((column) => column[army.rowOf(other)] === column[like]),
    );
  }

  private boxSelect(start: Vec2, pressed: number | undefined): Gesture {
    const { bench } = this;
    let end = start;
    const dragged = (): boolean => distance(start, end) > CLICK_PIXELS * bench.camera.pixel;
    return {
      move: (at) => (end = at),
      paint: (mesh) => {
        if (!dragged()) return;
        mesh.box(boxAround([start, end]), faded(PALETTE.mint, 0.13));
        mesh.outline(boxAround([start, end]), 1.5 * bench.camera.pixel, PALETTE.mint);
      },
      finish: ({ shift }) => {
        if (dragged()) this.select(unitsInBox(bench.sim.army, start, end), shift);
        else if (shift && pressed !== undefined && bench.selected.has(pressed)) {
          this.select(
            [...bench.selected].filter((id) => id !== pressed),
            false,
          );
        } else this.select(pressed === undefined ? [] : [pressed], shift);
      },
    };
  }

  private order(start: Vec2, units: number[]): Gesture {
    const { bench } = this;
    const { orders, camera } = bench;
    const drag = new FormationDrag(start, {
      shape: orders.shape,
      clickDistance: CLICK_PIXELS * camera.pixel,
    });
    const stroke = [start];
    const radius = bench.sim.army.units.radius[bench.sim.army.rowOf(units[0])];
    const plan = (): ReturnType<FormationDrag['order']> => {
      const { to, formation } = drag.order();
      const style = orders.ranked ? 'ranked' : 'organic';
      return { to, ...(formation && { formation: { ...formation, style, loose: orders.loose } }) };
    };
    const ghosts = throttled(() => bench.sim.army.preview({ units, ...plan() }));
    return {
      move: (at) => {
        drag.moveTo(at);
        if (orders.shape !== 'curve' && orders.shape !== 'bezier') stroke.length = 1;
        stroke.push(at);
        ghosts.invalidate();
      },
      wheel: (steps) => {
        drag.ranks = Math.max(
          1,
          Math.min(units.length, (drag.ranks ?? this.ranksIn(stroke, units.length, radius)) + steps),
        );
        ghosts.invalidate();
      },
      paint: (mesh) => {
        mesh.polyline(stroke, 1.5 * camera.pixel, faded(PALETTE.chalk, 0.6));
        paintGhosts(mesh, ghosts.get(), radius, camera.pixel);
      },
      finish: ({ shift }) => {
        const { to, formation } = plan();
        const travel = {
          units,
          ...(formation && { formation }),
          ...((shift || orders.queue) && { queue: true }),
          pace: orders.rush ? 'rush' : 'march',
        } as const;
        bench.issue(
          orders.patrol ? { do: 'patrol', points: [to], ...travel } : { do: 'move', to, ...travel },
        );
        orders.patrol = false;
      },
    };
  }

  /** The ranks, or a column's files, that the dragged width gives. The wheel counts on from there. */
  private ranksIn(stroke: Vec2[], count: number, radius: number): number {
    const abreast = Math.floor(distance(stroke[0], stroke.at(-1)!) / (3 * radius)) + 1;
    return this.bench.orders.shape === 'column' ? abreast : Math.ceil(count / abreast);
  }
}
