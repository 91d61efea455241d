import { distance, type Pair, type Vec2 } from '../../math/vector.ts';
import { traitFields } from '../../sim/army/traits.ts';
import type { CommandInput } from '../../sim/schema.ts';
import { faded } from '../gfx/colour.ts';
import { type QuadMesh, RING } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from '../input/gesture.ts';
import type { Workbench } from '../workbench.ts';
import { keysOf } from './gaits.ts';
import { freshName, tidy } from './picking.ts';

/** A thrown ball covers the length of the drag this many times a second. */
const THROW_RATE = 2;
/** The range of ranged units, in radii. */
const BOWSHOT = 12;
const USUAL_RADIUS = traitFields.radius.def.defaultValue;

/** Puts down units, a car or a ball at the press. A drag gives the facing or the throw. */
export class PlaceTool implements Tool {
  constructor(
    private readonly bench: Workbench,
    private readonly kind: 'unit' | 'car' | 'ball',
  ) {}

  press({ at, secondary }: Press): Gesture | undefined {
    if (secondary) return undefined;
    const { pixel } = this.bench.camera;
    let end = at;
    return {
      move: (to) => (end = to),
      paint: (mesh) => {
        this.paint(mesh, at);
        mesh.arrow(at, end, 2 * pixel, PALETTE.amber);
      },
      finish: () => {
        const dragged = distance(at, end) > CLICK_PIXELS * pixel;
        const drag = dragged ? tidy({ x: end.x - at.x, y: end.y - at.y }, pixel) : undefined;
        this.bench.issue(this.command(tidy(at, pixel), drag));
      },
    };
  }

  paint(mesh: QuadMesh, pointer: Vec2 | undefined): void {
    if (pointer)
      mesh.sprite(RING, pointer.x, pointer.y, 10 * this.bench.camera.pixel, 0, faded(PALETTE.amber, 0.8));
  }

  /** New bodies are the size of those there already. */
  private command(at: Pair, drag: Pair | undefined): CommandInput {
    const { brush, sim } = this.bench;
    const name = freshName(this.bench, this.kind === 'unit' ? 'squad' : this.kind);
    if (this.kind === 'unit') {
      const { count, team, role, gait } = brush;
      const { radius, speed } = sim.setup.units.find((set) => set.turnRadius === 0 && set.speed > 0) ?? {};
      const size = radius ?? USUAL_RADIUS;
      return {
        do: 'spawn',
        name,
        at,
        count,
        team,
        role,
        radius,
        speed,
        ...keysOf(gait, sim.ground, size),
        range: role === 'ranged' ? BOWSHOT * size : undefined,
        facing: drag,
      };
    }
    if (this.kind === 'car') {
      const heading = drag && Number(Math.atan2(drag[1], drag[0]).toFixed(3));
      return {
        do: 'addCars',
        name,
        at,
        heading,
        model: brush.model,
        ...(!sim.race.track && { manual: true }),
      };
    }
    const { radius = 1, mass } = sim.balls.balls[0] ?? {};
    const velocity = drag && ([drag[0] * THROW_RATE, drag[1] * THROW_RATE] as const);
    return { do: 'addBalls', name, at, radius, mass, velocity };
  }
}
