import {
  type Actor,
  ColliderComponent,
  Color,
  Entity,
  type ExcaliburGraphicsContext,
  GraphicsComponent,
  type Keys,
  PointerButton,
  type PointerEvent,
  TransformComponent,
  vec,
  type Vector,
} from 'excalibur';
import type { Vec2 } from '../math/vector.ts';
import { UnitComponent } from '../sim/army/unit-component.ts';
import type { FormationSystem } from './formation-system.ts';
import { type DragShape, FormationDrag, targetAt, unitAt, unitsInBox, usualSight } from './gestures.ts';
import { Unit } from './unit.ts';

/** In pixels on the screen. A shorter drag is a click. */
const CLICK_DISTANCE = 6;
const ABOVE_ALL = 1e6;

export interface FormationControlsOptions {
  /** Only this team's units can be selected. Any can by default. */
  team?: number;
  shape?: DragShape;
  color?: Color;
  /** The gap at which an attack-move sees an enemy, in pixels. 16 radii by default. */
  sight?: number;
  /** A key that makes the next click an attack-move. */
  attackKey?: Keys;
  /** Whether a right-click on this enemy or fixed actor approaches it. If not, it is a move. All do by default. */
  isTarget?(actor: Entity): boolean;
}

/**
 * The usual mouse controls: left-drag selects, right-drag places a formation, a right-click on an enemy or a building
 * approaches it, Ctrl makes a move an attack-move, and Shift adds or queues.
 */
export class FormationControls<Body extends Entity = Actor> {
  /** The shape that the next drag makes. */
  shape: DragShape;
  /** While it is true, the left button gives an attack-move, and the right button gives that up. */
  isAttackArmed = false;
  private chosen: Body[] = [];
  /** What began the box or the drag. */
  private pressed?: PointerEvent;
  private box?: { from: Vector; to: Vector };
  private drag?: FormationDrag;
  /** As of the pointer's last event. */
  private isShiftHeld = false;
  private isCtrlHeld = false;
  private hover?: Vector;

  constructor(
    private readonly formations: FormationSystem<Body>,
    private readonly options: FormationControlsOptions = {},
  ) {
    this.shape = options.shape ?? 'line';
    const { scene } = formations;
    // A scene has no input until an engine starts it, which in a test may be never.
    if (scene.input) this.listen();
    else scene.once('initialize', () => this.listen());
  }

  get selected(): readonly Body[] {
    const { sim } = this.formations;
    const isLiving = (actor: Body): boolean =>
      actor.isActive && sim.entityOf(actor.get(Unit)?.id ?? -1) === actor;
    return (this.chosen = this.chosen.filter(isLiving));
  }

  set selected(actors: readonly Entity[]) {
    this.chosen = [...new Set(actors as Body[])];
  }

  private get selectedRows(): number[] {
    return this.selected.map((actor) => this.formations.sim.army.rowOf(actor.get(Unit).id!));
  }

  private get clickDistance(): number {
    return CLICK_DISTANCE / this.formations.scene.camera.zoom;
  }

  private listen(): void {
    const { scene } = this.formations;
    const { pointers } = scene.input;
    pointers.on('down', (event) => this.press(event));
    pointers.on('move', (event) => this.move(event));
    pointers.on('up', (event) => this.release(event));
    pointers.on('cancel', () => this.letGo());
    scene.input.keyboard.on('press', ({ key }) => {
      if (key === this.options.attackKey) this.isAttackArmed = this.selected.length > 0;
    });
    scene.on('deactivate', () => this.letGo());
    // Excalibur listens on the canvas alone, and passes a press on a frame later, when the pointer may have left.
    const canvas = scene.engine?.canvas;
    canvas?.addEventListener('pointerdown', ({ isTrusted, pointerId }) => {
      if (isTrusted && scene.isCurrentScene) canvas.setPointerCapture(pointerId);
    });

    const transform = new TransformComponent();
    transform.z = ABOVE_ALL;
    const graphics = new GraphicsComponent({ onPostDraw: (context) => this.draw(context) });
    graphics.forceOnScreen = true;
    const overlay = new Entity([transform, graphics], 'formation controls');
    // `scene.clear()` takes it away with the level.
    scene.on('preupdate', () => {
      if (!overlay.scene) scene.add(overlay);
    });
  }

  private press(event: PointerEvent): void {
    const { button, worldPos } = event;
    const { shape, clickDistance } = this;
    this.letGo();
    this.pressed = event;
    if (button === PointerButton.Middle) return;
    const isRight = button === PointerButton.Right;
    this.isAttackArmed &&= this.selected.length > 0;
    if (isRight && this.isAttackArmed) this.isAttackArmed = false;
    else if (isRight || this.isAttackArmed) this.drag = new FormationDrag(worldPos, { shape, clickDistance });
    else this.box = { from: worldPos, to: worldPos };
    this.move(event);
  }

