import { hypot, square } from '../math/scalar.ts';
import { distance } from '../math/vector.ts';
import type { Car } from '../vehicles/car.ts';
import { areaContains, areaOfShape } from '../world/terrain/shape.ts';
import type { AnySimulation, Body } from './bodies.ts';
import type { MetricName, Query, Region } from './expectation-schema.ts';
import { gapsTo } from './gaps.ts';
import type { Observer } from './observer.ts';
import { deepestOverlaps } from './overlap.ts';
import { tickAt } from './ticks.ts';

/** Slower than this many of its own radii in a second, a body counts as still. */
const STILL = 0.02;

/** One value for each body, or one for them all. There are none if there is nobody to measure. */
export interface MetricValues {
  values: number[];
  bodies: Body[];
  /** Where there is one value for all: who makes it too low, or too high. */
  blame?: (tooLow: boolean) => Body[];
}

interface Metric {
  /** The kinds of body that it applies to. All of them, if this is absent. */
  kinds?: readonly Body['kind'][];
  read(bodies: Body[], observer: Observer, query: Query): Omit<MetricValues, 'bodies'>;
}

type OfBody = (body: Body, observer: Observer) => number;
type Test = (observer: Observer, query: Query) => (body: Body) => boolean;

const UNITS = ['unit'] as const;
const CARS = ['car'] as const;

const each = (valueOf: OfBody, kinds?: Metric['kinds']): Metric => ({
  kinds,
  read: (bodies, observer) => ({ values: bodies.map((body) => valueOf(body, observer)) }),
});

const eachCar = (valueOf: (car: Car) => number | null): Metric =>
  each(({ index }, { sim }) => valueOf(sim.race!.cars[index]) ?? NaN, CARS);

const tally = (as: 'share' | 'count', test: Test, kinds?: Metric['kinds']): Metric => ({
  kinds,
  read(bodies, observer, query) {
    const holds = test(observer, query);
    const those = (wanted: boolean): Body[] => bodies.filter((body) => holds(body) === wanted);
    const count = those(true).length;
    const values = as === 'count' ? [count] : bodies.length > 0 ? [count / bodies.length] : [];
    return { values, blame: (tooLow) => those(!tooLow) };
  },
});

const shareOfCars = (holds: (car: Car) => boolean): Metric =>
  tally('share', (observer) => (body) => holds(observer.sim.race!.cars[body.index]), CARS);

const together = (
  valueOf: (bodies: Body[], sim: AnySimulation) => number,
  kinds?: Metric['kinds'],
): Metric => ({
  kinds,
  read: (bodies, { sim }) => ({
    values: bodies.length > 0 ? [valueOf(bodies, sim)] : [],
    blame: () => bodies,
  }),
});

const rowsOf = (bodies: Body[]): number[] => bodies.map(({ index }) => index);

const speedOf: OfBody = ({ kind, index, speed }, { unitSpeeds }) =>
  kind === 'unit' ? (unitSpeeds[index] ?? 0) : speed;

function inside(region: Region | undefined): (body: Body) => boolean {
  if (!region) return () => true;
  if ('circle' in region)
    return ({ x, y }) => hypot(x - region.circle[0], y - region.circle[1]) <= region.circle[2];
  const area = areaOfShape(region);
  return ({ x, y }) => areaContains(area, x, y);
}

/** Halves the list, because each question to the army costs as much as its whole queue of orders. */
function thoseWithShare(wanted: 0 | 1, bodies: Body[], army: AnySimulation['army']): Body[] {
  const share = army.arrivedShare(rowsOf(bodies));
  if (share === 0 || share === 1) return share === wanted ? bodies : [];
  const half = bodies.length >> 1;
  return [bodies.slice(0, half), bodies.slice(half)].flatMap((part) => thoseWithShare(wanted, part, army));
}

function distancesFromCentre(bodies: Body[]): number[] {
  const x = bodies.reduce((sum, body) => sum + body.x, 0) / bodies.length;
  const y = bodies.reduce((sum, body) => sum + body.y, 0) / bodies.length;
  return bodies.map((body) => distance(body, { x, y }));
}

