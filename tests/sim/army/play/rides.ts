// The verdicts on links: a unit gets on at one end, and off at the other when its time is up.
import type { Cast } from './history.ts';
import type { Land } from './land.ts';
import type { Complain } from './outcomes.ts';
import { apart, type Point } from './walls.ts';

/** Metres from the end of a link, beyond its radii, at which a unit may get on. An end in a wall is used from beside it. */
const BOARDING = 0.8;
/** It may be set down this far from the far end for each unit that is nearer, by area. */
const ROOM_RADII = 4;

export class Rides {
  private readonly riders = new Map<number, { ride; since: number }>();

  constructor(
    private readonly cast: Cast,
    private readonly complain: Complain,
  ) {}

  has(id: number): boolean {
    return this.riders.has(id);
  }

  /** Call with where the unit was before the tick. */
  enter({ link }, id: number, place: Point, land: Land, time: number): void {
    const rides = land.ridesFor(this.cast.kind[id]).filter(({ name }) => name === link);
    const [ride] = rides.sort((a, b) => apart(a.from, place) - apart(b.from, place));
    const isAtEnd = ride && apart(ride.from, place) < 2.5 * this.cast.radius[id] + BOARDING;
    if (!isAtEnd || this.has(id)) this.complain('false linkEntered', [id], `it is not at an end of ${link}`);
    this.riders.set(id, { ride, since: time });
  }

  leave(id: number, placeOf: (id: number) => Point, land: Land, time: number, dt: number): void {
    const { ride, since } = this.riders.get(id) ?? {};
    this.riders.delete(id);
    if (!ride) return this.complain('false linkLeft', [id], 'it was on no link');
    if (Math.abs(time - since - ride.seconds) > 1.5 * dt)
      this.complain('false linkLeft', [id], `after ${(time - since).toFixed(2)} s of ${ride.seconds}`);
    const { ids, radius, kind } = this.cast;
    // One whose far end has been built over goes back to where it got on.
    const isBuiltOver = land.wallsFor(kind[id]).depthOf(ride.to[0], ride.to[1], radius[id]) === 1;
    const ends = isBuiltOver ? [ride.to, ride.from] : [ride.to];
    const [end] = ends.sort((a, b) => apart(placeOf(id), a) - apart(placeOf(id), b));
    const away = apart(placeOf(id), end);
    const nearer = ids.filter((other) => apart(placeOf(other), end) <= away + radius[other]);
    const room = nearer.reduce(
      (sum, other) => sum + (ROOM_RADII * Math.max(radius[id], radius[other])) ** 2,
      0,
    );
    if (away * away > room) this.complain('false linkLeft', [id], `${away.toFixed(1)} m from the far end`);
  }
}
