import type { Vec2 } from '../../math/vector.ts';
import type { Tool } from '../input/gesture.ts';
import type { ToolName, Workbench } from '../workbench.ts';
import { CommandTool } from './command.ts';
import { eraseAt } from './erase.ts';
import { TileTool } from './lay-tiles.ts';
import { LinkTool } from './links.ts';
import { tidy } from './picking.ts';
import { PlaceTool } from './place.ts';
import { regionTool } from './region.ts';
import { CircuitTool } from './shape-circuit.ts';
import { SurfaceTool } from './surfaces.ts';
import { WallTool } from './walls.ts';

const MOUSE_BALL_PIXELS = 16;

/** A ball that exists while the button is down, and follows the pointer by commands so that it replays. */
function mouseBall(bench: Workbench): Tool {
  return {
    press({ at, secondary }) {
      if (secondary) return undefined;
      const { pixel } = bench.camera;
      const radius = bench.sim.balls.balls[0]?.radius ?? Number((MOUSE_BALL_PIXELS * pixel).toPrecision(2));
      const release = (): void => bench.issue({ do: 'mouseBall', to: null });
      const move = (to: Vec2): void => bench.issue({ do: 'mouseBall', to: tidy(to, pixel) });
      bench.issue({ do: 'mouseBall', to: tidy(at, pixel), radius });
      return { move, finish: release, cancel: release };
    },
  };
}

/** Gives the tool that the workbench has in hand. */
export function createTools(bench: Workbench): () => Tool {
  const tools: Record<ToolName, Tool> = {
    command: new CommandTool(bench),
    wall: new WallTool(bench, 'wall'),
    polygon: new WallTool(bench, 'polygon'),
    gate: new WallTool(bench, 'gate'),
    surface: new SurfaceTool(bench),
    link: new LinkTool(bench),
    unit: new PlaceTool(bench, 'unit'),
    car: new PlaceTool(bench, 'car'),
    ball: new PlaceTool(bench, 'ball'),
    cue: mouseBall(bench),
    erase: { press: ({ at, secondary }) => (secondary ? undefined : { finish: () => eraseAt(bench, at) }) },
    tiles: new TileTool(bench),
    circuit: new CircuitTool(bench),
    region: regionTool(bench),
  };
  return () => tools[bench.tool];
}
