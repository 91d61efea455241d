import * as z from 'zod/mini';
import type { Kind, Link } from '../../ai/navigation/path.ts';
import type { Box } from '../../math/vector.ts';
import { Outline } from '../../world/terrain/outline.ts';
import { type BarredGround, Speeds, surfacesOf } from '../../world/terrain/surfaces.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { integer, optional } from '../fields.ts';
import { validate } from '../validate.ts';
import type { MapLayout } from './layout.ts';
import { surfacesSchema } from './schema.ts';

const kindSchema = z.object({
  surfaces: optional(surfacesSchema),
  team: optional(integer(0, 255)),
  pass: optional(z.string()),
  flies: optional(z.boolean()),
});

/** A checked copy, in which two kinds that say the same are the same to the letter. */
export function tidyKind(kind: Kind): Kind {
  const { surfaces = {}, team, pass, flies } = validate(kindSchema, kind);
  if (flies) return { flies };
  const entries = Object.entries(surfaces).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    ...(entries.length > 0 && { surfaces: Object.fromEntries(entries) }),
    ...(team !== undefined && { team }),
    ...(pass && { pass }),
  };
}

const NONE: readonly never[] = [];

export function speedsOf(kind: Kind, { patches, surfaces }: MapLayout): Speeds {
  if (kind.flies) return new Speeds(NONE);
  return new Speeds(patches, surfaces, kind.surfaces);
}

export function linksOf(kind: Kind, { links }: MapLayout): readonly Link[] {
  return kind.flies ? NONE : links;
}

/** What stops a kind that does not fly. */
export interface Blockers {
  readonly obstacles: readonly Obstacle[];
  readonly barring: BarredGround | undefined;
  /** The same for two kinds that the same things stop. */
  readonly key: string;
}

/** Every obstacle, and no surface. */
export function allObstacles(obstacles: readonly Obstacle[]): Blockers {
  return { obstacles, barring: undefined, key: '' };
}

export function solidsOf(
  kind: Kind,
  obstacles: readonly Obstacle[],
  layout: MapLayout,
  allGates: Iterable<Obstacle> = obstacles,
): Blockers {
  const { patches } = layout;
  const speeds = speedsOf(kind, layout);
  const surfaces = surfacesOf(patches).filter((surface) => speeds.of(surface) === 0);
  const isOpen = ({ openTo }: Obstacle): boolean =>
    openTo?.some((entry) => entry === kind.team || entry === kind.pass) ?? false;
  const gates = [...allGates]
    .filter(isOpen)
    .map(({ name }) => name)
    .sort();
  if (gates.length + surfaces.length === 0) return allObstacles(obstacles);
  return {
    obstacles: gates.length > 0 ? obstacles.filter((obstacle) => !isOpen(obstacle)) : obstacles,
    barring: surfaces.length > 0 ? { patches, surfaces } : undefined,
    key: JSON.stringify([surfaces, gates]),
  };
}

/** All that stops a flyer. */
export function outlineOfBounds({ minX, minY, maxX, maxY }: Box): Outline<Obstacle> {
  return Outline.of({ origin: [minX, minY], size: [maxX - minX, maxY - minY] }, []);
}
