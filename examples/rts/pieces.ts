import { Unit, type UnitOptions } from 'echelon-sandbox/excalibur';
import {
  Actor,
  Canvas,
  CollisionType,
  Color,
  type ExcaliburGraphicsContext,
  vec,
  type Vector,
} from 'excalibur';

export const [BLUE, ORANGE, NOBODY] = [0, 1, 2];
const COLOURS = ['#6cb8ff', '#ffa245', '#f4d64e'];

/** Lengths are in pixels, and `reload` is in ticks. A kind with no `speed` is a building. A worker's `damage` is its load. */
export interface Kind extends Partial<UnitOptions> {
  radius: number;
  range: number;
  health: number;
  damage: number;
  reload: number;
  cost?: number;
  splash?: number;
  /** An SVG path, in tenths of the radius. */
  art: string;
}

const DISC = 'M8 0A8 8 0 1 1 8-.1Z';
const FORT = 'M-9-4L-4-9H4L9-4V4L4 9H-4L-9 4ZM-4-4H4V4H-4Z';
// prettier-ignore
export const KINDS = {
  worker: { cost: 25, radius: 5, speed: 70, range: 3, health: 30, damage: 7, reload: 90, solid: false, art: DISC },
  sword: { cost: 25, radius: 7, speed: 65, range: 4, health: 60, damage: 7, reload: 45, role: 'heavy', art: 'M11 0L3 8A8.5 8.5 0 1 1 3-8Z' },
  archer: { cost: 35, radius: 6, speed: 60, range: 70, health: 30, damage: 6, reload: 60, role: 'ranged', art: 'M11 0L-8 9L-3 0L-8-9Z' },
  tank: { cost: 110, radius: 13, speed: 50, range: 100, health: 170, damage: 16, reload: 130, splash: 20, turnRadius: 20, role: 'ranged', art: 'M-8-7H8V7H-8ZM-4-4H3V-1H12V1H3V4H-4Z' },
  keep: { radius: 38, range: 90, health: 2500, damage: 12, reload: 40, art: FORT },
  tower: { radius: 18, range: 90, health: 450, damage: 12, reload: 40, art: FORT },
  mine: { radius: 22, range: 0, health: 4200, damage: 0, reload: 0, art: 'M-9 3L-6-7L3-9L9-2L7 7L-2 9ZM-6-7L0 0M9-2L0 0L-2 9L0 0' },
} satisfies Record<string, Kind>;

/** A unit or a building. A mine's health is the gold left in it. */
export class Piece extends Actor {
  health: number;
  /** Ticks until it can strike again. */
  reloading = 0;
  /** Where its last blow landed. */
  struck?: Vector;
  /** The mine from which a worker is carrying gold. */
  load?: Piece;
  /** A building that a soldier went for of its own accord. */
  chosen?: Piece;

  constructor(
    readonly kind: Kind,
    readonly team: number,
    pos: Vector,
  ) {
    const { radius, speed, range, role, solid, turnRadius } = kind;
    super({ pos, radius, collisionType: speed ? CollisionType.PreventCollision : CollisionType.Fixed });
    if (speed) this.addComponent(new Unit({ team, radius, speed, range, role, solid, turnRadius }));
    this.health = kind.health;
    this.rotation = team === ORANGE ? Math.PI : 0;
    const draw = (pen: CanvasRenderingContext2D): void => {
      pen.transform(radius / 10, 0, 0, radius / 10, 1.5 * radius, 1.5 * radius);
      Object.assign(pen, { fillStyle: COLOURS[team], strokeStyle: '#16201b', lineWidth: 12 / radius });
      pen.fill(new Path2D(kind.art));
      pen.stroke(new Path2D(kind.art));
    };
    this.graphics.use(new Canvas({ width: 3 * radius, height: 3 * radius, cache: true, quality: 2, draw }));
  }

  gapTo(other: Piece): number {
    return this.pos.distance(other.pos) - this.kind.radius - other.kind.radius;
  }

  /** Its shot, its load and its health bar, in the world's coordinates. */
  drawMarks(context: ExcaliburGraphicsContext): void {
    const { pos, struck, kind } = this;
    if (struck && this.reloading > kind.reload - 8) {
      context.drawLine(pos, struck, Color.fromHex('#fff6d0'), 1);
      if (kind.splash) context.drawCircle(struck, kind.splash, Color.fromHex('#ffd98066'));
    }
    if (this.load) context.drawCircle(pos, 3, Color.fromHex(COLOURS[NOBODY]));
    if (this.health === kind.health) return;
    const [corner, share] = [pos.sub(vec(kind.radius, kind.radius + 9)), this.health / kind.health];
    context.drawRectangle(corner, 2 * kind.radius, 3, Color.Black);
    context.drawRectangle(corner, 2 * kind.radius * share, 3, Color.fromHSL(share / 3, 0.8, 0.55));
  }
}
