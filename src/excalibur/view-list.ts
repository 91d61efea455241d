import { type ComponentCtor, type Entity, TransformComponent, type World } from 'excalibur';
import type { BodyLink } from '../world/roster.ts';

/** Keeps a view for each actor that has a body, for as long as it has that body. */
export class ViewList<Link extends BodyLink, View> {
  private readonly query: { entities: Entity[] };
  private entities: Entity[] = [];
  private byLink = new Map<Link, View>();
  private views: View[] = [];

  /** `isOurs` tells the bodies of this simulation from those of another in the scene. */
  constructor(
    world: World,
    private readonly link: ComponentCtor<Link>,
    private readonly isOurs: (actor: Entity) => boolean,
    private readonly create: (actor: Entity) => View,
  ) {
    this.query = world.query([link, TransformComponent]);
  }

  /** Makes the views of actors that have just got their bodies, without the cost of a new list. */
  add(actors: readonly Entity[]): void {
    for (const actor of actors.filter(this.isOurs)) {
      const link = actor.get(this.link) as Link;
      if (!this.byLink.has(link)) this.byLink.set(link, this.create(actor));
    }
  }

  /** In order of id. A query makes a new list whenever its entities change, and only then. */
  list(): readonly View[] {
    if (this.query.entities === this.entities) return this.views;
    this.entities = this.query.entities;
    const links = this.entities.filter(this.isOurs).map((actor) => actor.get(this.link) as Link);
    links.sort((a, b) => a.id - b.id);
    this.byLink = new Map(links.map((link) => [link, this.byLink.get(link) ?? this.create(link.owner!)]));
    return (this.views = [...this.byLink.values()]);
  }
}
