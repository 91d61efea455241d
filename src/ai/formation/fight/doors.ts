// One that stopped in a door would shut out all those behind it, so spots beside walls may have to be filled last.
import { type Field, groundOf, positionOf } from '../field.ts';
import { PRESSED_WIDTH } from '../tuning.ts';
import { depthOf } from './fighter.ts';
import type { Spot } from './spots.ts';
import { isOpponent } from './target.ts';

/** Radii between a wall and the centre of a spot that leave room for another to pass. */
const LANE = 3.4;
/** Share of a spot's distance from its building. A wall that is nearer than this is some other wall. */
const OTHER_WALL = 0.9;

/** Deals the spots, but for those beside walls while some fighter has yet to get round a wall to its own. */
export function keepDoorsOpen(
  field: Field,
  lead: number,
  spots: readonly Spot[],
  deal: (spots: readonly Spot[]) => Map<number, Spot>,
): Map<number, Spot> {
  const { navMesh } = groundOf(field, lead);
  const radius = field.units.radius[lead];
  const atBuilding = Math.min(LANE * radius, OTHER_WALL * (radius + depthOf(field, lead)));
  const leavesLane = (spot: Spot): boolean => {
    const least = spot.target < 0 ? atBuilding : LANE * radius;
    return navMesh.clearance(spot, 2 * least) >= least;
  };
  const isHidden = ([row, spot]: [number, Spot]): boolean =>
    !navMesh.lineOfSight(positionOf(field, row), spot, PRESSED_WIDTH * radius);
  const dealt = deal(spots);
  // Against those who are coming out to fight, the door is the place to stand.
  if (isOpponent(field, lead, field.units.target[lead])) return dealt;
  if (dealt.size < 2 || [...dealt.values()].every(leavesLane) || ![...dealt].some(isHidden)) return dealt;
  const roomy = deal(spots.filter(leavesLane));
  return roomy.size > 0 ? roomy : dealt;
}
