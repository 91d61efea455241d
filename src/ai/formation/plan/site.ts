import { cos, sin } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Layout, Ranks } from './layout.ts';
import type { Points } from './matching.ts';

export const VACANT = -1;

/** A shape set down on the ground. All the cohorts of an order meet in the same one. */
export interface Site {
  readonly layout: Layout;
  readonly centre: Vec2;
  readonly heading: number;
  /** Where each place really is. One that falls in a wall or on another unit has a spot nearby, outside its rank. */
  readonly spots: Points;
  readonly ranks: Ranks;
  /** The row of the member who has each place, or `VACANT`. */
  readonly holders: Int32Array;
}

export function createSite(layout: Layout, centre: Vec2, heading: number): Site {
  return {
    layout,
    centre,
    heading,
    spots: placesAt(layout, centre, heading),
    ranks: { first: layout.ranks.first.slice(), last: layout.ranks.last.slice() },
    holders: new Int32Array(layout.right.length).fill(VACANT),
  };
}

/** The places of the shape itself, whatever the ground. */
export function placesAt({ right, forward }: Layout, centre: Vec2, heading: number): Points {
  const [wayX, wayY] = [cos(heading), sin(heading)];
  const [xs, ys] = [new Float64Array(right.length), new Float64Array(right.length)];
  for (let place = 0; place < right.length; place++) {
    xs[place] = centre.x + wayX * forward[place] - wayY * right[place];
    ys[place] = centre.y + wayY * forward[place] + wayX * right[place];
  }
  return { xs, ys };
}

export function pointOf({ xs, ys }: Points, place: number): Vec2 {
  return { x: xs[place], y: ys[place] };
}

/** Takes a place out of the shape, which cuts its rank in two. */
export function moveSpot({ spots, ranks: { first, last } }: Site, place: number, to: Vec2): void {
  spots.xs[place] = to.x;
  spots.ys[place] = to.y;
  const [from, until] = [first[place], last[place]];
  last.fill(place - 1, from, place);
  first.fill(place + 1, place + 1, until + 1);
  first[place] = last[place] = place;
}
