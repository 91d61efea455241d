import { Entity } from 'excalibur';
import type { OpenSave } from '../sim/saved-game.ts';
import type { BodyLink } from '../world/roster.ts';
import type { EntitySnapshot } from '../world/host.ts';
import { InputError } from '../world/input-error.ts';

/** What a save knows of an actor. */
export interface SavedActor<Data = unknown> {
  /** Its id in the simulation. */
  id: number;
  name: string;
  /** What `dataOf` gave. */
  data: Data;
}

export function savedActors(
  { ids, entities }: EntitySnapshot,
  dataOf?: (actor: Entity) => unknown,
): SavedActor[] {
  return entities
    .map((actor, at) => ({ id: ids[at], name: actor.name, data: dataOf?.(actor) }))
    .sort((a, b) => a.id - b.id);
}

/** The actor for each of these bodies of a save. */
export function castActors<Data>(
  { lasting }: OpenSave,
  bodies: readonly BodyLink[],
  component: { name: string; suits(actor: Entity, body: BodyLink): boolean },
  actorFor: (saved: SavedActor<Data>) => Entity | undefined,
): Map<number, Entity> {
  const saved = new Map(((lasting.actors ?? []) as SavedActor<Data>[]).map((actor) => [actor.id, actor]));
  const idsByActor = new Map<Entity, number>();
  for (const body of bodies.toSorted((a, b) => a.id - b.id)) {
    const { id } = body;
    const { name = '', data } = saved.get(id) ?? {};
    const actor = actorFor({ id, name, data: data as Data });
    const refuse = (cause: string): InputError =>
      new InputError(`the saved actor "${name}" (id ${id}) ${cause}`);
    if (!(actor instanceof Entity)) throw refuse('has no actor now; give load a function that returns one');
    if (!component.suits(actor, body)) throw refuse(`was given an actor with no ${component.name} component`);
    if (idsByActor.has(actor)) throw refuse(`was given the same actor as id ${idsByActor.get(actor)}`);
    idsByActor.set(actor, id);
  }
  return new Map(Array.from(idsByActor, ([actor, id]) => [id, actor]));
}
