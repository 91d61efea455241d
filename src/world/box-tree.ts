import RBush from 'rbush';
import type { Box } from '../math/vector.ts';

/** All of rbush's trees run the same code, which slows severalfold once it has met more than four layouts of box. */
class TreeEntry<Item> implements Box {
  minX = NaN;
  minY = NaN;
  maxX = NaN;
  maxY = NaN;

  constructor(
    box: Box,
    public item: Item,
  ) {
    this.cover(box);
  }

  cover({ minX, minY, maxX, maxY }: Box): void {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
  }
}

/** The box, in the layout that rbush's searches are used to. */
export function queryFor(box: Box): Box {
  return new TreeEntry(box, undefined);
}

/** Things that do not move, in an rbush. */
export class BoxTree<Item extends Box> {
  private readonly tree = new RBush<TreeEntry<Item>>();

  constructor(items: readonly Item[] = []) {
    this.load(items);
  }

  load(items: readonly Item[]): void {
    this.tree.load(items.map((item) => new TreeEntry(item, item)));
  }

  /** Holds these in place of all that it did. It uses its entries again, which would otherwise live just long enough to fill the old generation. */
  reload(items: readonly Item[]): void {
    const spent = this.tree.all();
    const entries = items.map((item) => {
      const entry = spent.pop() ?? new TreeEntry(item, item);
      entry.item = item;
      entry.cover(item);
      return entry;
    });
    this.tree.clear().load(entries);
  }

  insert(item: Item): void {
    this.tree.insert(new TreeEntry(item, item));
  }

  /** Those whose boxes touch this one. */
  search(box: Box): Item[] {
    return this.tree.search(queryFor(box)).map(({ item }) => item);
  }

  touches(box: Box): boolean {
    return this.tree.collides(queryFor(box));
  }
}
