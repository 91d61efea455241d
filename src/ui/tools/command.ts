import { unitAt, unitsInBox } from '../../excalibur/gestures.ts';
import { boxAround, distance, type Vec2 } from '../../math/vector.ts';
import { faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import { chooseCar } from '../input/driving-input.ts';
import { paintAim } from '../paint/targets.ts';
import type { Workbench } from '../workbench.ts';
import { type PickedTarget, aimAt, approach, faceGesture } from './aim.ts';
import { eraseUnits } from './erase.ts';
import { type Click, OrderDrag } from './order-drag.ts';
import { carAt } from './picking.ts';

/** Selects units and cars, and gives orders. */
export class CommandTool implements Tool {
  constructor(private readonly bench: Workbench) {}

  press(press: Press): Gesture | undefined {
    const { bench } = this;
    const units = bench.selectedIds;
    const slack = CLICK_PIXELS * bench.camera.pixel * (press.touch ? 2 : 1);
    const unit = unitAt(bench.sim.army, press.at, slack);
    if (units.length > 0 && bench.orders.face) return faceGesture(bench, press.at, slack);
    // A finger has no right button. With units selected it gives orders, and only a tap on a friend selects.
    if (units.length > 0 && (press.secondary || press.touch || bench.isArmed)) {
      const aim = aimAt(bench, press.at, slack);
      const click = aim === undefined ? this.tapOn(unit, press) : this.clickOn(aim, press);
      return new OrderDrag(bench, press.at, units, { slack, click });
    }
    if (press.secondary) return undefined;
    if (press.double && unit !== undefined) {
      this.select(this.sameKindInView(unit), press.shift);
      return {};
    }
    const car = carAt(bench.sim, press.at, slack * 2);
    if (car && unit === undefined) chooseCar(bench, car.id);
    return bench.sim.army.units.rows > 0 ? this.boxSelect(press.at, unit) : undefined;
  }

  paint(mesh: QuadMesh, pointer: Vec2 | undefined): void {
    const aim = pointer && aimAt(this.bench, pointer, CLICK_PIXELS * this.bench.camera.pixel);
    if (aim !== undefined) paintAim(mesh, this.bench, aim, PALETTE.rose);
  }

  caption(pointer: Vec2): string | undefined {
    const { orders, isArmed, camera } = this.bench;
    if (aimAt(this.bench, pointer, CLICK_PIXELS * camera.pixel) !== undefined)
      return isArmed ? 'Approach' : 'Right-click to approach';
    if (orders.patrol) return orders.attack ? 'Patrol and attack' : 'Patrol';
    return orders.attack ? 'Attack-move' : orders.face ? 'Face' : undefined;
  }

  erase(): void {
    eraseUnits(this.bench, this.bench.selectedIds);
  }

  private clickOn(aim: PickedTarget, { double }: Press): Click {
    return {
      paint: (mesh) => paintAim(mesh, this.bench, aim, PALETTE.rose),
      finish: ({ shift }) => {
        approach(this.bench, aim, shift, double);
        if (!shift) this.bench.disarm();
      },
    };
  }

  private tapOn(unit: number | undefined, { touch, double }: Press): Click | undefined {
    if (unit === undefined || !touch || this.bench.isArmed) return undefined;
    return { finish: () => this.select(double ? this.sameKindInView(unit) : [unit], false) };
  }

  private select(ids: number[], add: boolean): void {
    this.bench.selected = add ? [...this.bench.selected, ...ids] : ids;
  }

  private sameKindInView(id: number): number[] {
    const { army } = this.bench.sim;
    const { team, role, radius, kind, solid, turnRadius } = army.units;
    const { minX, minY, maxX, maxY } = this.bench.camera.visible;
    const like = army.rowOf(id);
    return unitsInBox(army, { x: minX, y: minY }, { x: maxX, y: maxY }).filter((other) =>
      [team, role, radius, kind, solid, turnRadius].every(
        (column) => column[army.rowOf(other)] === column[like],
      ),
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
}
