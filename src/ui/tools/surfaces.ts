import type { Vec2 } from '../../math/vector.ts';
import { USUAL_SURFACES } from '../../scenario/map-scene.ts';
import type { Shape } from '../../world/terrain/shape.ts';
import { factorIn, surfacesOf } from '../../world/terrain/surfaces.ts';
import { faded } from '../gfx/colour.ts';
import { type QuadMesh, RING } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Gesture, Press, Tool } from '../input/gesture.ts';
import { surfaceColour } from '../paint/surfaces.ts';
import { extentOf, grainOf } from '../scenes/extent.ts';
import type { Edit, WrittenCommand } from '../session/document.ts';
import type { Workbench } from '../workbench.ts';
import { erasePatchAt, patchAt } from './erase.ts';
import { keepGaits } from './gaits.ts';
import { checkOnField, type Drawing, outlineDrag, strokeDrag } from './outline-drag.ts';
import { freshName } from './picking.ts';

const STROKE_BODIES = 6;
const STROKE_SHARE = 0.1;

/** The factor that the scene has settled on, by naming the surface or by having it, now or at another time. */
function settledFactor({ session, sim: { ground } }: Workbench, surface: string): number | undefined {
  const given = factorIn(ground.surfaces, surface);
  if (given !== undefined) return given;
  const { map, commands } = session.scenario;
  if (
    surfacesOf(ground.patches).includes(surface) ||
    map?.patches?.some((patch) => patch.surface === surface)
  )
    return 1;
  const [first] = commands.filter((command) => lays(command, surface));
  return first && (first.factor ?? 1);
}

function lays<Command extends WrittenCommand>(
  command: Command,
  surface: string,
): command is Extract<Command, { do: 'addPatch' }> {
  return command.do === 'addPatch' && command.surface === surface;
}

/** The factor on speed that a surface has in the scene, or will have once it is painted. */
export function factorOf(bench: Workbench, surface: string): number {
  return (
    settledFactor(bench, surface) ?? bench.brush.factors.get(surface) ?? USUAL_SURFACES.get(surface) ?? 1
  );
}

function withFactor(surface: string, factor: number): Edit {
  return (source) => {
    const { map } = source;
    const commands = source.commands?.map((command) => {
      if (!lays(command, surface)) return command;
      const { factor: _factor, ...patch } = command;
      return map ? patch : { ...patch, factor };
    });
    return {
      ...source,
      ...(commands && { commands }),
      ...(map && { map: { ...map, surfaces: { ...map.surfaces, [surface]: factor } } }),
    };
  };
}

/** For a surface that the scene has, this holds from the scene's start. */
export function setFactor(bench: Workbench, surface: string, factor: number): void {
  if (factor === factorOf(bench, surface)) return;
  if (settledFactor(bench, surface) === undefined) bench.brush.factors.set(surface, factor);
  else bench.change(withFactor(surface, factor));
}

/** The patch carries a factor that the map does not give, since a change of the map would play the scene again. */
export function paintPatch(bench: Workbench, surface: string, shape: Shape): void {
  const factor = factorOf(bench, surface);
  const isOnMap = Object.hasOwn(bench.session.scenario.map?.surfaces ?? {}, surface);
  const name = freshName(bench, surface.slice(0, 100));
  bench.inOneStep(() => {
    if (!surfacesOf(bench.sim.ground.patches).includes(surface)) keepGaits(bench, surface);
    bench.issue({ do: 'addPatch', name, surface, ...(!isOnMap && factor !== 1 && { factor }), ...shape });
  });
}

/** Unless the user has chosen, a stroke is a few bodies wide, and a small part of the field. */
export function strokeWidth({ brush, sim }: Workbench): number {
  if (brush.width) return brush.width;
  const { minX, minY, maxX, maxY } = extentOf(sim);
  const most = STROKE_SHARE * Math.min(maxX - minX, maxY - minY);
  return Number(Math.min(STROKE_BODIES * grainOf(sim), most).toPrecision(1));
}

/** Paints patches of the brush's surface, and deletes them on a right click. */
export class SurfaceTool implements Tool {
  private pointer?: Vec2;

  constructor(private readonly bench: Workbench) {}

  press({ at, secondary }: Press): Gesture | undefined {
    const { bench } = this;
    if (secondary) return patchAt(bench, at) && { finish: () => erasePatchAt(bench, at) };
    const { surface, manner } = bench.brush;
    const { pixel } = bench.camera;
    const drawing: Drawing = {
      colour: surfaceColour(surface),
      made(shape, polygon) {
        checkOnField(bench, polygon, 'A patch');
        paintPatch(bench, surface, shape);
      },
    };
    return manner === 'stroke'
      ? strokeDrag(at, strokeWidth(bench), pixel, drawing)
      : outlineDrag(at, manner === 'outline', pixel, drawing);
  }

  erase(): void {
    if (this.pointer) erasePatchAt(this.bench, this.pointer);
  }

  paint(mesh: QuadMesh, pointer: Vec2 | undefined): void {
    const { bench } = this;
    this.pointer = pointer;
    if (pointer && bench.brush.manner === 'stroke')
      mesh.sprite(RING, pointer.x, pointer.y, strokeWidth(bench) / 2, 0, faded(PALETTE.chalk, 0.35));
  }
}
