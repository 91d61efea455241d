import { CoordPlane, type Entity, TransformComponent } from 'excalibur';

/** Excalibur takes children away with their parent, but only at the end of the frame, which may be some ticks away. */
export function isAlive({ isActive, parent }: Entity): boolean {
  return isActive && (!parent || isAlive(parent));
}

/** As opposed to dead, or on the screen's own plane. */
export function isInWorld(entity: Entity, transform = entity.get(TransformComponent)): boolean {
  return isAlive(entity) && transform.coordPlane === CoordPlane.World;
}
