import {
  Color,
  Entity,
  type ExcaliburGraphicsContext,
  GraphicsComponent,
  PointerButton,
  type PointerEvent,
  TransformComponent,
  vec,
  type Vector,
} from 'excalibur';
import type { FormationSystem } from './formation-system.ts';
import { type DragShape, FormationDrag, unitAt, unitsInBox } from './gestures.ts';
import { Unit } from './unit.ts';

/** In pixels on the screen. A shorter drag is a click. */
const CLICK_DISTANCE = 6;
const ABOVE_ALL = 1e6;

export interface FormationControlsOptions {
  /** Only this team's units can be selected. Any can by default. */
  team?: number;
  shape?: DragShape;
  color?: Color;
}

/** The usual mouse controls: left-drag selects, right-drag places a formation, and Shift adds or queues. */
export class FormationControls {
  /** The shape that the next drag makes. */
  shape: DragShape;
  private chosen: Entity[] = [];
  private box?: { from: Vector; to: Vector };
  private drag?: FormationDrag;

  /** Call it once the scene has its input: in `onInitialize` or later. */
  constructor(
    private readonly formations: FormationSystem,
    private readonly options: FormationControlsOptions = {},
  ) {
    this.shape = options.shape ?? 'line';
    const { scene } = formations;
    scene.input.pointers.on('down', (event) => this.press(event));
    scene.input.pointers.on('move', (event) => this.move(event));
    scene.input.pointers.on('up', (event) => this.release(event));
    scene.input.pointers.on('cancel', () => (this.box = this.drag = undefined));

    const transform = new TransformComponent();
    transform.z = ABOVE_ALL;
    const graphics = new GraphicsComponent({ onPostDraw: (context) => this.draw(context) });
    graphics.forceOnScreen = true;
    scene.add(new Entity([transform, graphics], 'formation controls'));
  }

  get selected(): readonly Entity[] {
    return (this.chosen = this.chosen.filter((actor) => actor.isActive && actor.get(Unit)?.id !== undefined));
  }

  set selected(actors: readonly Entity[]) {
    this.chosen = [...new Set(actors)];
  }

  private get clickDistance(): number {
    return CLICK_DISTANCE / this.formations.scene.camera.zoom;
  }

  private press({ button, worldPos }: PointerEvent): void {
    const { shape, clickDistance } = this;
    if (button === PointerButton.Right) this.drag = new FormationDrag(worldPos, { shape, clickDistance });
    else if (button !== PointerButton.Middle) this.box = { from: worldPos, to: worldPos };
  }

  private move({ worldPos }: PointerEvent): void {
    if (this.box) this.box.to = worldPos;
    this.drag?.moveTo(worldPos);
  }

  private release(event: PointerEvent): void {
    this.move(event);
    const { box, drag, formations } = this;
    const { shiftKey } = event.nativeEvent as MouseEvent;
    this.box = this.drag = undefined;
    if (drag) formations.issue({ do: 'move', units: this.selected, ...drag.order(), queue: shiftKey });
    else if (box) this.selected = [...(shiftKey ? this.selected : []), ...this.actorsIn(box.from, box.to)];
  }

  private actorsIn(from: Vector, to: Vector): Entity[] {
    const { army } = this.formations.sim;
    const { team } = this.options;
    const clicked = from.distance(to) <= this.clickDistance;
    const ids = clicked ? [unitAt(army, to, this.clickDistance) ?? []].flat() : unitsInBox(army, from, to);
    const actors = this.formations.actorsOf(ids);
    return team === undefined
      ? actors
      : actors.filter((actor) => (actor.get(Unit).options.team ?? 0) === team);
  }

  private draw(context: ExcaliburGraphicsContext): void {
    const { box, drag, selected } = this;
    const color = this.options.color ?? Color.White;
    const thickness = 2 / this.formations.scene.camera.zoom;
    const ring = (at: Vector, radius: number): void =>
      context.drawCircle(at, radius, Color.Transparent, color, thickness);
    for (const actor of selected)
      ring(actor.get(TransformComponent).globalPos, actor.get(Unit).options.radius + 2 * thickness);
    if (box) {
      const corners = [box.from, vec(box.to.x, box.from.y), box.to, vec(box.from.x, box.to.y)];
      corners.forEach((corner, index) =>
        context.drawLine(corner, corners[(index + 1) % 4], color, thickness),
      );
    }
    if (drag && selected.length > 0) {
      const units = selected.map((actor) => actor.get(Unit).id!);
      const radius = selected[0].get(Unit).options.radius;
      for (const { x, y } of this.formations.sim.army.preview({ units, ...drag.order() }).places)
        ring(vec(x, y), radius);
    }
  }
}