  /** Excalibur gives a frame's presses first, then its releases and moves, even those that came before the press. */
  private continues({ pointerId, nativeEvent }: PointerEvent): boolean {
    const { pressed } = this;
    return (
      !!pressed && pointerId === pressed.pointerId && !(nativeEvent.timeStamp < pressed.nativeEvent.timeStamp)
    );
  }

  private move(event: PointerEvent): void {
    this.hover = event.screenPos;
    if (!this.continues(event)) return;
    ({ shiftKey: this.isShiftHeld, ctrlKey: this.isCtrlHeld } = event.nativeEvent as MouseEvent);
    if (this.box) this.box.to = event.worldPos;
    this.drag?.moveTo(event.worldPos);
  }

  private release(event: PointerEvent): void {
    if (!this.continues(event)) return;
    this.move(event);
    const { box, drag, isShiftHeld } = this;
    this.letGo();
    if (drag) this.give(drag);
    else if (box) this.selected = [...(isShiftHeld ? this.selected : []), ...this.actorsIn(box.from, box.to)];
  }

  private give(drag: FormationDrag): void {
    const { formations, selected: units, isShiftHeld: queue } = this;
    const target = drag.isClick && this.targetAt(drag.start);
    const { sight = usualSight(formations.sim.army, this.selectedRows) } = this.options;
    const engage = this.isAttackArmed || this.isCtrlHeld ? { sight } : undefined;
    this.isAttackArmed &&= queue;
    formations.issue(
      target
        ? { do: 'approach', units, target, queue }
        : { do: 'move', units, ...drag.order(), engage, queue },
    );
  }

  private targetAt(point: Vec2): Entity | undefined {
    const { formations, selectedRows, options } = this;
    const { sim } = formations;
    const found = targetAt(sim.army, sim.ground.terrain, selectedRows, point, this.clickDistance);
    const actor = typeof found === 'number' ? sim.entityOf(found) : found && formations.ownerOf(found.name);
    return actor && (options.isTarget?.(actor) ?? true) ? actor : undefined;
  }

  private letGo(): void {
    this.pressed = this.box = this.drag = undefined;
  }

  private actorsIn(from: Vector, to: Vector): Body[] {
    const { army } = this.formations.sim;
    const { team } = this.options;
    const clicked = from.distance(to) <= this.clickDistance;
    const ids = clicked ? [unitAt(army, to, this.clickDistance) ?? []].flat() : unitsInBox(army, from, to);
    const actors = this.formations.actorsOf(ids);
    return team === undefined ? actors : actors.filter((actor) => actor.get(UnitComponent).team === team);
  }

  private draw(context: ExcaliburGraphicsContext): void {
    const { box, drag, selected } = this;
    const color = this.options.color ?? Color.White;
    const thickness = 2 / this.formations.scene.camera.zoom;
    const ring = (at: Vector, radius: number, pen: Color = color): void =>
      context.drawCircle(at, radius, Color.Transparent, pen, thickness);
    for (const actor of selected)
      ring(actor.get(TransformComponent).globalPos, actor.get(UnitComponent).radius + 2 * thickness);
    const frame = (from: Vector, to: Vector, pen: Color): void =>
      [from, vec(to.x, from.y), to, vec(from.x, to.y)].forEach((corner, index, corners) =>
        context.drawLine(corner, corners[(index + 1) % 4], pen, thickness),
      );
    if (box) return frame(box.from, box.to, color);
    if (selected.length === 0) return;

    const pointer = this.hover && this.formations.scene.engine.screen.screenToWorldCoordinates(this.hover);
    const target = pointer && (drag?.isClick ?? true) && this.targetAt(drag?.start ?? pointer);
    if (target && !target.has(UnitComponent)) {
      const { topLeft, bottomRight } = target.get(ColliderComponent).bounds;
      return frame(topLeft, bottomRight, Color.Red);
    }
    if (target) {
      const { radius } = target.get(UnitComponent);
      return ring(target.get(TransformComponent).globalPos, radius + 2 * thickness, Color.Red);
    }
    if (pointer && this.isAttackArmed) for (const size of [2, 6]) ring(pointer, size * thickness, Color.Red);
    if (drag) {
      const { places, radii } = this.formations.sim.army.preview({
        units: selected.map((actor) => actor.get(Unit).id!),
        ...drag.order(),
        queue: this.isShiftHeld,
      });
      places.forEach(({ x, y }, index) => ring(vec(x, y), radii[index]));
    }
  }
}
