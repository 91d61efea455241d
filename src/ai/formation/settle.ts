import { boxAround, distance, type Vec2 } from '../../math/vector.ts';
import { Station } from './corridor.ts';
import { dealPlaces, givePlace } from './deal.ts';
import type { Field } from './field.ts';
import { fitToGround } from './fit.ts';
import type { Group } from './group.ts';
import type { Offsets } from './layout.ts';

const STATIONS = 16;
const NEAR_SECONDS = 1.5;

export function isNearGoal({ plan, front }: Group): boolean {
  return plan!.corridor.length - front < plan!.layout.extent + NEAR_SECONDS * plan!.layout.slowestSpeed;
}

/** Fixes the group's places at the goal. If they were fixed already, fits them again round whatever has come. */
export function settle(field: Field, group: Group): void {
  const { corridor, layout, site } = group.plan!;
  const isRefit = group.stage === 'settling';
  group.spots = fitToGround(field, layout, site, (row) => field.units.group[row] === group.id);
  group.isAmongWalls = field.ground.terrain.wallsNear(boxAround(group.spots)).length > 0;
  group.places = offsetsOnCorridor(field, group);
  group.needsRefit = !isNearGoal(group);
  group.stage = 'settling';
  group.along = corridor.length;
  group.speed = 0;
  group.heading = site.heading;
  group.setTwist(0);
  group.isInShape = true;
  group.planTick = field.clock.tick;
  if (!isRefit) return dealPlaces(field, group);
  for (const row of group.members)
    if (!field.units.idle[row]) givePlace(field, group, row, field.members.place[row]);
}

/**
 * Among walls a shape may spill back along the way in. Measuring such places along the corridor gives them to
 * the last to come, so nobody walks past a place and has to push back out to it.
 */
function offsetsOnCorridor({ ground }: Field, group: Group): Offsets {
  const { corridor, layout } = group.plan!;
  const end = new Station().moveTo(corridor, corridor.length);
  const reach = Math.min(
    corridor.length,
    2 * group.spots.reduce((most, spot) => Math.max(most, distance(spot, end)), 0),
  );
  const stations = Array.from({ length: group.isAmongWalls ? STATIONS : 0 }, (_, at) => {
    const back = (reach * (at + 1)) / STATIONS;
    return { back, station: new Station().moveTo(corridor, corridor.length - back) };
  }).filter(({ station }) => Math.abs(end.rightTo(station.x, station.y)) > layout.spacing);
  const nearestTo = (spot: Vec2): (typeof stations)[number] => {
    let best = { back: 0, station: end };
    for (const each of stations) {
      if (
        distance(each.station, spot) < distance(best.station, spot) &&
        ground.navMesh.lineOfSight(each.station, spot)
      )
        best = each;
    }
    return best;
  };

  const right = new Float64Array(group.spots.length);
  const forward = new Float64Array(group.spots.length);
  group.spots.forEach((spot, place) => {
    const { back, station } = nearestTo(spot);
    right[place] = station.rightTo(spot.x, spot.y);
    forward[place] = station.forwardTo(spot.x, spot.y) - back;
  });
  return { right, forward };
}
