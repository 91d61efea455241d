import { type Component, Entity, type World } from 'excalibur';
import { InputError } from './input-error.ts';

export interface Named {
  readonly id: number;
  readonly name: string;
  /** The name of the entry that made it, which it may share with others. */
  readonly set: string;
}

type Reference = number | string;
const NAMES_SHOWN = 20;

/** One of several is numbered after its set, and one whose set has no name after its kind. */
export function nameInSet(
  kind: string,
  id: number,
  set: string | undefined,
  index: number,
  count: number,
): string {
  return set === undefined ? `${kind} ${id}` : count > 1 ? `${set} ${index + 1}` : set;
}

/** The cars or the balls that exist, each with its entity. */
export class Roster<Body extends Named> {
  /** In order of id. It is replaced whenever bodies come or go. */
  all: readonly Body[] = [];
  private readonly entities = new Map<Body, Entity>();

  constructor(
    private readonly world: World,
    private readonly kind: string,
    private readonly componentOf: (body: Body) => Component,
    /** Into `to`, or into a new body. */
    private readonly copy: (from: Body, to?: Body) => Body,
  ) {}

  find(reference: Reference): Body | undefined {
    return this.all.find(({ id, name }) => id === reference || name === reference);
  }

  select(selection: Reference | readonly Reference[]): Body[] {
    const wanted = new Set([selection].flat());
    const found = this.all.filter(
      ({ id, name, set }) => wanted.has(id) || wanted.has(name) || wanted.has(set),
    );
    for (const { id, name, set } of found) for (const key of [id, name, set]) wanted.delete(key);
    if (wanted.size === 0) return found;
    const sets = [...new Set(this.all.map(({ set }) => JSON.stringify(set)))].slice(0, NAMES_SHOWN);
    const hint = sets.length > 0 ? `expected an id or one of ${sets.join(', ')}` : 'there are none';
    throw new InputError(`${this.kind}: there is no ${this.kind} ${JSON.stringify([...wanted][0])}; ${hint}`);
  }

  selectOne(reference: Reference): Body {
    const [first, ...others] = this.select(reference);
    if (others.length === 0) return first;
    throw new InputError(
      `${this.kind}: "${reference}" means ${others.length + 1} of them; give one id, such as ${first.id}`,
    );
  }

  add(bodies: readonly Body[]): void {
    this.all = this.all.concat(bodies);
    for (const body of bodies) this.enter(body);
  }

  remove(bodies: readonly Body[]): void {
    for (const body of bodies) {
      this.world.remove(this.entities.get(body)!, false);
      this.entities.delete(body);
    }
    this.all = this.all.filter((body) => this.entities.has(body));
  }

  snapshot(): Body[] {
    return this.all.map((body) => this.copy(body));
  }

  /** A body that exists both now and in the snapshot stays the same object. */
  restore(saved: readonly Body[]): void {
    const ids = new Set(saved.map(({ id }) => id));
    this.remove(this.all.filter(({ id }) => !ids.has(id)));
    const present = new Map(this.all.map((body) => [body.id, body]));
    this.all = saved.map((body) => this.copy(body, present.get(body.id)));
    for (const body of this.all) if (!present.has(body.id)) this.enter(body);
  }

  private enter(body: Body): void {
    const entity = new Entity([this.componentOf(body)], body.name);
    this.world.add(entity);
    this.entities.set(body, entity);
  }
}
