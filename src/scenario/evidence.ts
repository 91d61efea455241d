import type { SimulationEvent } from '../sim/schema.ts';
import type { Body } from './bodies.ts';
import { idsIn } from './events.ts';
import type { Query } from './expectation-schema.ts';
import { subjectsOf } from './metrics.ts';
import type { Observer } from './observer.ts';

const BODIES_SHOWN = 5;

/** What stood behind a failure, on the tick that decided it. */
export interface Evidence {
  /** The first few of the bodies at fault, or of those measured if none was singled out. */
  readonly bodies: readonly Pick<Body, 'id' | 'name' | 'x' | 'y' | 'speed'>[];
  /** The latest event of each type that concerned any of the bodies at fault, oldest first. */
  readonly events: readonly SimulationEvent[];
}

export function evidenceOf(query: Query, culprits: readonly number[], observer: Observer): Evidence {
  const living = new Map(subjectsOf(query, observer).map((body) => [body.id, body]));
  const ids = culprits.length > 0 ? culprits : [...living.keys()];
  const wanted = new Set(ids);
  return {
    bodies: ids
      .flatMap((id) => living.get(id) ?? [])
      .slice(0, BODIES_SHOWN)
      .map(({ id, name, x, y, speed }) => ({ id, name, x, y, speed })),
    events: observer.latestEvents((event) => idsIn(event).some((id) => wanted.has(id))),
  };
}
