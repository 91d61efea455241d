import type { Agent } from '../../steering/agent.ts';
import type { Field } from '../field.ts';
import type { Assignment, Group } from '../group/group.ts';
import { TOUCHING } from '../tuning.ts';

/** One unit's turn to decide. One object serves every unit, so do not keep it. */
export interface Decision {
  readonly field: Field;
  readonly agent: Agent;
  /** The row of each of the agent's neighbours. */
  readonly neighbourRows: number[];
  row: number;
  /** Whether any of them stands firm. */
  seesFirm: boolean;
  /** How far ahead it looks. */
  look: number;
}

/** The turn of a member whose cohort is under way. */
export interface MemberDecision extends Decision {
  group: Group;
  assignment: Assignment;
}

/** Whether the agent touches a neighbour that counts, given its index. */
export function touches({ agent }: Decision, counts: (at: number) => boolean = () => true): boolean {
  for (let at = 0; at < agent.neighbourCount; at++) {
    const { distance, radius } = agent.neighbours[at];
    if (distance < TOUCHING * (agent.radius + radius) && counts(at)) return true;
  }
  return false;
}
