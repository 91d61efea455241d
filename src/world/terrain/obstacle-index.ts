import RBush from 'rbush';
import type { Box } from '../../math/vector.ts';
import { queryFor } from '../box-tree.ts';
import type { Area, Shape } from './shape.ts';

export interface Obstacle extends Area {
  readonly name: string;
  readonly shape: Shape;
  /** The teams, and the passes, that it lets through. */
  readonly openTo?: readonly (number | string)[];
}

/** More than this are put in order by one pass over the whole list. */
const FEW = 32;

/** Finds the obstacles of a list by place and by name. Moving on to a list that is much the same costs little. */
export class ObstacleIndex {
  readonly byName = new Map<string, Obstacle>();
  /** In no particular order. */
  readonly gates = new Set<Obstacle>();
  private list: readonly Obstacle[] = [];
  private readonly tree = new RBush<Box>();
  private readonly owners = new WeakMap<Box, Obstacle>();

  /** The list must never change. */
  moveTo(list: readonly Obstacle[]): this {
    if (list === this.list) return this;
    const { byName, gates, tree, owners } = this;
    let [removed, added] = differingPart(this.list, list);
    this.list = list;
    if (4 * removed.length > list.length) {
      for (const part of [byName, gates, tree]) part.clear();
      [removed, added] = [[], list];
    }
    for (const obstacle of removed) {
      byName.delete(obstacle.name);
      gates.delete(obstacle);
      tree.remove(queryFor(obstacle.box), (_, entry) => owners.get(entry) === obstacle);
    }
    const entries = added.map((obstacle) => {
      byName.set(obstacle.name, obstacle);
      if (obstacle.openTo) gates.add(obstacle);
      const entry = queryFor(obstacle.box);
      owners.set(entry, obstacle);
      return entry;
    });
    tree.load(entries);
    return this;
  }

  /** Those whose boxes touch this one, in the order of the list. */
  near(box: Box): Obstacle[] {
    const { list } = this;
    const found = this.tree.search(queryFor(box)).map((entry) => this.owners.get(entry)!);
    if (found.length < 2) return found;
    if (found.length <= FEW) {
      const places = found.map((obstacle) => list.indexOf(obstacle));
      return places.sort((a, b) => a - b).map((at) => list[at]);
    }
    const wanted = new Set(found);
    return list.filter((obstacle) => wanted.has(obstacle));
  }
}

/** What is left of two lists without the start and the end that they share. It reads none of the items. */
export function differingPart<Item>(
  a: readonly Item[],
  b: readonly Item[],
): [readonly Item[], readonly Item[]] {
  const shortest = Math.min(a.length, b.length);
  let [start, aEnd, bEnd] = [0, a.length, b.length];
  while (start < shortest && a[start] === b[start]) start++;
  for (; aEnd > start && bEnd > start && a[aEnd - 1] === b[bEnd - 1]; bEnd--) aEnd--;
  return [a.slice(start, aEnd), b.slice(start, bEnd)];
}
