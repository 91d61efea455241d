import { clamp, lerp, square } from '../../../math/scalar.ts';
import type { DriverView } from '../driver.ts';
import type { Rival } from './rival.ts';
import type { RoadAhead } from './road.ts';
import { CLEAR_EDGE } from './tuning.ts';

/** A part of the road that a driver keeps to for a while, in place of its reference. */
export interface RoadLane {
  why: 'defending' | 'yielding' | 'following';
  /** From 0 at the left of the road to 1 at the right. Null if it has chosen not to move. */
  share: number | null;
  /** The share of its speed that it keeps. */
  ease: number;
  /** The car's progress until which it keeps to it. */
  until: number;
}

/** Shares of its speed: after the flag, and beside a car that it lets by. */
const EASE = { finished: 0.8, lettingBy: 0.75 };
/**
 * The share of a lap for which the mildest and the boldest driver hold up a faster car, on a track too twisty to pass
 * on. Above this mean speed, in lengths a second, there are places to pass, and the other is left longer to find one.
 */
const PATIENCE = { mild: 0.09, bold: 0.2, twisty: 5, most: 4 };
/** A car is let by from this many seconds behind, and defended against from this many. */
const WITHIN = { lettingBy: 0.9, defending: 0.6 };
/** It moves aside where its reference leaves this many widths free between these seconds ahead. */
const ASIDE = { widths: 1.2, from: 0.6, to: 2.2 };
/** A bend is worth defending if it takes this share off the speed, and is at least this many seconds off. */
const BEND = { slowing: 0.15, seconds: 1.5 };
/** This many cars that do less than this share of the proper speed are a jam. */
const JAM_SIZE = 4;
const CROWD = { cars: 25, lengths: 30 };
const FILE = 0.17;
const JAMMED_PACE = 0.6;
/** How far from the middle of the road towards the inside a defender goes. It leaves the outside open. */
const COVER = 0.3;

/** Clears the road after the flag, lets a car by, or covers the inside of the next bend. */
export function chooseRoadLane(
  view: DriverView,
  road: RoadAhead,
  rivals: readonly Rival[],
  before: RoadLane | null,
): RoadLane | null {
  const { progress, finishTime } = view.car.timing;
  if (isJammed(view, rivals)) return queue(road);
  // All keep to the one side, so that they make one file.
  if (finishTime !== null) return { why: 'yielding', share: 0, ease: EASE.finished, until: Infinity };
  const isDefending = before?.why === 'defending' && progress < before.until;
  return letBy(view, road, rivals, before) ?? (isDefending ? before : defend(view, road, rivals));
}

/** Whether the cars about it are queuing or crawling, or there are more just ahead than one file could hold. */
function isJammed({ car, cars, track }: DriverView, rivals: readonly Rival[]): boolean {
  if (rivals.some(({ ahead, thing }) => ahead > 0 && thing.queuing)) return true;
  const crawling = rivals.filter(({ pace }) => pace < JAMMED_PACE);
  if (crawling.length >= JAM_SIZE && crawling.some(({ ahead, isNear }) => ahead > 0 && isNear)) return true;
  if (cars.length < CROWD.cars || rivals.length < 2) return false;
  let count = 0;
  for (const { place } of cars) {
    if (Math.abs(track.ahead(car.place.distance, place.distance)) < CROWD.lengths * car.spec.length) count++;
  }
  return count >= CROWD.cars;
}

/** In a jam each keeps to the nearer of two files, since weaving would hold everyone up. */
function queue({ car }: RoadAhead): RoadLane {
  return { why: 'following', share: car.place.offset > 0 ? 1 - FILE : FILE, ease: 1, until: Infinity };
}

/** For a car that is lapping it, and for a faster one that it has held up for long enough. */
function letBy(
  { car, track, aggression }: DriverView,
  road: RoadAhead,
  rivals: readonly Rival[],
  before: RoadLane | null,
): RoadLane | null {
  const isLapping = ({ car: { timing }, pace }: Rival): boolean =>
    pace > JAMMED_PACE &&
    timing.progress > car.timing.progress + track.length / 2 &&
    timing.finishTime === null;
  const { course, lapTime } = road.reference;
  const openness = ((course.length / lapTime) * road.tempo) / car.spec.length / PATIENCE.twisty;
  const laps = lerp(PATIENCE.mild, PATIENCE.bold, aggression) * clamp(square(openness), 1, PATIENCE.most);
  const patience = (laps * lapTime) / road.tempo;
  const faster = rivals.find(
    (rival) =>
      rival.isBehindWithin(WITHIN.lettingBy * road.tempo) && (isLapping(rival) || rival.pressure > patience),
  );
  if (!faster) return null;
  const side = faster.beside || (before?.why === 'yielding' ? 2 * before.share! - 1 : roomierSide(road));
  // It lifts only once it is out of the way.
  const ease = faster.beside === 0 ? 1 : EASE.lettingBy;
  return side === 0 ? null : { why: 'yielding', share: side > 0 ? 1 : 0, ease, until: Infinity };
}

/** One move, made on the straight and before the attacker has pulled out. Any later, it would be a block. */
function defend(
  { car, aggression, random }: DriverView,
  road: RoadAhead,
  rivals: readonly Rival[],
): RoadLane | null {
  const { limit, curvature, speed, tempo } = road;
  const isThreat = (rival: Rival): boolean =>
    rival.edge < -CLEAR_EDGE && rival.beside === 0 && rival.isBehindWithin(WITHIN.defending * tempo);
  if (!rivals.some(isThreat) || rivals.some(({ abreast }) => abreast !== 0)) return null;
  let apex = 0;
  for (let station = 1; station < road.stations; station++) if (limit[station] < limit[apex]) apex = station;
  const isStraight =
    square(speed) * Math.abs(curvature[0]) < road.reference.limits.asphalt.cornering(speed) / 3;
  if (!isStraight || limit[apex] > (1 - BEND.slowing) * speed || road.time[apex] < BEND.seconds * tempo)
    return null;
  const share = random() < aggression ? 0.5 + COVER * Math.sign(curvature[apex]) : null;
  return { why: 'defending', share, ease: 1, until: car.timing.progress + apex * road.spacing };
}

/** The side on which the reference leaves room for a car, or 0 if on neither. */
function roomierSide({ car, stations, low, high, time, tempo }: RoadAhead): number {
  let [left, right] = [Infinity, Infinity];
  for (let station = 0; station < stations && time[station] < ASIDE.to * tempo; station++) {
    if (time[station] < ASIDE.from * tempo) continue;
    left = Math.min(left, -low[station]);
    right = Math.min(right, high[station]);
  }
  return Math.max(left, right) < ASIDE.widths * car.spec.width ? 0 : right > left ? 1 : -1;
}
