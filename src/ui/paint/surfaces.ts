import { createRandom, nextBetween } from '../../math/random.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { type Box, boxAround, boxesOverlap } from '../../math/vector.ts';
import { lookOf } from '../../scenario/surface-looks.ts';
import type { Ground } from '../../sim/ground/ground.ts';
import { AreaFinder } from '../../world/terrain/area-finder.ts';
import { Outline } from '../../world/terrain/outline.ts';
import { cornersOf, growBox } from '../../world/terrain/shape.ts';
import type { Patch } from '../../world/terrain/surfaces.ts';
import { Terrain } from '../../world/terrain/terrain.ts';
import { RIPPLE, SPECKS, TREE, TUFT } from '../art/scenery-sprites.ts';
import { type Colour, colour, faded, mixed } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { forEachTriangle } from './shapes.ts';
import { type WallPicture, wallPictureOf } from './walls.ts';

/** One mark of texture for so many bodies' worth of ground, and the most on one group. */
const GRAINS_A_MARK = 7;
const MOST_MARKS = 3000;
const SPRITES = { ripples: RIPPLE, specks: SPECKS, tufts: TUFT, trees: TREE };

/** Patches of one surface that are drawn as one, with no seams between them. */
export interface PatchGroup {
  surface: string;
  colour: Colour;
  patches: readonly Patch[];
  terrain: Terrain;
  wallPicture: WallPicture;
  /** The map's, when it was made. */
  bounds: Box | undefined;
}

/** Each patch joins the last group of its surface, unless that would put it under one that it lies on. */
function groupsOf(patches: readonly Patch[]): Patch[][] {
  const groups: Patch[][] = [];
  const lastOf = new Map<string, number>();
  const groupAt: number[] = [];
  for (const [order, patch] of patches.entries()) {
    const last = lastOf.get(patch.surface) ?? -1;
    const isOver = (other: number): boolean =>
      groupAt[other] > last && boxesOverlap(patches[other].box, patch.box);
    if (last < 0 || AreaFinder.of(patches).near(patch.box).some(isOver))
      lastOf.set(patch.surface, groups.push([]) - 1);
    groupAt[order] = lastOf.get(patch.surface)!;
    groups[groupAt[order]].push(patch);
  }
  return groups;
}

/** By their first patch, so that an edit makes again only the group that it touches. */
const patchGroups = new WeakMap<Patch, PatchGroup>();

function patchGroupOf(patches: readonly Patch[], bounds: Box | undefined): PatchGroup {
  const [first] = patches;
  const known = patchGroups.get(first);
  const isSame =
    known?.patches.length === patches.length && patches.every((each, at) => each === known.patches[at]);
  if (isSame && known.bounds === bounds) return known;
  const { minX, minY, maxX, maxY } = bounds ?? growBox(boxOf(patches), 1);
  const terrain = new Terrain(
    Outline.of({ origin: [minX, minY], size: [maxX - minX, maxY - minY] }, patches),
  );
  const { surface } = first;
  const group = {
    surface,
    colour: surfaceColour(surface),
    patches,
    terrain,
    wallPicture: wallPictureOf(terrain),
    bounds,
  };
  patchGroups.set(first, group);
  return group;
}

const boxOf = (patches: readonly Patch[]): Box => boxAround(patches.flatMap(({ box }) => cornersOf(box)));

export const surfaceColour = (surface: string): Colour => colour(lookOf(surface).colour);

/** From the bottom up. */
export function patchGroupsOf({ patches, terrain }: Ground): PatchGroup[] {
  return groupsOf(patches).map((group) => patchGroupOf(group, terrain.bounds));
}

/** `grain` is the size of a typical body, which sets the size of the details. */
export function paintSurfaces(mesh: QuadMesh, ground: Ground, grain: number, pixel: number): void {
  for (const group of patchGroupsOf(ground)) {
    const { wallPicture, colour: base, surface } = group;
    forEachTriangle(wallPicture.solid, (a, b, c) => mesh.triangle(a, b, c, base));
    // From far off the details are under a pixel, and a large map has tens of thousands of edges.
    if (grain < pixel) continue;
    const { texture } = lookOf(surface);
    const rim = mixed(base, texture === 'ripples' ? PALETTE.chalk : PALETTE.ink, 0.22);
    const width = Math.max(1.5 * pixel, grain / 6);
    for (const { ax, ay, bx, by, nx, ny } of wallPicture.walls) {
      const [dx, dy] = [-0.4 * width * nx, -0.4 * width * ny];
      mesh.line({ x: ax + dx, y: ay + dy }, { x: bx + dx, y: by + dy }, width, rim);
    }
    paintTexture(mesh, group, grain);
  }
}

function paintTexture(
  mesh: QuadMesh,
  { surface, colour: base, patches, terrain }: PatchGroup,
  grain: number,
): void {
  const { texture } = lookOf(surface);
  if (!texture) return;
  const { minX, minY, maxX, maxY } = boxOf(patches);
  const marks = Math.min(MOST_MARKS, ((maxX - minX) * (maxY - minY)) / (GRAINS_A_MARK * grain * grain));
  const tint = texture === 'trees' ? PALETTE.leaves[1] : faded(mixed(base, PALETTE.chalk, 0.3), 0.6);
  const random = createRandom(3);
  for (let mark = 0; mark < marks; mark++) {
    const [x, y] = [nextBetween(random, minX, maxX), nextBetween(random, minY, maxY)];
    const size = grain * nextBetween(random, 0.45, 0.8) * (texture === 'trees' ? 1.5 : 1);
    const { bounds } = terrain;
    const isOnMap = x > bounds!.minX && x < bounds!.maxX && y > bounds!.minY && y < bounds!.maxY;
    if (!isOnMap || terrain.isOpen(x, y)) continue;
    const walls = terrain.wallsNear(boxAround([{ x, y }], size));
    if (!walls.some((wall) => distanceToSegment(wall, x, y) < size))
      mesh.sprite(SPRITES[texture], x, y, size, 0, tint);
  }
}
