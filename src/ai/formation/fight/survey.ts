// Finds the free spots round standing targets, and gives each to the nearest fighter that can get to it.
import { boxesTouch, distance, type Vec2 } from '../../../math/vector.ts';
import { DiscTree } from '../../../world/crowd/disc-tree.ts';
import { growBox } from '../../../world/terrain/shape.ts';
import { CollisionLayer } from '../../../world/unit-columns.ts';
import { NO_DISC, type FreeRegion } from '../../navigation/crowds/disc-mesh.ts';
import { pathAmongDiscs } from '../../navigation/crowds/disc-path.ts';
import { type Field, positionOf, secondsSince, ticksIn } from '../field.ts';
import { firmAlong, isClear } from '../ground/firm-units.ts';
import { type Window, windowAround } from '../ground/windows.ts';
import { pointsAhead } from '../member/find-way.ts';
import { leaveWay, Mode, purposeOf, takeWay } from '../member/mode.ts';
import { NEVER, Room } from './columns.ts';
import { claim, closeIn, forgetRoom, isNear, setCutOff, setTarget } from './fighter.ts';
import type { TargetSet } from './target-set.ts';
import { deal, fillFromFarEnd } from './deal.ts';
import { keepDoorsOpen } from './doors.ts';
import { hasSpots } from './front.ts';
import { fightAlike, isAtFront } from './sight.ts';
import { fillPocketsFromInside } from './pockets.ts';
import { type Spot, Spots } from './spots.ts';
import { Bearing, hasTarget, isOpponent, isStanding } from './target.ts';
import {
  CLAIM_SECONDS,
  CONTESTED,
  FIGHT_WORK,
  MANY_TARGETS,
  MOST_SPOTS,
  NEAR,
  SPOT_SURVEY_SECONDS,
  SURVEY_WORK_A_SECOND,
  WIDEST_SURVEY,
} from './tuning.ts';

/** Rough microseconds for a way to a spot. */
const PATH_WORK = 15;
/** Radii inside a window's rim that its survey says nothing of, since there may be room just outside. */
const RIM = 4;

const bearing = new Bearing();

/** Surveys for those who are due one, until the work is used up. Returns what is left of that. */
export function survey(
  field: Field,
  targetSet: TargetSet,
  fighters: readonly number[],
  work: number,
): number {
  const { members, units, clock } = field;
  const seekers = fighters.filter((row) => isSeeking(field, row));
  const isDue = (row: number): boolean => members.surveyDue[row] <= clock.tick;
  const leads = seekers.filter(
    (row) =>
      isDue(row) &&
      hasSpots(field, row, units.target[row]) &&
      (members.room[row] === Room.Claimed || isNear(field, row, bearing.of(field, row).gap)),
  );
  // The longest overdue go first and, of those, the largest, whose spots do for others.
  leads.sort((a, b) => members.surveyDue[a] - members.surveyDue[b] || units.radius[b] - units.radius[a]);
  for (const lead of leads)
    if (work > 0 && isDue(lead)) work -= surveyRound(field, targetSet, lead, seekers, fighters.length);
  return work;
}

/** It takes up room, is not in range yet, and is near, and not only as the crow flies. */
function isSeeking(field: Field, row: number): boolean {
  const { members, units } = field;
  return (
    units.layer[row] !== CollisionLayer.None &&
    members.routeDue[row] !== NEVER &&
    purposeOf(field, row) !== Mode.Hold &&
    (members.mode[row] !== Mode.FindWay ||
      members.room[row] === Room.Claimed ||
      units.idle[row] > 0 ||
      isNear(field, row, members.gap[row])) &&
    hasTarget(field, row) &&
    (members.room[row] === Room.Claimed ||
      bearing.of(field, row).gap < members.range[row] + 2 * NEAR * units.radius[row])
  );
}

