import * as z from 'zod';
import { MAX_GRID_SIDE, rowFault } from '../../world/terrain/grid.ts';
import type { Shape } from '../../world/terrain/shape.ts';
import { coordinate, label, pair, positive } from '../fields.ts';

export const MAX_OBSTACLES = 100_000;
const MAX_POLYGON_POINTS = 100_000;
const MIN_LENGTH = 1e-3;

const length = positive.min(MIN_LENGTH);

const shapeFields = {
  rect: z
    .tuple([coordinate, coordinate, positive, positive])
    .readonly()
    .optional()
    .describe('x, y, width, height'),
  polygon: z.array(pair).min(3).max(MAX_POLYGON_POINTS).readonly().optional().describe('Corners, in order'),
};
const hasOneShape = ({ rect, polygon }: Shape) => !rect !== !polygon;
const ONE_SHAPE = 'needs either "rect" or "polygon", and not both';

export const shapeSchema = z.strictObject(shapeFields).refine(hasOneShape, ONE_SHAPE);
const obstacleFields = { name: label.optional(), ...shapeFields };

const patchSchema = z
  .strictObject({ surface: z.enum(['dirt', 'ice']), ...shapeFields })
  .refine(hasOneShape, ONE_SHAPE);

export const mapSchema = z
  .strictObject({
    size: z.tuple([length, length]).readonly().optional().describe('Width and height of open ground'),
    grid: z
      .array(z.string().min(1).max(MAX_GRID_SIDE))
      .min(1)
      .max(MAX_GRID_SIDE)
      .readonly()
      .optional()
      .describe('Rows of cells from the top: . G S are open, @ O T W are blocked'),
    cellSize: length.optional().describe('The side of a cell of the grid; 1 by default'),
    origin: pair.optional().describe('The top left corner; [0, 0] by default'),
    obstacles: z
      .array(z.strictObject(obstacleFields).refine(hasOneShape, ONE_SHAPE))
      .max(MAX_OBSTACLES)
      .readonly()
      .optional(),
    patches: z.array(patchSchema).max(MAX_OBSTACLES).readonly().optional().describe('Later ones lie on top'),
  })
  .superRefine(({ size, grid, cellSize, obstacles = [] }, context) => {
    const refuse = (message: string, ...path: PropertyKey[]) =>
      context.addIssue({ code: 'custom', message, path });
    if (!size === !grid) return refuse('needs either "size" or "grid", and not both');
    if (size && cellSize) return refuse('applies only to a map with a "grid"', 'cellSize');
    if (size && Math.max(...size) > 1e6 * Math.min(...size))
      return refuse('one side is over a million times the other', 'size');
    for (const [index, row] of (grid ?? []).entries()) {
      const fault = rowFault(row, grid![0].length);
      if (fault) return refuse(fault, 'grid', index);
    }
    const names = new Set<string>();
    for (const [index, { name }] of obstacles.entries()) {
      if (name === undefined) continue;
      if (names.has(name)) return refuse(`another obstacle is named "${name}"`, 'obstacles', index, 'name');
      names.add(name);
    }
  });

export const groundSetup = { map: mapSchema.optional() };

export const groundCommands = [
  z.strictObject({ do: z.literal('addObstacle'), ...obstacleFields }).refine(hasOneShape, ONE_SHAPE),
  z.strictObject({ do: z.literal('removeObstacle'), name: label }),
  z.strictObject({ do: z.literal('moveObstacle'), name: label, by: pair }),
] as const;

export type MapData = z.input<typeof mapSchema>;
export type Surface = z.output<typeof patchSchema>['surface'];
export type GroundCommand = z.output<(typeof groundCommands)[number]>;
export type GroundEvent = never;
