import { distance, type Vec2 } from '../../../math/vector.ts';
import { updateLayer } from '../../../world/unit-columns.ts';
import { type Field, positionOf, ticksIn } from '../field.ts';
import { startOver } from '../fight/fighter.ts';
import { cohortOf, enter, isUnderway } from '../group/state.ts';
import type { Hop } from '../plan/plan.ts';
import { BOARDING, THINK_SECONDS } from '../tuning.ts';
import { leaveCourse } from '../vehicle/drive-state.ts';
import type { MemberDecision } from './decision.ts';
import { isWayClear, rejoin } from './find-way.ts';
import type { LinkCrossing } from './member.ts';
import { leaveWay, Mode, setMode, stayHere } from './mode.ts';

/** Takes a member the last few steps to a link, and onto it. */
export function makeForLink(decision: MemberDecision, hop: Hop): void {
  const { field, row, agent } = decision;
  agent.target.x = hop.from.x;
  agent.target.y = hop.from.y;
  agent.stopsAtTarget = false;
  agent.looseness = 0;
  if (!isWayClear(decision)) return rejoin(decision, hop.along);
  board(field, row, hop);
}

export function isAtLink(field: Field, row: number, entrance: Vec2): boolean {
  const { radius, topSpeed } = field.units;
  return (
    distance(positionOf(field, row), entrance) <
    Math.max(BOARDING * radius[row], THINK_SECONDS * topSpeed[row])
  );
}

/** Puts the unit on the link, if it is there and may cross. */
export function board(field: Field, row: number, hop: Hop): boolean {
  if (!isAtLink(field, row, hop.from) || !field.mayCross(row, hop)) return false;
  const { tick } = field.clock;
  embark(field, row, {
    link: hop.link.name,
    from: positionOf(field, row),
    to: hop.to,
    startTick: tick,
    endTick: tick + ticksIn(field, hop.link.seconds),
    along: hop.alongAfter,
  });
  field.emit({ type: 'linkEntered', link: hop.link.name, units: [field.units.id[row]] });
  return true;
}

export function embark(field: Field, row: number, crossing: LinkCrossing): void {
  field.crossings.set(row, crossing);
  setOnLink(field, row, 1);
}

/** Call when the unit has been set down, at the far end or by force. */
export function disembark(field: Field, row: number, isAtFarEnd: boolean): void {
  const { units, members, crossings } = field;
  const { link, along } = crossings.get(row)!;
  crossings.delete(row);
  setOnLink(field, row, 0);
  field.emit({ type: 'linkLeft', link, units: [units.id[row]] });
  if (members.fights[row]) return startOver(field, row);
  if (units.idle[row]) return stayHere(field, row);
  leaveWay(field, row);
  const group = field.groups.get(units.group[row])!;
  const cohort = cohortOf(field, group, row)!;
  if (!isAtFarEnd) setMode(field, row, Mode.Await);
  if (isUnderway(cohort.state)) members.along[row] = along;
  else if (cohort.state.kind === 'planning') enter(field, group, cohort, { ...cohort.state, draft: {} });
}

function setOnLink(field: Field, row: number, onLink: number): void {
  const { units, neighbours } = field;
  units.onLink[row] = onLink;
  units.vx[row] = units.vy[row] = units.drivenX[row] = units.drivenY[row] = 0;
  units.desiredX[row] = units.desiredY[row] = 0;
  updateLayer(units, row);
  leaveCourse(field, row);
  neighbours.placed(row);
}
