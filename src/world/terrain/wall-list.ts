import type { Segment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';

/** A straight piece of the edge of open ground, with its bounding box. */
export interface Wall extends Readonly<Segment>, Readonly<Box> {
  /** The unit normal, which points to open ground. */
  readonly nx: number;
  readonly ny: number;
  /** Rises with each wall made, and gives walls an order that does not depend on any index. */
  readonly id: number;
}

export interface WallChange {
  readonly removed: readonly Wall[];
  readonly added: readonly Wall[];
}

type Content = readonly Wall[] | (WallChange & { readonly before: WallList });

/** A loaded game has other objects for the same walls, and a new map gives the same ids to others. */
export function isSameWall(a: Wall, b: Wall): boolean {
  return a === b || (a.id === b.id && a.ax === b.ax && a.ay === b.ay && a.bx === b.bx && a.by === b.by);
}

/** Walls in order of id. It never changes. An edit is kept as a difference until all are asked for, so that many edits in a row cost no more for a large map. */
export class WallList {
  private constructor(
    private content: Content,
    readonly length: number,
    /** Over that of any wall in the list, and of any that has left it. */
    readonly nextId: number,
    /** How many differences lie between it and a whole list. */
    private depth: number,
  ) {}

  static of(walls: readonly Wall[], nextId: number = walls.length): WallList {
    return new WallList(walls, walls.length, nextId, 0);
  }

  get all(): readonly Wall[] {
    if (!('before' in this.content)) return this.content;
    const gone = new Set<number>();
    const additions: (readonly Wall[])[] = [];
    let content: Content = this.content;
    for (; 'before' in content; content = content.before.content) {
      for (const { id } of content.removed) gone.add(id);
      additions.push(content.added);
    }
    this.depth = 0;
    const walls = content.concat(additions.reverse().flat());
    return (this.content = gone.size > 0 ? walls.filter(({ id }) => !gone.has(id)) : walls);
  }

  /** `added` are numbered from `nextId`. */
  after({ removed, added }: WallChange): WallList {
    // Otherwise a game that never asks for all would keep every wall that it has had.
    if (this.depth > this.length) this.content = this.all;
    const length = this.length - removed.length + added.length;
    return new WallList({ before: this, removed, added }, length, this.nextId + added.length, this.depth + 1);
  }

  /** The walls that only one of two related lists has. */
  changeSince(earlier: WallList): WallChange {
    if ('before' in this.content && this.content.before === earlier) return this.content;
    const after = this.all;
    const removed: Wall[] = [];
    const added: Wall[] = [];
    let index = 0;
    for (const wall of earlier.all) {
      while (index < after.length && after[index].id < wall.id) added.push(after[index++]);
      if (index < after.length && isSameWall(after[index], wall)) index++;
      else removed.push(wall);
    }
    return { removed, added: added.concat(after.slice(index)) };
  }
}
