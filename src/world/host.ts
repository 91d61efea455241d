import { Entity, type KillEvent, type Scene, World } from 'excalibur';
import type { BodyLink, EntitySource, Roster } from './roster.ts';

/** Which entity each body was at some moment. */
export interface EntitySnapshot {
  readonly ids: readonly number[];
  readonly entities: readonly Entity[];
}

/** An empty list. V8 would give `[]` room for 17 items at its first push, which comes to a fifth of a unit's memory. */
function roomForOne(): never[] {
  const list = [undefined];
  list.pop();
  return list as never[];
}

/** Tells its host what Excalibur would find only by looking at every entity on every tick. */
class BodyEntity extends Entity {
  constructor(
    link: BodyLink,
    name: string,
    private readonly touched: Set<Entity>,
  ) {
    super([], name);
    this.componentValues = roomForOne();
    this.addComponent(link);
    // A world subscribes once to each of these.
    this.componentAdded$.subscriptions = roomForOne();
    this.componentRemoved$.subscriptions = roomForOne();
    this.tagAdded$.subscriptions = roomForOne();
    this.tagRemoved$.subscriptions = roomForOne();
    this.childrenAdded$.subscriptions = roomForOne();
    this.childrenRemoved$.subscriptions = roomForOne();
  }

  override kill(): void {
    this.touched.add(this);
    super.kill();
  }

  override removeComponent(...removal: Parameters<Entity['removeComponent']>): Entity {
    this.touched.add(this);
    return super.removeComponent(...removal);
  }
}

/**
 * Keeps the rosters' bodies in an Excalibur world. Entities come and go in `settle`, after the command that caused
 * it, because users' listeners hear of them at once and must find the simulation whole.
 */
export class EntityHost {
  readonly world: World;
  readonly rosters: Roster<BodyLink>[] = [];
  /** A game's scene removes dead entities itself. */
  private readonly isShared: boolean;
  private readonly touched = new Set<Entity>();
  private readonly onKill = ({ target }: KillEvent): void => void this.touched.add(target);
  private entering: { link: BodyLink; name: string }[] = [];
  private leaving: { link: BodyLink; dies: boolean }[] = [];
  private knownCast?: EntitySnapshot;
  private hasAdopted = false;

  constructor(shared?: World) {
    this.world = shared ?? new World({} as Scene);
    this.isShared = shared !== undefined;
  }

  /** How many bodies there are. */
  get count(): number {
    let count = 0;
    for (const roster of this.rosters) count += roster.count;
    return count;
  }

  get cast(): EntitySnapshot {
    if (this.knownCast) return this.knownCast;
    const links = this.links();
    return (this.knownCast = { ids: links.map(({ id }) => id), entities: links.map(({ owner }) => owner!) });
  }

  /** The bodies that `settle` has yet to find entities for. */
  get waiting(): BodyLink[] {
    return this.entering.map(({ link }) => link);
  }

  links(): BodyLink[] {
    return ([] as BodyLink[]).concat(...this.rosters.map((roster) => roster.links()));
  }

  entityOf(id: number): Entity | undefined {
    for (const roster of this.rosters) {
      const entity = roster.get(id)?.owner;
      if (entity) return entity;
    }
    return undefined;
  }

  enter(link: BodyLink, name: string): void {
    this.entering.push({ link, name });
  }

  leave(link: BodyLink, dies: boolean): void {
    this.leaving.push({ link, dies });
  }

  settle(source?: EntitySource): void {
    if (this.entering.length + this.leaving.length === 0) return;
    const { entering, leaving } = this;
    this.entering = [];
    this.leaving = [];
    this.knownCast = undefined;
    // A world then lists its bodies in the same order after a load as before the save.
    entering.sort((a, b) => a.link.id - b.link.id);
    const given = entering.map(({ link }) => source?.(link.id));
    const staying = new Set(leaving.length > 0 ? given : []);
    for (const { link, dies } of leaving) this.dismiss(link, dies && !staying.has(link.owner!));
    entering.forEach(({ link, name }, index) => {
      // A listener that heard of an earlier one may have killed this one.
      if (!this.rosters.some((roster) => roster.get(link.id) === link)) return;
      const entity = given[index];
      if (entity) this.adopt(link, entity);
      else this.world.add(new BodyEntity(link, name, this.touched));
    });
    this.knownCast = undefined;
  }

  /** Lets the rosters know of entities that have been killed, removed or stripped. */
  noticeLosses(): void {
    for (const entity of this.touched) {
      this.touched.delete(entity);
      if (!entity.isActive) for (const roster of this.rosters) roster.lose(entity);
      if (!this.isShared) entity.processComponentRemoval();
    }
    if (!this.isShared) this.world.entityManager.processEntityRemovals();
  }

  /** `world.remove` and `scene.clear` raise no event until the end of the frame, which may be some ticks away. */
  lookForRemovals(): void {
    for (const entity of this.cast.entities) if (entity?.isActive === false) this.touched.add(entity);
  }

  /** Users' own entities tell of nothing, so they need the search that Excalibur makes at the end of a frame. */
  sweep(): void {
    const { entityManager } = this.world;
    if (this.isShared || (!this.hasAdopted && entityManager.entities.length <= this.count)) return;
    entityManager.findEntitiesForRemoval();
    entityManager.processComponentRemovals();
  }

  /** Lets go of the world and of every entity, and leaves them alive. */
  close(): void {
    for (const roster of this.rosters) roster.close();
    this.settle();
  }

  private adopt(link: BodyLink, entity: Entity): void {
    if (!(entity instanceof BodyEntity)) {
      entity.on('kill', this.onKill);
      this.hasAdopted = true;
    }
    entity.addComponent(link, true);
    this.world.add(entity);
  }

  private dismiss(link: BodyLink, dies: boolean): void {
    const entity = link.owner;
    if (entity) {
      if (dies && entity.isActive) entity.kill();
      if (!(entity instanceof BodyEntity)) entity.off('kill', this.onKill);
      if (this.isShared || entity.isActive) entity.removeComponent(link, true);
      else this.world.remove(entity, false);
    }
    link.release?.();
  }
}
