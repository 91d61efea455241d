import { areaOfShape, type Shape, shiftShape } from '../../world/terrain/shape.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { validate } from '../validate.ts';
import { checkRoomFor, findNamed, withNames } from './names.ts';
import type { GroundCommand } from './edit-schema.ts';
import { MAX_OBSTACLES, shapeSchema } from './schema.ts';

type Described = Shape & { name?: string; openTo?: Obstacle['openTo'] };

export type ObstacleCommand = Extract<GroundCommand, { do: `${string}Obstacle` | 'setGate' }>;

/** Makes obstacles to stand beside `existing` ones. */
export function createObstacles(
  described: readonly Described[],
  existing?: ReadonlyMap<string, Obstacle>,
): Obstacle[] {
  return withNames('obstacle', described, existing).map(({ name, rect, polygon, openTo }) => {
    const shape = rect ? { rect } : { polygon };
    return { name, shape, ...areaOfShape(shape), ...(openTo && { openTo }) };
  });
}

export function describeObstacle({ name, shape, openTo }: Obstacle): Described {
  return { name, ...shape, ...(openTo && { openTo }) };
}

/** The obstacle that a command takes away and the one that it puts down. */
export function planEdit(
  command: ObstacleCommand,
  obstacles: ReadonlyMap<string, Obstacle>,
): { removed?: Obstacle; added?: Obstacle } {
  if (command.do === 'addObstacle') {
    checkRoomFor('obstacle', obstacles, MAX_OBSTACLES, command.name);
    return { added: createObstacles([command], obstacles)[0] };
  }
  const named = findNamed('obstacle', obstacles, command.name);
  if (command.do === 'removeObstacle') return { removed: named };
  if (command.do === 'setGate') return { removed: named, added: { ...named, openTo: command.openTo } };
  const shape = validate(shapeSchema, shiftShape(named.shape, command.by));
  return { removed: named, added: createObstacles([{ ...describeObstacle(named), ...shape }])[0] };
}
