// The map at one moment, as each kind of unit meets it. It shares nothing with the product's own account.
import { cornersOf, distanceTo, type Point, Walls } from './walls.ts';

export interface Kind {
  team: number;
  solid?: boolean;
  flies?: boolean;
  surfaces?: Record<string, number>;
}

/** Patches must be convex, and none may lie on a barred one. `shores` are all that bars a boat, which bare ground does. */
export class Land {
  private readonly walls = new Map<string, Walls>();
  private readonly byKind = new Map<Kind, Walls>();

  constructor(
    readonly map,
    private readonly shores = [],
    private readonly bare: Walls = Walls.of({ ...map, obstacles: (map.obstacles ?? []).filter(isFixed) }),
  ) {}

  /** As it is after a command that edits the map. */
  after({ do: verb, time: _time, ...item }): Land {
    const list = verb.endsWith('Patch') ? 'patches' : verb.endsWith('Link') ? 'links' : 'obstacles';
    const before = this.map[list] ?? [];
    const others = before.filter(({ name }) => name !== item.name);
    const changed = { ...before.find(({ name }) => name === item.name), ...item };
    const map = { ...this.map, [list]: verb.startsWith('remove') ? others : [...others, changed] };
    return new Land(map, this.shores, this.bare);
  }

  wallsFor(kind: Kind): Walls {
    if (this.byKind.has(kind)) return this.byKind.get(kind);
    const shut = (this.map.obstacles ?? []).filter(
      (each) => !isFixed(each) && !each.openTo?.includes(kind.team),
    );
    const barred = (this.map.patches ?? []).filter(({ surface }) => this.factorOf(kind, surface) === 0);
    const solids = [...shut, ...(this.factorOf(kind, 'ground') === 0 ? this.shores : barred)];
    const key = kind.flies ? 'air' : JSON.stringify(solids);
    if (!this.walls.has(key))
      this.walls.set(
        key,
        kind.flies
          ? Walls.of({ size: [this.bare.width, this.bare.height] })
          : this.bare.with(solids.map(cornersOf)),
      );
    return this.byKind.set(kind, this.walls.get(key)).get(kind);
  }

  /** Each way that a link can be taken. */
  ridesFor({ flies }: Kind): { name: string; from: Point; to: Point; seconds: number }[] {
    return (flies ? [] : (this.map.links ?? [])).flatMap((link) =>
      link.oneWay ? link : [link, { ...link, from: link.to, to: link.from }],
    );
  }

  factorAt(kind: Kind, x: number, y: number): number {
    if (!this.map.patches || kind.flies) return 1;
    const patch = this.map.patches.findLast((each) => distanceTo(cornersOf(each), x, y) === 0);
    return this.factorOf(kind, patch?.surface ?? 'ground');
  }

  private factorOf(kind: Kind, surface: string): number {
    return kind.surfaces?.[surface] ?? this.map.surfaces?.[surface] ?? 1;
  }
}

/** Commands change only obstacles that have names. */
const isFixed = ({ name }) => !name;
