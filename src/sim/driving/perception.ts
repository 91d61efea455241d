import { isShutAhead } from '../../ai/racing/closure.ts';
import { type Course, createCoursePlace } from '../../ai/racing/line/course.ts';
import type { Thing } from '../../ai/racing/thing.ts';
import { clamp, hypot } from '../../math/scalar.ts';
import type { Segment } from '../../math/segment.ts';
import { cos, sin, TAU } from '../../math/trig.ts';
import { boxAround, type Vec2 } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import type { Ball } from '../../world/balls/ball.ts';
import { around, segmentOf } from '../../world/track/gates.ts';
import type { Track } from '../../world/track/track.ts';
import type { Army } from '../army/army.ts';
import type { Ground } from '../ground/ground.ts';
import type { CarNeighbours } from '../race/neighbours.ts';
import { RoadFixtures, type RoadStretch } from './fixtures.ts';

/** What anyone who has been watching a car could tell of it. */
export interface SeenDriving {
  /** The seconds of the race for which it has stood or crawled. */
  standing: number;
  /** The seconds for which it will still count as queuing, if it stands and the road is not shut by then. */
  queuing: number;
}

/** What there is to see. */
export interface Scene {
  readonly track: Track;
  readonly ground: Ground;
  readonly neighbours: CarNeighbours;
  readonly army: Pick<Army, 'units' | 'forEachOnGround'>;
  cars(): readonly Car[];
  balls(): readonly Ball[];
  seenDrivingOf(car: Readonly<Car>): SeenDriving;
}

type DiscVisitor = (
  kind: 'unit' | 'ball',
  x: number,
  y: number,
  radius: number,
  vx: number,
  vy: number,
) => void;

/** Cars are seen this share of the range behind. */
const MIRRORS = 0.4;
/** A queue reaches over a gap of this many lengths. */
const QUEUE_GAP = 5;
/** A disc's outline is a polygon round it, with this many sides. */
const DISC_SIDES = 8;

/** Shows a driver the cars, units, balls, obstacles and patches about it, all in one form. */
export class Perception {
  private readonly fixtures = new WeakMap<Course, RoadFixtures>();
  private readonly place = createCoursePlace();

  constructor(private readonly scene: Scene) {}

  look(car: Car, range: number, course: Course): Thing[] {
    const { track, ground, army } = this.scene;
    const things: Thing[] = [];
    const origin = course.locate(car, this.place).distance;
    // Cars are found along the track, so none is on another level. Most are in range, so a tree would be slower.
    for (const other of this.scene.cars()) {
      const ahead = track.ahead(car.place.distance, other.place.distance);
      if (other !== car && ahead < range && ahead > -MIRRORS * range)
        things.push(this.measureFrom(origin, other, course));
    }
    const hasWalls = ground.terrain.bounds !== undefined;
    const hasPatches = this.hasPatches();
    const balls = this.scene
      .balls()
      .filter(({ x, y, radius }) => hypot(x - car.x, y - car.y) < range + radius + track.width);
    const hasDiscs = balls.length + army.units.rows > 0;
    if (!hasWalls && !hasPatches && !hasDiscs) return things;

    const fixtures = this.fixturesOf(course);
    const { stretches } = fixtures;
    const length = stretches[0].to;
    const first = Math.floor((origin - car.spec.length) / length);
    const last = Math.min(Math.floor((origin + range) / length), first + stretches.length - 1);
    for (let index = first; index <= last; index++) {
      const stretch = around(stretches, index);
      const shift = index * length - stretch.from - origin;
      const add = (thing: Thing): unknown =>
        things.push({ ...thing, from: thing.from + shift, to: thing.to + shift });
      if (hasWalls) fixtures.obstaclesIn(stretch).forEach(add);
      if (hasPatches) fixtures.patchesIn(stretch).forEach(add);
      if (hasDiscs) this.addDiscs(things, fixtures, stretch, balls, shift);
    }
    return things;
  }

  measure(car: Car, other: Readonly<Car>, course: Course): Thing {
    return this.measureFrom(course.locate(car, this.place).distance, other, course);
  }

  patchesAlong(course: Course): Thing[] {
    if (!this.hasPatches()) return [];
    const fixtures = this.fixturesOf(course);
    return fixtures.stretches.flatMap((stretch) => fixtures.patchesIn(stretch));
  }

  /** What `queuing` should now be for a car that stands. A line of cars takes it from its head, so all end together. */
  queuingOf(car: Car, grace: number): number {
    const { track } = this.scene;
    const reach = QUEUE_GAP * car.spec.length;
    const abandoned: Car[] = [];
    let queuing = 0;
    for (const other of this.scene.cars()) {
      const ahead = track.ahead(car.place.distance, other.place.distance);
      if (ahead <= 0 || ahead > reach) continue;
      const seenDriving = this.scene.seenDrivingOf(other);
      if (seenDriving.standing > 0) queuing = Math.max(queuing, seenDriving.queuing);
      // Cars that have only just stopped are a jam, which clears sooner if those behind look for a way round.
      if (seenDriving.standing > 2 * grace) abandoned.push(other);
    }
    const outlines = this.outlines(car, reach + track.width, abandoned);
    return isShutAhead(car, track, outlines, reach) ? grace : queuing;
  }

