import type { Link } from '../../ai/navigation/path.ts';
import { type Box, boxAround, fromPair, type Pair, toPair } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { constant } from '../../world/plain-data.ts';
import { areaOfShape } from '../../world/terrain/shape.ts';
import { factorIn, foldedName, type Patch, surfacesOf } from '../../world/terrain/surfaces.ts';
import { DataError } from '../validate.ts';
import { checkRoomFor, findNamed, withNames } from './names.ts';
import type { GroundCommand } from './edit-schema.ts';
import { type LayoutData, LINK_ENDS, linkEndFault, MAX_LINKS, MAX_OBSTACLES } from './schema.ts';

/** What lies on a map apart from its obstacles. It never changes: an edit gives a new one. */
export interface MapLayout {
  readonly patches: readonly Patch[];
  readonly surfaces: Readonly<Record<string, number>>;
  readonly links: readonly Link[];
}

export type LayoutCommand = Extract<GroundCommand, { do: `${string}Patch` | `${string}Link` }>;

const EMPTY: MapLayout = { patches: [], surfaces: {}, links: [] };

function createPatches(described: NonNullable<LayoutData['patches']>, existing?: readonly Patch[]): Patch[] {
  return withNames('patch', described, existing).map(({ name, surface, rect, polygon }) => {
    const shape = rect ? { rect } : { polygon };
    return constant({ name, surface, shape, ...areaOfShape(shape) });
  });
}

function createLinks(described: NonNullable<LayoutData['links']>, existing?: readonly Link[]): Link[] {
  return withNames('link', described, existing).map(({ name, from, to, seconds, oneWay }) =>
    constant({ name, from: fromPair(from), to: fromPair(to), seconds, oneWay }),
  );
}

/** What the data leaves out is as in `before`. */
export function createLayout({ patches, surfaces, links }: LayoutData, before: MapLayout = EMPTY): MapLayout {
  return constant({
    patches: patches ? constant(createPatches(patches)) : before.patches,
    surfaces: surfaces ?? before.surfaces,
    links: links ? createLinks(links) : before.links,
  });
}

export function describeLayout({ patches, surfaces, links }: MapLayout): LayoutData {
  return {
    patches: patches.map(({ name, surface, shape }) => ({ name, surface, ...shape })),
    surfaces,
    links: links.map((link) => ({ ...link, from: toPair(link.from), to: toPair(link.to) })),
  };
}

/** The layout after a command, and where it differs. */
interface LayoutEdit {
  layout: MapLayout;
  box: Box;
}

/** Only a surface that lies nowhere yet can take a factor, so that the edit changes nothing outside its patch. */
function withFactor(
  { patches, surfaces }: MapLayout,
  { surface, factor }: { surface: string; factor?: number },
): MapLayout['surfaces'] {
  const known = factorIn(surfaces, surface) ?? 1;
  if (factor === undefined || factor === known) return surfaces;
  if (surfacesOf(patches).map(foldedName).includes(foldedName(surface)))
    throw new InputError(`"${surface}" is already on the map, with the factor ${known}`);
  return { ...surfaces, [surface]: factor };
}

export function checkLinkEnds(link: { from: Pair; to: Pair }, bounds: Box): void {
  for (const end of LINK_ENDS) {
    const fault = linkEndFault(link[end], bounds);
    if (fault) throw new DataError([end], fault);
  }
}

export function editLayout(layout: MapLayout, command: LayoutCommand): LayoutEdit {
  const { patches, links } = layout;
  const withPatches = (list: Patch[], { box }: Patch, surfaces = layout.surfaces): LayoutEdit => ({
    layout: constant({ ...layout, patches: constant(list), surfaces }),
    box,
  });
  const withLinks = (list: Link[], { from, to }: Link): LayoutEdit => ({
    layout: constant({ ...layout, links: list }),
    box: boxAround([from, to]),
  });
  switch (command.do) {
    case 'addPatch': {
      checkRoomFor('patch', patches, MAX_OBSTACLES, command.name);
      const [patch] = createPatches([command], patches);
      return withPatches([...patches, patch], patch, withFactor(layout, command));
    }
    case 'removePatch': {
      const patch = findNamed('patch', patches, command.name);
      return withPatches(patches.toSpliced(patches.indexOf(patch), 1), patch);
    }
    case 'addLink': {
      checkRoomFor('link', links, MAX_LINKS, command.name);
      const [link] = createLinks([command], links);
      return withLinks([...links, link], link);
    }
    case 'removeLink': {
      const link = findNamed('link', links, command.name);
      return withLinks(links.toSpliced(links.indexOf(link), 1), link);
    }
  }
}
