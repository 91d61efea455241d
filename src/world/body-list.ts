import { InputError } from './input-error.ts';
import type { BodyLink, Roster } from './roster.ts';

export interface Named {
  readonly id: number;
  readonly name: string;
  /** The name of the entry that made it, which it may share with others. */
  readonly set: string;
}

type BodyReference = number | string;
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

export interface BodyKind<Body, Link> {
  readonly name: string;
  link(body: Body): Link;
  bodyOf(link: Link): Body;
  /** Into `to`, or into a new body. */
  copy(from: Body, to?: Body): Body;
}

/** The cars or the balls that the entities of a roster hold, as a list, and by name. */
export class BodyList<Body extends Named, Link extends BodyLink> {
  /** In order of id. It is replaced whenever bodies come or go. */
  all: readonly Body[] = [];

  constructor(
    private readonly roster: Roster<Link>,
    private readonly kind: BodyKind<Body, Link>,
  ) {}

  find(reference: BodyReference): Body | undefined {
    return this.all.find(({ id, name }) => id === reference || name === reference);
  }

  select(selection: BodyReference | readonly BodyReference[]): Body[] {
    const wanted = new Set([selection].flat());
    const found = this.all.filter(
      ({ id, name, set }) => wanted.has(id) || wanted.has(name) || wanted.has(set),
    );
    for (const { id, name, set } of found) for (const key of [id, name, set]) wanted.delete(key);
    if (wanted.size === 0) return found;
    const sets = [...new Set(this.all.map(({ set }) => JSON.stringify(set)))].slice(0, NAMES_SHOWN);
    const kind = this.kind.name;
    const hint = sets.length > 0 ? `expected an id or one of ${sets.join(', ')}` : 'there are none';
    throw new InputError(`${kind}: there is no ${kind} ${JSON.stringify([...wanted][0])}; ${hint}`);
  }

  selectOne(reference: BodyReference): Body {
    const [first, ...others] = this.select(reference);
    if (others.length === 0) return first;
    throw new InputError(
      `${this.kind.name}: "${reference}" means ${others.length + 1} of them; give one id, such as ${first.id}`,
    );
  }

  add(bodies: readonly Body[]): void {
    for (const body of bodies) this.roster.enter(this.kind.link(body), body.name);
    this.list();
  }

  remove(bodies: readonly Body[]): void {
    for (const { id } of bodies) this.roster.leave(id);
    this.list();
  }

  /** A body that exists both now and in the saved list stays the same object. */
  restore(saved: readonly Body[]): void {
    const { roster, kind } = this;
    const ids = new Set(saved.map(({ id }) => id));
    for (const { id } of roster.links()) if (!ids.has(id)) roster.leave(id);
    for (const body of saved) {
      const link = roster.get(body.id);
      if (link) kind.copy(body, kind.bodyOf(link));
      else roster.enter(kind.link(kind.copy(body)), body.name);
    }
    this.list();
  }

  private list(): void {
    this.all = this.roster
      .links()
      .map(this.kind.bodyOf)
      .sort((a, b) => a.id - b.id);
  }
}
