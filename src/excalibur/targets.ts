import { type Actor, Entity } from 'excalibur';
import type { Army } from '../sim/army/army.ts';
import type { ArmyCommand } from '../sim/army/schema.ts';
import type { Terrain } from '../world/terrain/terrain.ts';
import { InputError } from '../world/input-error.ts';
import { isAlive } from './alive.ts';
import type { SceneSolids } from './solids.ts';

/** What a unit is going for or stands in range of, as it is now. */
export interface ActorTarget<Body extends Entity = Actor> {
  /** The unit or the building. Only an obstacle that a command has added has none. */
  readonly actor: Body | Actor | undefined;
  /** The actor again, if it is a unit. */
  readonly unit: Body | undefined;
  /** Between their edges, in pixels. */
  readonly gap: number;
  readonly inRange: boolean;
}

interface TargetFields {
  target?: unknown;
  obstacle?: unknown;
}

/** An approach with the names of buildings' obstacles in their place, or nothing if all of them are gone. */
export function withObstacleNames<Order extends TargetFields>(
  order: Order,
  solids: SceneSolids,
): Order | undefined {
  const { target, obstacle } = order;
  const given = [target ?? obstacle ?? []]
    .flat()
    .filter((item) => !(item instanceof Entity) || isAlive(item));
  const isBuilding = (item: unknown): boolean => item instanceof Entity && solids.namesOf(item).length > 0;
  // The schema has the words for an order with both.
  if (obstacle === undefined ? !given.some(isBuilding) : target !== undefined) return order;
  if (obstacle === undefined && !given.every(isBuilding))
    throw new InputError('an approach takes either units or fixed actors as its target, and not both');
  const names = given.flatMap((item) => {
    if (!(item instanceof Entity)) return item;
    if (isBuilding(item)) return solids.namesOf(item);
    throw new InputError(`the actor "${item.name}" has no fixed collider, or is not in this scene`);
  });
  return names.length > 0 ? { ...order, target: undefined, obstacle: names } : undefined;
}

/** A building's obstacles get new names when it moves or grows. These commands keep its attackers on it. */
export function ordersAfterRenaming(
  army: Army,
  { obstacles }: Terrain,
  renamed: ReadonlyMap<string, string[]>,
): ArmyCommand[] {
  const orders = army.orders();
  const namesIn = (order: object): string[] => [(order as { obstacle?: string[] }).obstacle ?? []].flat();
  const concerned = new Set(
    orders.flatMap((order) => (namesIn(order).some((name) => renamed.has(name)) ? order.units : [])),
  );
  const standing = new Set(obstacles.map(({ name }) => name));
  // A new order empties the queue, so that is given again too.
  return orders.flatMap((order): ArmyCommand[] => {
    const units = [order.units].flat().filter((id) => concerned.has(id));
    if (units.length === 0) return [];
    if (order.do !== 'approach' || order.obstacle === undefined) return [{ ...order, units }];
    const names = new Set(namesIn(order).flatMap((name) => renamed.get(name) ?? name));
    const obstacle = [...names].filter((name) => standing.has(name));
    if (obstacle.length > 0) return [{ ...order, units, obstacle }];
    return order.queue ? [] : [{ do: 'stop', units }];
  });
}
