import { type Box, boxesTouch } from '../../math/vector.ts';
import { BoxTree } from '../box-tree.ts';
import { type Area, areaContains } from './shape.ts';

interface AreaBox extends Box {
  order: number;
}

/** Building the tree costs about as much as this many passes over the list. Most lists in a burst of edits never need it. */
const SCANS = 32;

const finders = new WeakMap<readonly Area[], AreaFinder<Area>>();

/** Finds the areas under a point. Where several overlap, the last in the list is on top. */
export class AreaFinder<Item extends Area> {
  private index?: BoxTree<AreaBox>;
  private scans = 0;

  private constructor(readonly items: readonly Item[]) {}

  /** The list must never change, since its finder is made only once. */
  static of<Item extends Area>(items: readonly Item[]): AreaFinder<Item> {
    if (!finders.has(items)) finders.set(items, new AreaFinder(items));
    return finders.get(items) as AreaFinder<Item>;
  }

  at(x: number, y: number): Item | undefined {
    const top = this.orderAt(x, y);
    return top < 0 ? undefined : this.items[top];
  }

  /** The place in the list of the area on top, or -1. */
  orderAt(x: number, y: number): number {
    if (this.items.length === 0) return -1;
    let top = -1;
    for (const { order } of this.search({ minX: x, minY: y, maxX: x, maxY: y }))
      if (order > top && areaContains(this.items[order], x, y)) top = order;
    return top;
  }

  /** The places in the list of those whose bounding boxes touch the box, lowest first. */
  near(box: Box): number[] {
    return this.search(box)
      .map(({ order }) => order)
      .sort((a, b) => a - b);
  }

  private search(box: Box): { order: number }[] {
    const { items } = this;
    if (this.scans < SCANS) {
      this.scans++;
      const found = [];
      for (let order = 0; order < items.length; order++)
        if (boxesTouch(items[order].box, box)) found.push({ order });
      return found;
    }
    this.index ??= new BoxTree(
      items.map(({ box: { minX, minY, maxX, maxY } }, order) => ({ minX, minY, maxX, maxY, order })),
    );
    return this.index.search(box);
  }
}
