import * as z from 'zod/mini';
import type { Box, Pair } from '../../math/vector.ts';
import { MAX_GRID_SIDE, rowFault } from '../../world/terrain/grid.ts';
import { type Base, boundsOf } from '../../world/terrain/outline.ts';
import type { Shape } from '../../world/terrain/shape.ts';
import {
  coordinate,
  integer,
  label,
  list,
  number,
  optional,
  pair,
  positive,
  withDefault,
} from '../fields.ts';

export const MAX_OBSTACLES = 100_000;
export const MAX_LINKS = 1000;
const MAX_POLYGON_POINTS = 100_000;
const MIN_LENGTH = 1e-3;
/** Factors further from 1 than this, either way, are surely slips. */
const MAX_FACTOR = 1000;
const MAX_LINK_SECONDS = 1e6;
/** An end may lie in the map's edge as in any wall, by this share of the longer side. */
const LINK_OVERHANG = 0.02;

const length = positive.check(z.gte(MIN_LENGTH));

export const size = z.readonly(z.tuple([length, length]));

const shapeFields = {
  rect: optional(z.readonly(z.tuple([coordinate, coordinate, positive, positive])), 'x, y, width, height'),
  polygon: optional(z.readonly(list(pair, 3, MAX_POLYGON_POINTS)), 'Corners, in order'),
};
export const hasOneShape = ({ rect, polygon }: Shape) => !rect !== !polygon;
export const ONE_SHAPE = 'needs either "rect" or "polygon", and not both';

export const shapeSchema = z.strictObject(shapeFields).check(z.refine(hasOneShape, ONE_SHAPE));
export const teams = z.readonly(list(z.union([integer(0, 255), label]), 0, 1000));
export const obstacleFields = {
  name: optional(label),
  ...shapeFields,
  openTo: optional(teams, 'The teams, and the passes, that it lets through'),
};
export const patchFields = { name: optional(label), surface: label, ...shapeFields };
export const linkFields = {
  name: optional(label),
  from: pair,
  to: pair,
  seconds: withDefault(number(0, MAX_LINK_SECONDS), 0, 'How long the crossing takes'),
  oneWay: withDefault(z.boolean(), false),
};

export const factor = number(0, MAX_FACTOR).check(
  z.refine((value) => value === 0 || value >= 1 / MAX_FACTOR, `must be 0, or at least ${1 / MAX_FACTOR}`),
);
export const surfacesSchema = z.readonly(z.record(label, factor));

export const layoutFields = {
  patches: optional(
    z.readonly(list(z.strictObject(patchFields).check(z.refine(hasOneShape, ONE_SHAPE)), 0, MAX_OBSTACLES)),
    'Later ones lie on top',
  ),
  surfaces: optional(surfacesSchema, "A factor on units' speed for each surface; 0 keeps them out"),
  links: optional(
    z.readonly(list(z.strictObject(linkFields), 0, MAX_LINKS)),
    'Teleporters, ferries, ladders and drops',
  ),
};

export const obstaclesSchema = optional(
  z.readonly(list(z.strictObject(obstacleFields).check(z.refine(hasOneShape, ONE_SHAPE)), 0, MAX_OBSTACLES)),
);

export const mapSchema = z
  .strictObject({
    size: optional(size, 'Width and height of open ground'),
    grid: optional(
      z.readonly(list(z.string().check(z.minLength(1), z.maxLength(MAX_GRID_SIDE)), 1, MAX_GRID_SIDE)),
      'Rows of cells from the top: . G E are open, @ O T are blocked, S is swamp and W is water',
    ),
    cellSize: optional(length, 'The side of a cell of the grid; 1 by default'),
    origin: optional(pair, 'The top left corner; [0, 0] by default'),
    obstacles: obstaclesSchema,
    ...layoutFields,
  })
  .check(z.superRefine(checkMap));

export const LINK_ENDS = ['from', 'to'] as const;

export function linkEndFault([x, y]: Pair, { minX, minY, maxX, maxY }: Box): string | undefined {
  const outside = Math.max(minX - x, x - maxX, minY - y, y - maxY);
  if (outside <= LINK_OVERHANG * Math.max(maxX - minX, maxY - minY)) return undefined;
  return `(${x}, ${y}) is off the map, which runs from (${minX}, ${minY}) to (${maxX}, ${maxY})`;
}

const NAMED = { obstacles: 'obstacle', patches: 'patch', links: 'link' } as const;

type NamedLists = { [Key in keyof typeof NAMED]?: readonly { name?: string }[] } & {
  links?: readonly { from: Pair; to: Pair }[];
};

export function checkMap(
  { size, grid, cellSize, origin, ...lists }: Base & NamedLists,
  context: z.core.$RefinementCtx,
): void {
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
  for (const key of Object.keys(NAMED) as (keyof typeof NAMED)[]) {
    const names = new Set<string>();
    for (const [index, { name }] of (lists[key] ?? []).entries()) {
      if (name === undefined) continue;
      if (names.has(name)) return refuse(`another ${NAMED[key]} is named "${name}"`, key, index, 'name');
      names.add(name);
    }
  }
  const links: readonly { from: Pair; to: Pair }[] = lists.links ?? [];
  // A grid with no rows has been refused already.
  for (const [index, link] of grid?.length === 0 ? [] : links.entries()) {
    for (const end of LINK_ENDS) {
      const fault = linkEndFault(link[end], boundsOf({ size, grid, cellSize, origin }));
      if (fault) return refuse(fault, 'links', index, end);
    }
  }
}

export const groundSetup = { map: optional(mapSchema) };

export type MapData = z.input<typeof mapSchema>;
export type LayoutData = Pick<z.output<typeof mapSchema>, keyof typeof layoutFields>;
export type GroundEvent = never;