function surveyRound(
  field: Field,
  targetSet: TargetSet,
  lead: number,
  all: readonly number[],
  force: number,
): number {
  const { members, units, neighbours, clock } = field;
  const radius = units.radius[lead];
  const middle = { x: bearing.of(field, lead).x, y: bearing.y };
  // All of them side by side would reach this far each way, unless they meet behind the targets first.
  const front =
    targetSet.targets.length > MANY_TARGETS
      ? 0
      : Math.min((force * radius) / 2, targetSet.spanFor(lead), WIDEST_SURVEY * radius);
  const window = windowAround(
    field,
    lead,
    radius,
    middle,
    members.range[lead] + (NEAR + RIM + 2) * radius + front,
  );
  const { mesh } = window;
  const inner = growBox(mesh.window, -RIM * radius);
  const regions = new Map<number, FreeRegion>();
  let triangle = 0;
  for (const row of all) {
    const own = positionOf(field, row);
    if (!mesh.contains(own) || !fightAlike(field, lead, row)) continue;
    const { x, y } =
      members.room[row] === Room.Claimed
        ? { x: members.spotX[row], y: members.spotY[row] }
        : bearing.of(field, row);
    if (row !== lead && !boxesTouch(inner, { minX: x, minY: y, maxX: x, maxY: y })) continue;
    triangle = mesh.locate(own, triangle);
    regions.set(row, mesh.regions[triangle]);
  }
  const seekers = [...regions.keys()];

  const taken: (Vec2 & { radius: number })[] = [];
  const rivals: number[] = [];
  neighbours.forEachIn(mesh.window, (row) => {
    const isComing =
      !units.idle[row] ||
      (members.mode[row] !== Mode.Hold && secondsSince(field, members.idleTick[row]) < CLAIM_SECONDS);
    if (isComing && isOpponent(field, lead, row)) rivals.push(row);
    if (members.room[row] === Room.Claimed && !regions.has(row) && units.layer[row] === units.layer[lead])
      taken.push({ x: members.spotX[row], y: members.spotY[row], radius: units.radius[row] });
  });
  const spots = new Spots(field, targetSet, lead, window, taken);
  const holders = new Map<Spot, number>();
  for (const row of seekers) {
    if (members.room[row] !== Room.Claimed || !hasSpots(field, row, units.target[row])) continue;
    const spot = spots.keep(units.target[row], { x: members.spotX[row], y: members.spotY[row] });
    if (spot) holders.set(spot, row);
  }
  const tree = new DiscTree(units, seekers);
  const enough = Math.min(MOST_SPOTS, 2 * seekers.length + 4);
  for (const { target, nearest } of targetsIn(field, targetSet, lead, window, regions, tree)) {
    spots.addRound(target, positionOf(field, nearest));
    if (spots.found.length - holders.size >= enough || spots.work > FIGHT_WORK) break;
  }

  // Ground that an opponent would get to first is behind its lines. To go there would be to mingle.
  const theirs = new DiscTree(units, rivals);
  const isOurs = (spot: Spot): boolean => {
    tree.nearest(spot.x, spot.y, CONTESTED * radius);
    const rival = theirs.nearest(spot.x, spot.y, tree.gap);
    return (
      rival < 0 ||
      firmAlong(field, lead, spot, positionOf(field, rival), radius / 2).some(
        (row) => row !== rival && members.mode[row] === Mode.Hold,
      )
    );
  };
  const dealt = keepDoorsOpen(field, lead, spots.found.filter(isOurs), (some) =>
    deal(field, some, holders, regions, tree),
  );
  const isManned = dealt.size > 0 || window.rows.some((row) => isAtFront(field, targetSet, lead, row));
  let work = window.work + spots.work + 2 * seekers.length + 5 * spots.found.length;
  if (units.turnRadius[lead] > 0) fillFromFarEnd(field, dealt, holders, lead);
  else if (!isOpponent(field, lead, units.target[lead]))
    work += PATH_WORK * fillPocketsFromInside(field, mesh, radius, dealt);
  for (const row of seekers) {
    const spot = dealt.get(row);
    if (spot) work += send(field, window, row, spot, holders.get(spot) === row);
    else if (members.room[row] !== Room.Full || !isManned) {
      forgetRoom(field, row);
      if (isManned && isStanding(field, units.target[row])) members.room[row] = Room.Full;
    }
  }
  const due = clock.tick + ticksIn(field, Math.max(SPOT_SURVEY_SECONDS, work / SURVEY_WORK_A_SECOND));
  for (const row of [lead, ...seekers]) members.surveyDue[row] = due;
  return work;
}

/** The standing targets that seekers are making for or could touch, nearest first. Those inside a crowd have no spots. */
function targetsIn(
  field: Field,
  targetSet: TargetSet,
  lead: number,
  { mesh, rows }: Window,
  regions: ReadonlyMap<number, FreeRegion>,
  tree: DiscTree,
): { target: number; nearest: number }[] {
  const { units } = field;
  const targets = new Set<number>(targetSet.targets[0] < 0 ? targetSet.targets : []);
  for (const row of regions.keys()) targets.add(units.target[row]);
  const reached = new Set(regions.values());
  const isExposed = new Uint8Array(rows.length);
  mesh.regions.forEach((region, triangle) => {
    if (!reached.has(region)) return;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      if (mesh.discOf[mesh.triangles[edge]] !== NO_DISC) isExposed[mesh.discOf[mesh.triangles[edge]]] = 1;
  });
  rows.forEach((row, disc) => isExposed[disc] && targetSet.has(lead, row) && targets.add(row));
  return [...targets]
    .filter((target) => hasSpots(field, lead, target))
    .map((target) => {
      const { x, y } = bearing.take(field, lead, target, units.x[lead], units.y[lead]);
      return { target, nearest: tree.nearest(x, y), gap: tree.gap };
    })
    .sort((a, b) => a.gap - b.gap);
}

/** Returns the work that it took. */
function send(field: Field, { mesh }: Window, row: number, spot: Spot, isOwn: boolean): number {
  const { members, units } = field;
  const own = positionOf(field, row);
  const isBeside = distance(own, spot) < 2 * units.radius[row];
  const goesOn = isOwn && (isBeside || isClear(field, row, own, pointsAhead(field, row)[0] ?? spot.door));
  closeIn(field, row);
  setTarget(field, row, spot.target);
  claim(field, row, spot);
  setCutOff(field, row, false);
  if (goesOn) return 1;
  if (!isOwn) members.sidled[row] = 0;
  const points = isBeside
    ? []
    : pathAmongDiscs(mesh, own, spot.door, units.radius[row] + units.turnRadius[row]);
  if (points.length > 2) takeWay(field, row, points, 0);
  else leaveWay(field, row);
  return PATH_WORK;
}
