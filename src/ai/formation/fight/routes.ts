import { distance } from '../../../math/vector.ts';
import { NO_TARGET } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf, ticksIn } from '../field.ts';
import { firmAlong } from '../ground/firm-units.ts';
import { crossesSlowGround } from '../ground/surfaces.ts';
import { board } from '../member/crossing.ts';
import { leaveWay, Mode, takeWay } from '../member/mode.ts';
import { PRESSED_WIDTH } from '../tuning.ts';
import { Lead, Room } from './columns.ts';
import { closeIn, forgetRoom, setCutOff, setTarget } from './fighter.ts';
import type { TargetSet } from './target-set.ts';
import { type AttackRoute, search } from './search.ts';
import { fightAlike, canWalkAt } from './sight.ts';
import { isStanding } from './target.ts';
import { CHASE_REPATH_SECONDS, ROUTE_SECONDS, SHARING, SLIP } from './tuning.ts';

/** Rough microseconds to tell whether a fighter is near one that has searched, and whether it can take the same way. */
const SIFTING_WORK = 1 / 30;
const SHARING_WORK = 3;

/** Finds ways for those who are due one, until the work is used up. Returns what is left of that. */
export function route(field: Field, targetSet: TargetSet, due: number[], work: number): number {
  const { members, units, clock } = field;
  const { x, y } = units;
  const { routeDue } = members;
  // The longest overdue go first, or the same few would use up the work each time.
  if (work > 0) due.sort((a, b) => routeDue[a] - routeDue[b]);
  for (const row of due) {
    if (routeDue[row] > clock.tick) continue;
    if (work <= 0) break;
    const found = search(field, targetSet, row);
    const reach = SHARING * units.radius[row];
    work -= found.work + SIFTING_WORK * due.length;
    follow(field, row, found);
    if (found.lead === Lead.Straight) setTarget(field, row, found.target);
    for (const other of due) {
      const isNear = Math.abs(x[other] - x[row]) < reach && Math.abs(y[other] - y[row]) < reach;
      if (!isNear || routeDue[other] > clock.tick) continue;
      work -= SHARING_WORK;
      if (shares(field, targetSet, row, other, found)) follow(field, other, found);
    }
  }
  return work;
}

/** What shuts one in or out may be between it and its neighbour, or be no bar to a smaller one. */
function shares(
  field: Field,
  targetSet: TargetSet,
  row: number,
  other: number,
  { lead, target, short, points }: AttackRoute,
): boolean {
  const { units, members } = field;
  if (!fightAlike(field, row, other)) return false;
  if (lead === Lead.Straight)
    return (
      members.lead[other] === Lead.Straight &&
      units.target[other] !== NO_TARGET &&
      canWalkAt(field, other, units.target[other])
    );
  const { factorAt } = groundOf(field, row);
  const [start, own] = [positionOf(field, row), positionOf(field, other)];
  return (
    (short === 0 ||
      (units.radius[other] === units.radius[row] && members.range[other] <= members.range[row])) &&
    targetSet.has(other, target) &&
    factorAt(own.x, own.y) === factorAt(start.x, start.y) &&
    !crossesSlowGround(field, other, own, points[1] ?? start) &&
    groundOf(field, row).navMesh.lineOfSight(own, start, PRESSED_WIDTH * units.radius[other]) &&
    firmAlong(field, other, own, start, SLIP * units.radius[other]).length === 0
  );
}

function follow(field: Field, row: number, { target, lead, points, hop, short }: AttackRoute): void {
  const { members, units, clock } = field;
  const wasCutOff = members.cutOffTick[row] >= 0;
  // A crowd spills off a way that skirts slow ground, and those in it must find their own way out.
  const isFickle =
    lead !== Lead.Straight && short === 0 && !(isStanding(field, target) && groundOf(field, row).isUniform);
  members.routeDue[row] = clock.tick + ticksIn(field, isFickle ? CHASE_REPATH_SECONDS : ROUTE_SECONDS);
  // With no room at the front, another way to it is no better, and one that took it might turn back for ever.
  const keepsWay = units.idle[row] || members.mode[row] === Mode.FindWay;
  if (keepsWay && short === 0 && !wasCutOff && members.room[row] === Room.Full) return;
  setCutOff(field, row, short > 0);
  members.lead[row] = lead;
  if (lead === Lead.Straight) {
    closeIn(field, row);
    return leaveWay(field, row);
  }

  setTarget(field, row, target);
  const end = points.at(-1)!;
  // One that waits already stirs only to get well nearer.
  const moved = distance(end, { x: members.endX[row], y: members.endY[row] });
  if (short > 0 && wasCutOff && units.idle[row] && moved < SHARING * units.radius[row]) return;
  members.endX[row] = end.x;
  members.endY[row] = end.y;
  forgetRoom(field, row);
  closeIn(field, row);
  if (hop && board(field, row, hop)) return;
  takeWay(field, row, points, 0);
  // The way may be a neighbour's, whose first corner this one cannot see or has passed.
  const way = field.ways.get(row)!;
  const own = positionOf(field, row);
  const sees = (at: number): boolean =>
    groundOf(field, row).navMesh.lineOfSight(own, points[at], PRESSED_WIDTH * units.radius[row]);
  if (!sees(way.next) && !(way.next + 1 < points.length && sees(++way.next))) way.next = 0;
}