  outlines(
    car: Car,
    reach: number,
    cars: readonly Car[] = this.scene.neighbours.near(car, reach),
  ): Segment[] {
    const { track, ground } = this.scene;
    const segments: Segment[] = [];
    const addRing = (corners: Vec2[]): void =>
      corners.forEach((corner, index) => segments.push(segmentOf(corner, around(corners, index + 1))));
    const isInReach = (x: number, y: number, radius: number): boolean =>
      hypot(x - car.x, y - car.y) < reach + radius;
    for (const other of cars) {
      const { x, y, forwardX, forwardY, spec } = other;
      if (!isInReach(x, y, spec.length) || !track.sameLevel(car.place, other.place)) continue;
      const corner = (along: number, across: number): Vec2 => ({
        x: x + (along * spec.length * forwardX - across * spec.width * forwardY) / 2,
        y: y + (along * spec.length * forwardY + across * spec.width * forwardX) / 2,
      });
      addRing([corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)]);
    }
    // What is on the ground is of no concern to a car that is over it, or soon will be.
    const isMet = (x: number, y: number): boolean =>
      !track.gates[track.follow({ ...car.place }, x, y).cell].overhead;
    for (const wall of ground.terrain.wallsNear(boxAround([car], reach)))
      if (isMet(wall.ax, wall.ay) || isMet(wall.bx, wall.by)) segments.push(wall);
    this.forEachDisc(car, reach, this.scene.balls(), (_, x, y, radius) => {
      if (!isInReach(x, y, radius) || !isMet(x, y)) return;
      const outer = radius / cos(Math.PI / DISC_SIDES);
      const angles = Array.from({ length: DISC_SIDES }, (_, side) => (TAU * side) / DISC_SIDES);
      addRing(angles.map((angle) => ({ x: x + outer * cos(angle), y: y + outer * sin(angle) })));
    });
    return segments;
  }

  private measureFrom(origin: number, car: Readonly<Car>, course: Course): Thing {
    const { distance, offset, alongX, alongY } = course.locate(car, this.place);
    const along = Math.abs(car.forwardX * alongX + car.forwardY * alongY);
    const across = Math.abs(car.forwardY * alongX - car.forwardX * alongY);
    const { length, width } = car.spec;
    // On the inside of a bend a car covers more of the course than it does of the ground.
    const stretch = 1 / clamp(1 - offset * course.curvature[course.indexAt(distance)], 0.5, 1.5);
    const ahead = course.ahead(origin, distance);
    const halfLength = (stretch * (length * along + width * across)) / 2;
    const halfWidth = (length * across + width * along) / 2;
    const { standing, queuing } = this.scene.seenDrivingOf(car);
    return {
      kind: 'car',
      from: ahead - halfLength,
      to: ahead + halfLength,
      left: offset - halfWidth,
      right: offset + halfWidth,
      speed: stretch * (car.vx * alongX + car.vy * alongY),
      drift: car.vy * alongX - car.vx * alongY,
      standing,
      queuing: standing > 0 && queuing > 0,
      car,
      surface: null,
    };
  }

  private addDiscs(
    things: Thing[],
    fixtures: RoadFixtures,
    stretch: RoadStretch,
    balls: readonly Ball[],
    shift: number,
  ): void {
    this.forEachDisc(stretch, stretch.radius, balls, (kind, x, y, radius, vx, vy) => {
      const found =
        hypot(x - stretch.x, y - stretch.y) < stretch.radius + radius && fixtures.measure(stretch, x, y);
      if (!found) return;
      const { distance, offset, alongX, alongY } = found;
      things.push({
        kind,
        from: distance + shift - radius,
        to: distance + shift + radius,
        left: offset - radius,
        right: offset + radius,
        speed: vx * alongX + vy * alongY,
        drift: vy * alongX - vx * alongY,
        standing: 0,
        queuing: false,
        car: null,
        surface: null,
      });
    });
  }

  /** Visits the balls, and at least those units that are within `reach` of a point, in order of id. */
  private forEachDisc({ x, y }: Vec2, reach: number, balls: readonly Ball[], visit: DiscVisitor): void {
    const { army } = this.scene;
    const { units } = army;
    const rows: number[] = [];
    army.forEachOnGround(x, y, reach, (row) => rows.push(row));
    for (const row of rows.sort((a, b) => units.id[a] - units.id[b]))
      visit('unit', units.x[row], units.y[row], units.radius[row], units.vx[row], units.vy[row]);
    for (const ball of balls) visit('ball', ball.x, ball.y, ball.radius, ball.vx, ball.vy);
  }

  private hasPatches(): boolean {
    return this.scene.track.patches.length + this.scene.ground.patches.length > 0;
  }

  private fixturesOf(course: Course): RoadFixtures {
    let fixtures = this.fixtures.get(course);
    if (!fixtures)
      this.fixtures.set(course, (fixtures = new RoadFixtures(this.scene.track, course, this.scene.ground)));
    return fixtures;
  }
}
