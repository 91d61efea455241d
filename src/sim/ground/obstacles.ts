import { InputError } from '../../world/input-error.ts';
import { areaOfShape, type Shape, shiftShape } from '../../world/terrain/shape.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { validate } from '../validate.ts';
import { type GroundCommand, MAX_OBSTACLES, shapeSchema } from './schema.ts';

type Described = Shape & { name?: string };

/** Makes obstacles to stand beside `existing` ones. Each unnamed one is named for its place in the list. */
export function createObstacles(
  described: readonly Described[],
  existing: readonly Obstacle[] = [],
): Obstacle[] {
  const taken = new Set([...existing, ...described].map(({ name }) => name));
  let number = existing.length;
  return described.map(({ name, rect, polygon }) => {
    number++;
    while (!name && taken.has(`obstacle-${number}`)) number++;
    const shape = rect ? { rect } : { polygon };
    return { name: name ?? `obstacle-${number}`, shape, ...areaOfShape(shape) };
  });
}

/** The obstacle that a command takes away and the one that it puts down. */
export function planEdit(
  command: GroundCommand,
  obstacles: readonly Obstacle[],
): { removed?: Obstacle; added?: Obstacle } {
  const named = obstacles.find(({ name }) => name === command.name);
  if (command.do === 'addObstacle') {
    if (named) throw new InputError(`there is already an obstacle named "${command.name}"`);
    if (obstacles.length >= MAX_OBSTACLES)
      throw new InputError(`a map holds at most ${MAX_OBSTACLES} obstacles`);
    return { added: createObstacles([command], obstacles)[0] };
  }
  if (!named) throw new InputError(`no obstacle is named "${command.name}"`);
  if (command.do === 'removeObstacle') return { removed: named };
  const shape = validate(shapeSchema, shiftShape(named.shape, command.by));
  return { removed: named, added: createObstacles([{ name: named.name, ...shape }])[0] };
}
