import { type Box, boxAround, boxesOverlap, fromPair } from '../math/vector.ts';
import type { Patch } from '../world/terrain/surfaces.ts';
import type { Shape } from '../world/terrain/shape.ts';
import { FLOOR_PREFIX } from './scene-surfaces.ts';

export type PatchData = Shape & { name: string; surface: string };

/** The patches that a game has added by command. They lie over the scene's. */
export function ownPatches(patches: readonly Patch[]): PatchData[] {
  return patches
    .filter(({ name }) => !name.startsWith(FLOOR_PREFIX))
    .map(({ name, surface, shape }) => ({ name, surface, ...shape }));
}

/**
 * The patches to remove, and then to add, so that `present` shows `levels` from the bottom up. A new patch goes on
 * top, so those that should cover it are laid again. It gives up once it has more than `limit` to add.
 */
export function patchEdits(
  present: readonly Patch[],
  levels: readonly PatchData[][],
  limit: number,
): { removed: string[]; added: PatchData[] } {
  const unmatched = new Map(present.map(({ name, box }) => [name, box]));
  const added: PatchData[] = [];
  const covered: Box[] = [];
  for (const level of levels) {
    const below = covered.slice();
    for (const patch of level) {
      const box = unmatched.get(patch.name);
      if (box && !below.some((other) => boxesOverlap(box, other))) unmatched.delete(patch.name);
      else if (added.push(patch) > limit) return { removed: [], added };
      else covered.push(box ?? boxAround(patch.polygon!.map(fromPair)));
    }
  }
  return { removed: [...unmatched.keys()], added };
}
