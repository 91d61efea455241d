import { scramble } from '../../../math/hash.ts';
import { UnitState } from '../../../world/unit-columns.ts';
import { type Field, ticksIn } from '../field.ts';
import type { Group } from '../group/group.ts';
import { keepApproaching } from '../orders/approach.ts';
import { keepEngaging } from '../orders/engage.ts';
import { THINK_SECONDS } from '../tuning.ts';
import { FIGHT_WORK, HOST } from './tuning.ts';

/** Takes stock of this tick's share of the fights. Returns whether any order has ended, so that a queued one may start. */
export function reviewFights(field: Field): boolean {
  const { tick } = field.clock;
  const period = ticksIn(field, THINK_SECONDS);
  const work = { routes: FIGHT_WORK, surveys: FIGHT_WORK };
  // Groups that are sent at the same thing take their turn together, and share its searches and its spots.
  let allies: Map<string, Group[]> | undefined;
  let engaging: Group[] | undefined;
  for (const group of field.groups.values()) {
    const { task, engage } = group.order;
    if (task.kind === 'approach') {
      // The hosts of two sides must not share a tick, even their first.
      const isHost = group.members.length > HOST;
      const turn = isHost ? turnOf(field, group) : task.turn;
      if ((tick + turn) % period !== 0 && (isHost || !task.isNew)) continue;
      if (!(allies ??= new Map()).get(task.key)?.push(group)) allies.set(task.key, [group]);
    } else if (engage && task.kind !== 'stop' && (tick + turnOf(field, group)) % period === 0)
      (engaging ??= []).push(group);
  }
  if (engaging) keepEngaging(field, engaging, work);
  let hasEnded = false;
  // When there is not work enough for all, it must not always be the same who go without.
  const turns = [...(allies?.values() ?? [])];
  for (let at = 0, first = scramble(tick) >>> 1; at < turns.length; at++)
    hasEnded = keepApproaching(field, turns[(first + at) % turns.length], work) || hasEnded;
  return hasEnded;
}

/** Odd ticks, and another for each of the first few teams. */
function turnOf({ units }: Field, { members }: Group): number {
  return 2 * units.team[members[0]] + 1;
}

/** The fighters who stand, and so are in no list of the moving, but have yet to face their targets. */
export function turningFighters({ groups, units, members }: Field): number[] {
  const { state, heading, desiredHeading } = units;
  const rows: number[] = [];
  for (const { order, members: all } of groups.values()) {
    if (order.task.kind !== 'approach' && !order.engage) continue;
    for (const row of all)
      if (heading[row] !== desiredHeading[row] && state[row] !== UnitState.Moving && members.fights[row])
        rows.push(row);
  }
  return rows;
}
