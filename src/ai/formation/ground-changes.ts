import { clamp } from '../../math/scalar.ts';
import { type Box, boxAround, boxesTouch, distance } from '../../math/vector.ts';
import { sampleAt } from './corridor.ts';
import { canReach, type Field, requestPlanning } from './field.ts';
import type { Group } from './group.ts';

/** A route this much longer than the straight line may gain from ground that has opened. */
const ROUNDABOUT = 1.1;

/** Has only those groups plan again for which the change can matter. */
export function replanAffected(field: Field, changes: readonly { box: Box; opened: boolean }[]): void {
  for (const group of field.groups.values()) {
    if (!group.task) continue;
    // A route drafted on the old ground is no good.
    if (
      group.nextStep === 'start' ||
      (group.plan && changes.some(({ box, opened }) => isAffected(field, group, box, opened)))
    ) {
      group.deadline = Infinity;
      requestPlanning(field, group, 'layout');
    }
  }
}

function isAffected(field: Field, group: Group, box: Box, opened: boolean): boolean {
  const { corridor, layout, isCutOff, site } = group.plan!;
  const goal = site.entry;
  if (opened) {
    const wanted =
      field.ground.navMesh.nearestPoint(group.goal, { width: 2 * layout.largestRadius }) ?? group.goal;
    if (isCutOff && group.members.some((row) => canReach(field, row, wanted))) return true;
    if (group.members.some((row) => field.members.stranded[row] && canReach(field, row, goal))) return true;
  }
  if (!group.isTravelling) return false;

  const first = sampleAt(corridor, group.rear);
  const here = { x: corridor.x[first], y: corridor.y[first] };
  const left = corridor.length - first * corridor.step;
  if (opened && left > ROUNDABOUT * distance(here, goal)) {
    const nearest = { x: clamp(here.x, box.minX, box.maxX), y: clamp(here.y, box.minY, box.maxY) };
    const middle = { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
    if (distance(here, nearest) + distance(middle, goal) < left + distance(middle, nearest)) return true;
  }
  return corridor.x.some((sampleX, at) => {
    const reach =
      layout.largestRadius * 2 +
      (at === corridor.x.length - 1 ? layout.extent : Math.max(-layout.minRight, layout.maxRight));
    return at >= first && boxesTouch(box, boxAround([{ x: sampleX, y: corridor.y[at] }], reach));
  });
}
