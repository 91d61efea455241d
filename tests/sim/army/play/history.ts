// What the judge saw, kept so that it can ask afterwards how things stood.
import type { Book } from './book.ts';
import type { Kind, Land } from './land.ts';
import { apart, type Point } from './walls.ts';
import { type Ground, isCaged } from './ways.ts';

/** Between the certain stances are those in which a unit may or may not be an obstacle. */
export const Stance = { Going: 0, MayStand: 1, Stands: 2, MayHold: 3, Holds: 4 } as const;

/** The units' bodies, by id. Tuning replaces the lists, so that a frame keeps those of its time. */
export interface Cast {
  ids: number[];
  radius: number[];
  speed: number[];
  kind: Kind[];
}

export interface Frame {
  time: number;
  land: Land;
  cast: Cast;
  places: Point[];
  stances: number[];
}

export const meet = (a: Kind, b: Kind): boolean =>
  a.flies === b.flies && a.solid !== false && b.solid !== false;

/** One that `lingers` is getting nowhere, though it may be jostled. */
export function stanceOf(
  { agendas }: Book,
  id: number,
  place: Point,
  isStill: boolean,
  lingers: boolean,
): number {
  const [duty, next] = agendas[id];
  if (!duty) return isStill ? Stance.Stands : Stance.MayStand;
  const { command, begun, reach } = duty.order;
  if (command.do === 'hold') return begun === undefined || next ? Stance.MayHold : Stance.Holds;
  if (duty.state === 'blocked') return next?.order.command.do === 'hold' ? Stance.MayHold : Stance.MayStand;
  // It may be waiting for the rest of its group, to start or to finish.
  const isEarly = begun === undefined || apart(place, duty.adjusted?.to ?? command.to) < 2 * reach;
  return (isStill || lingers) && isEarly ? Stance.MayStand : Stance.Going;
}

export class History {
  readonly frames: Frame[] = [];

  constructor(readonly cast: Cast) {}

  /** The last frame taken by then. */
  at(time: number): Frame {
    return this.frames.findLast((frame) => frame.time <= time) ?? this.frames[0];
  }

  /** What is in the way of a kind: holders and idle strangers. With `doubtful`, also those who may be, and caged friends. */
  groundOf({ land, cast, places, stances }: Frame, kind: Kind, doubtful: boolean): Ground {
    const isFirm = (id: number) => {
      if (!meet(cast.kind[id], kind)) return false;
      const isStranger = cast.kind[id].team !== kind.team;
      if (doubtful) return stances[id] >= (isStranger ? Stance.MayStand : Stance.MayHold);
      return stances[id] >= (isStranger ? Stance.Stands : Stance.Holds);
    };
    const discs = cast.ids.filter(isFirm).map((id) => [...places[id], cast.radius[id]]);
    const walls = land.wallsFor(kind);
    const isCagedFriend = (id: number) =>
      stances[id] >= Stance.MayStand &&
      meet(cast.kind[id], kind) &&
      !isFirm(id) &&
      isCaged({ walls: land.wallsFor(cast.kind[id]), discs }, places[id], cast.radius[id]);
    const caged = doubtful
      ? cast.ids.filter(isCagedFriend).map((id) => [...places[id], cast.radius[id]])
      : [];
    return { walls, discs: [...discs, ...caged], rides: land.ridesFor(kind) };
  }

  byKind(ids: readonly number[]): [kind: Kind, ids: number[]][] {
    const kinds = [...new Set(ids.map((id) => this.cast.kind[id]))];
    return kinds.map((kind) => [kind, ids.filter((id) => this.cast.kind[id] === kind)]);
  }

  /** The ids, sorted into those of one radius. */
  bySize(ids: readonly number[]): [radius: number, ids: number[]][] {
    const radii = [...new Set(ids.map((id) => this.cast.radius[id]))];
    return radii.map((radius) => [radius, ids.filter((id) => this.cast.radius[id] === radius)]);
  }
}
