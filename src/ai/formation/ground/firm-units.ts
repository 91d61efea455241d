import { hypot } from '../../../math/scalar.ts';
import { distanceToSegment } from '../../../math/segment.ts';
import { between, type Box, boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { CollisionLayer, meet, standsFirm } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { hasWedged, isWedged } from '../member/wedged.ts';
import { PRESSED_WIDTH } from '../tuning.ts';

/** Radii. A long line is searched in pieces, since its one box would hold most of the map. */
const PIECE = 60;
/** Radii. One that touches a firm unit can still see away from it. */
const JUST_TOUCHING = 1 - 1e-6;

/** Whether any unit anywhere may stand firm against this one. */
export function hasFirmUnits(field: Field, row: number): boolean {
  const { idleCount, units } = field;
  if (units.layer[row] === CollisionLayer.None) return false;
  return (
    idleCount.holders > 0 || idleCount.idlers > idleCount.idlersByTeam[units.team[row]] || hasWedged(field)
  );
}

function barsWay(field: Field, other: number, row: number): boolean {
  const { units, members } = field;
  if (!units.idle[other]) return members.fights[other] === 1 && backsUpFront(field, other, row);
  if (other === row || !meet(units, row, other)) return false;
  // One that is out to attack marches up to enemies, and to its own front.
  const isFightAhead =
    units.team[other] !== units.team[row] ||
    (members.fights[other] && units.group[other] === units.group[row]);
  if (members.engages[row] && !members.fights[row] && isFightAhead) return false;
  if (standsFirm(units, other, row)) return !isWalkingBack(field, other);
  return isWedged(field, other) && units.group[other] !== units.group[row];
}

/** Those behind a front that its group has run into would fill any gap before it got there. */
function backsUpFront({ units, members, clock }: Field, fighter: number, row: number): boolean {
  const target = units.target[fighter];
  return (
    target >= 0 &&
    members.pressesUntil[target] > clock.tick &&
    units.group[target] === units.group[row] &&
    !members.engages[row] &&
    meet(units, row, fighter)
  );
}

/** One that is on its way back to its spot is no reason to go round. One that cannot get back is. */
function isWalkingBack({ units, members }: Field, row: number): boolean {
  return members.gap[row] >= 2 * units.radius[row] && (units.vx[row] !== 0 || units.vy[row] !== 0);
}

/** The units in the box that will not make way for `row`, in order of row. */
export function firmIn(field: Field, row: number, box: Box): number[] {
  const found: number[] = [];
  if (hasFirmUnits(field, row))
    field.neighbours.forEachIn(box, (other) => barsWay(field, other, row) && found.push(other));
  if (found.length < 2) return found;
  // Copied back by index, because an iterator would make an object for each.
  const sorted = new Int32Array(found).sort();
  for (let at = 0; at < sorted.length; at++) found[at] = sorted[at];
  return found;
}

/** The same for those whose edges are within `margin` of a line. One may be listed twice. */
export function firmAlong(field: Field, row: number, from: Vec2, to: Vec2, margin: number): number[] {
  if (!hasFirmUnits(field, row)) return [];
  const { units } = field;
  const line = { ax: from.x, ay: from.y, bx: to.x, by: to.y };
  const pieces = Math.min(PIECE, Math.ceil(distance(from, to) / (PIECE * units.radius[row] + margin)) || 1);
  const found: number[] = [];
  const consider = (other: number): void => {
    if (!barsWay(field, other, row)) return;
    if (distanceToSegment(line, units.x[other], units.y[other]) < margin + units.radius[other])
      found.push(other);
  };
  for (let piece = 0; piece < pieces; piece++) {
    const ends = [between(from, to, piece / pieces), between(from, to, (piece + 1) / pieces)];
    field.neighbours.forEachIn(boxAround(ends, margin), consider);
  }
  return found;
}

/** Those that a body of this radius would run into. Contacts with them have no slack, as those with walls have. */
export function firmInWay(field: Field, row: number, from: Vec2, to: Vec2, radius: number): number[] {
  return firmAlong(field, row, from, to, JUST_TOUCHING * radius);
}

/** Whether the unit could walk the line, as far as walls and firm units go. */
export function isClear(
  field: Field,
  row: number,
  from: Vec2,
  to: Vec2,
  radius: number = field.units.radius[row],
): boolean {
  return (
    groundOf(field, row).navMesh.lineOfSight(from, to, PRESSED_WIDTH * radius) &&
    firmInWay(field, row, from, to, radius).length === 0
  );
}

/** Whether a walker of `radius` can get all round a firm unit, which therefore bars no way. */
export function standsAlone(field: Field, firm: number, row: number, radius: number): boolean {
  const { x, y, radius: radii } = field.units;
  const centre = positionOf(field, firm);
  const reach = radii[firm] + 2.2 * radius;
  const hasNeighbour = (): boolean => {
    let isMet = false;
    field.neighbours.forEachIn(boxAround([centre], reach), (other) => {
      isMet ||=
        other !== firm &&
        hypot(x[other] - centre.x, y[other] - centre.y) < reach + radii[other] &&
        barsWay(field, other, row);
    });
    return isMet;
  };
  // A link is taken from a place up to a width from its end, and one who stands there shuts it.
  const isAtEnd = (end: Vec2): boolean => distance(end, centre) < radii[firm] + 3 * radius;
  return (
    !field.ground.links.some(({ from, to }) => isAtEnd(from) || isAtEnd(to)) &&
    !(hasFirmUnits(field, row) && hasNeighbour()) &&
    groundOf(field, row).navMesh.clearance(centre, reach) >= reach
  );
}

/** A number that changes when any of the units moves, dies or stops standing firm against `row`. */
export function stanceOf(field: Field, firm: readonly number[], row: number): number {
  const { units } = field;
  let sum = 0;
  for (const other of firm)
    if (barsWay(field, other, row)) sum += units.radius[other] + units.x[other] + 2 * units.y[other];
  return sum;
}
