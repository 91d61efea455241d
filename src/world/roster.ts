import type { Component, ComponentCtor, Entity, Observable, Vector, World } from 'excalibur';

/** The component that makes an entity a unit, a car or a ball. */
export interface BodyLink extends Component {
  readonly id: number;
  readonly position: Vector;
  readonly velocity: Vector;
  readonly heading?: number;
  /** Called once the body has gone. */
  release?(): void;
}

/** Gives the entity that a body is to be, or nothing to have one made. */
export type EntitySource = (id: number) => Entity | undefined;

/** Whatever keeps the entities of several rosters in a world. */
interface RosterHost {
  readonly world: World;
  readonly rosters: Roster<BodyLink>[];
  enter(link: BodyLink, name: string): void;
  leave(link: BodyLink, dies: boolean): void;
}

/** The bodies of one kind, which are the entities that have its component. This finds them by id. */
export class Roster<Link extends BodyLink> {
  private readonly byId = new Map<number, Link>();
  /** Bodies whose entities have been killed, removed or stripped from outside. */
  private readonly lost = new Set<number>();
  private readonly removals: Observable<Entity>;

  constructor(
    private readonly host: RosterHost,
    private readonly type: ComponentCtor<Link>,
    /** The command that takes such bodies away. */
    private readonly removalOf: (ids: number[]) => object,
  ) {
    host.rosters.push(this);
    this.removals = host.world.query([type]).entityRemoved$;
    this.removals.subscribe(this.lose);
  }

  get count(): number {
    return this.byId.size;
  }

  get(id: number): Link | undefined {
    return this.byId.get(id);
  }

  links(): Link[] {
    return [...this.byId.values()];
  }

  enter(link: Link, name: string): void {
    this.byId.set(link.id, link);
    this.host.enter(link, name);
  }

  /** Its entity is killed, unless whoever took it away has a use for it. */
  leave(id: number): void {
    this.host.leave(this.byId.get(id)!, !this.lost.delete(id));
    this.byId.delete(id);
  }

  readonly lose = (entity: Entity): void => {
    const link = entity.get(this.type) as Link | undefined;
    if (link && this.byId.get(link.id) === link) this.lost.add(link.id);
  };

  /** The command that removes the bodies which have lost their entities, if there are any. */
  get removal(): object | undefined {
    return this.lost.size > 0 ? this.removalOf([...this.lost].sort((a, b) => a - b)) : undefined;
  }

  /** Takes each body from its entity if `source` has another for it. A restore then brings it back as that one. */
  recast(source: EntitySource): void {
    for (const { id, owner } of this.byId.values()) if (source(id) !== owner) this.leave(id);
  }

  close(): void {
    this.removals.unsubscribe(this.lose);
    for (const link of this.byId.values()) this.host.leave(link, false);
    this.byId.clear();
    this.lost.clear();
  }
}
