import { unitAt } from '../../excalibur/gestures.ts';
import { distance, type Pair, toPair, type Vec2 } from '../../math/vector.ts';
import { ROLES } from '../../sim/army/schema.ts';
import type { CommandInput } from '../../sim/schema.ts';
import { CLICK_PIXELS } from '../input/gesture.ts';
import type { Workbench } from '../workbench.ts';
import { carAt } from './picking.ts';

/** Removes bodies as an edit. Undo brings them back with new ids, which Redo must then remove. */
function eraseBodies(
  bench: Workbench,
  ids: number[],
  remove: (ids: number[]) => CommandInput,
  restore: CommandInput[],
): void {
  bench.edit(
    () => remove(ids),
    () => {
      ids = ids.map((_, index) => bench.sim.nextId + index);
      return restore;
    },
  );
}

export function eraseUnits(bench: Workbench, ids: number[]): void {
  if (ids.length === 0) return;
  const { army } = bench.sim;
  const { x, y, team, role, radius, topSpeed, heading } = army.units;
  const sets = new Map<string, Extract<CommandInput, { do: 'spawn' }> & { positions: Pair[] }>();
  for (const row of army.rowsOf(ids)) {
    const kind = {
      name: army.nameOf(row) || undefined,
      team: team[row],
      role: ROLES[role[row]],
      radius: radius[row],
      speed: topSpeed[row],
    };
    const key = JSON.stringify(kind);
    if (!sets.has(key))
      sets.set(key, {
        do: 'spawn',
        ...kind,
        facing: [Math.cos(heading[row]), Math.sin(heading[row])],
        positions: [],
      });
    sets.get(key)!.positions.push([x[row], y[row]]);
  }
  eraseBodies(bench, ids, (units) => ({ do: 'kill', units }), [...sets.values()]);
  bench.selected = new Set();
}

/** Deletes whatever is on top at a point. */
export function eraseAt(bench: Workbench, at: Vec2): void {
  const { sim } = bench;
  const slack = CLICK_PIXELS * bench.camera.pixel;
  const unit = unitAt(sim.army, at, slack);
  const car = carAt(sim, at, slack);
  const ball = sim.balls.balls.find((other) => distance(other, at) < other.radius + slack);
  if (car) {
    const { model, ...spec } = car.spec;
    const driver = sim.race.track ? { driver: sim.race.driving.driverOf(car) } : { manual: true };
    const restore = {
      do: 'addCars',
      name: car.name,
      model,
      spec,
      at: toPair(car),
      heading: car.heading,
      ...driver,
    } as const;
    eraseBodies(bench, [car.id], (ids) => ({ do: 'removeCar', car: ids }), [restore]);
  } else if (ball) {
    const { name, radius, mass, colour } = ball;
    const colours = colour ? [colour] : undefined;
    eraseBodies(bench, [ball.id], (ids) => ({ do: 'removeBall', ball: ids }), [
      { do: 'addBalls', name, radius, mass, colours, at: toPair(ball) },
    ]);
  } else if (unit !== undefined) eraseUnits(bench, [unit]);
  else eraseWallAt(bench, at);
}

export function eraseWallAt(bench: Workbench, { x, y }: Vec2): void {
  const obstacle = bench.sim.ground.terrain.obstacleAt(x, y);
  if (!obstacle) return;
  const {
    name,
    shape: { rect, polygon },
  } = obstacle;
  bench.edit(
    () => ({ do: 'removeObstacle', name }),
    () => [{ do: 'addObstacle', name, ...(rect ? { rect } : { polygon }) }],
  );
}
