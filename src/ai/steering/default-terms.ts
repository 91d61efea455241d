import type { Behaviour } from './agent.ts';
import { arrive } from './arrive.ts';
import { avoidance } from './avoidance.ts';
import { bearRight } from './bear-right.ts';
import type { SteeringTerm } from './blend.ts';
import { cohesion } from './cohesion.ts';
import { seek } from './seek.ts';
import { separation } from './separation.ts';
import { velocityMatching } from './velocity-matching.ts';

const DEFAULT_TERMS: readonly SteeringTerm[] = [
  { name: 'seek', behaviour: seek, weight: 1, leads: true },
  { name: 'arrive', behaviour: arrive, weight: 1, leads: true },
  { name: 'separation', behaviour: separation, weight: 0.5, leads: true },
  { name: 'cohesion', behaviour: cohesion, weight: 0.05, leads: false },
  { name: 'velocityMatching', behaviour: velocityMatching, weight: 0.2, leads: false },
  { name: 'avoidance', behaviour: avoidance, weight: 0.7, leads: false },
  { name: 'bearRight', behaviour: bearRight, weight: 0.55, leads: false },
];

/** The built-in terms, and users' own at a weight of 1. One with a built-in's name takes its place and weight. */
export function termsWith(behaviours: Readonly<Record<string, Behaviour>>): SteeringTerm[] {
  const terms = new Map(DEFAULT_TERMS.map((term) => [term.name, term]));
  for (const [name, behaviour] of Object.entries(behaviours)) {
    const { weight = 1, leads = false } = terms.get(name) ?? {};
    terms.set(name, { name, behaviour, weight, leads });
  }
  return [...terms.values()];
}
