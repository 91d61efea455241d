import { clamp, hypot, lerp } from '../../../math/scalar.ts';
import type { DriverView } from '../driver.ts';
import type { Rival } from './rival.ts';
import type { RoadAhead } from './road.ts';
import { CLEAR_EDGE, START_SECONDS } from './tuning.ts';

/** What a driver has made of a rival, by watching it. */
export interface Opinion {
  id: number;
  /** Its speed, over what the driver's own would be at the same place. */
  pace: number;
  /** The seconds for which it has been close behind, and faster. */
  pressure: number;
}

/** The seconds in which an opinion of pace rises and falls. A car that is held up is not slow, so it falls slowly. */
const SECONDS = { rise: 0.7, fallAhead: 4, fallBehind: 10 };
/** No one look counts for more than this difference in pace, and this much is beyond doubt. */
const MOST_DIFFERENCE = 0.12;
const SURE_DIFFERENCE = 0.04;
/** A faster car this close behind is pressing. Pressure fades at this share of the rate at which it builds. */
const PRESSING_SECONDS = 0.6;
const RELIEF = 0.25;
/** A field takes this many times the start to sort itself out. */
const SETTLING = 3;

/** How sure a driver is that it is faster than a rival, from -1 to 1. */
export function edgeOver(opinions: readonly Opinion[], id: number): number {
  return clamp((1 - (opinions.find((opinion) => opinion.id === id)?.pace ?? 1)) / SURE_DIFFERENCE, -1, 1);
}

/** Brings the opinions up to date after `watched` seconds, and tells each rival's `pressure`. */
export function updateOpinions(
  { clock }: DriverView,
  road: RoadAhead,
  rivals: readonly Rival[],
  before: readonly Opinion[],
  isOnReference: boolean,
  watched: number,
): Opinion[] {
  const { course, speed } = road.reference;
  return rivals.map((rival) => {
    const { id, vx, vy } = rival.car;
    let { pace, pressure } = before.find((opinion) => opinion.id === id) ?? { pace: 1, pressure: 0 };
    // In a fight everyone is slow.
    if (isOnReference && clock > SETTLING * START_SECONDS * road.tempo) {
      const seen = hypot(vx, vy) / course.read(speed, road.start + rival.ahead);
      const seconds = seen > pace ? SECONDS.rise : rival.ahead < 0 ? SECONDS.fallBehind : SECONDS.fallAhead;
      pace = lerp(pace, clamp(seen, 1 - MOST_DIFFERENCE, 1 + MOST_DIFFERENCE), watched / seconds);
    }
    const isPressing = rival.edge < -CLEAR_EDGE && rival.isBehindWithin(PRESSING_SECONDS * road.tempo);
    // A rival that has got alongside is not being held up, and must finish the move itself.
    if (rival.abreast === 0) pressure = Math.max(0, pressure + (isPressing ? 1 : -RELIEF) * watched);
    rival.pressure = pressure;
    return { id, pace, pressure };
  });
}
