import { BodyComponent, CollisionGroup, type Entity } from 'excalibur';

/** The group of an entity with no body is the one that Excalibur gives by default. */
export function groupOf(entity: Entity): CollisionGroup {
  return (entity.get(BodyComponent) as BodyComponent | undefined)?.group ?? CollisionGroup.All;
}

/** Tells the passes of collision groups from those that a game gives by command. */
export const PASS_PREFIX = 'group ';

/** A name for all that decides what a group collides with. The default group has none. */
export function passOf({ category, mask }: CollisionGroup): string | undefined {
  return (category & mask) === -1 ? undefined : `${PASS_PREFIX}${category | 0} ${mask | 0}`;
}