function rootMeanSquare(values: number[]): number {
  return Math.sqrt(values.reduce((sum, value) => sum + square(value), 0) / values.length);
}

const METRICS: Record<MetricName, Metric> = {
  arrived: {
    kinds: UNITS,
    read: (bodies, { sim: { army } }) => ({
      values: bodies.length > 0 ? [army.arrivedShare(rowsOf(bodies))] : [],
      blame: (tooLow) => thoseWithShare(tooLow ? 0 : 1, bodies, army),
    }),
  },
  inRange: tally(
    'share',
    (observer, query) => {
      const gapOf = gapsTo(observer, query);
      return (body) => gapOf(body) <= query.range!;
    },
    UNITS,
  ),
  targetGap: {
    kinds: UNITS,
    read: (bodies, observer, query) => ({
      values: bodies.map(gapsTo(observer, query)).map((gap) => (gap === Infinity ? NaN : gap)),
    }),
  },
  shapeDistance: together((bodies, { army }) => army.shapeQuality(rowsOf(bodies)).distance, UNITS),
  evenness: together((bodies, { army }) => army.shapeQuality(rowsOf(bodies)).evenness, UNITS),
  overlap: {
    kinds: ['unit', 'ball'],
    read(bodies, observer) {
      const round = observer.bodies.filter(({ kind }) => kind !== 'car');
      return { values: deepestOverlaps(bodies, round) };
    },
  },
  wallDepth: each((body, { wallGauge }) => wallGauge.depthOf(body), ['unit', 'ball']),
  speed: each(speedOf),
  speedRatio: each(
    (body, observer) => speedOf(body, observer) / (observer.sim.army.units.topSpeed[body.index] || 1),
    UNITS,
  ),
  moving: tally('share', (observer) => (body) => speedOf(body, observer) > STILL * body.radius),
  inside: tally('share', (_, { region }) => inside(region)),
  count: tally('count', (_, { region }) => inside(region)),
  displacement: each((body, { origins }) => distance(body, origins[body.id])),
  spread: { read: (bodies) => ({ values: distancesFromCentre(bodies) }) },
  cohesion: together((bodies) => rootMeanSquare(distancesFromCentre(bodies))),

  laps: eachCar(({ timing }) => timing.laps.length),
  bestLap: eachCar(({ timing }) => timing.bestLap),
  lastLap: eachCar(({ timing }) => timing.laps.at(-1) ?? null),
  position: eachCar(({ timing }) => timing.position),
  progress: eachCar(({ timing }) => timing.progress),
  finished: shareOfCars(({ timing }) => timing.finishTime !== null),
  wrongWay: shareOfCars(({ timing }) => timing.wrongWay),
  wallHits: eachCar(({ wallHits }) => wallHits),
  carHits: eachCar(({ carHits }) => carHits),
  forwardSpeed: eachCar(({ speed }) => speed),
  yawRate: eachCar(({ yawRate }) => Math.abs(yawRate)),
  slipAngle: eachCar(({ slipAngle }) => Math.abs(slipAngle)),

  events: {
    read: (_, observer, query) => ({
      values: [observer.countEvents(query, tickAt(query.from ?? 0, observer.sim.setup.tickRate))],
      blame: (tooLow) => (tooLow ? [] : observer.lastConcerned(query)),
    }),
  },
};

export function kindsFor(metric: MetricName): Metric['kinds'] {
  return METRICS[metric].kinds;
}

/** The living bodies that a query is about. */
export function subjectsOf({ metric, of }: Query, observer: Observer): Body[] {
  const { kinds } = METRICS[metric];
  const chosen = observer.select(of);
  return kinds ? chosen.filter(({ kind }) => kinds.includes(kind)) : chosen;
}

export function read(query: Query, observer: Observer): MetricValues {
  const bodies = query.metric === 'events' ? [] : subjectsOf(query, observer);
  return { bodies, ...METRICS[query.metric].read(bodies, observer, query) };
}
