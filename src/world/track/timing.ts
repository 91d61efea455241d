import type { Track } from './track.ts';

/** Times are seconds on the race clock. The lists are replaced when they grow, never changed in place. */
export interface CarTiming {
  /** From 1. */
  position: number;
  /** Distance driven the right way round, less any driven the wrong way. It is 0 at the first start line. */
  progress: number;
  furthest: number;
  /** The count of the next timing mark, from the first start line on. Each is passed once only. */
  nextMark: number;
  /** Each finished lap's own time. */
  laps: readonly number[];
  bestLap: number | null;
  /** Null until a car that did not start from the grid reaches the line. */
  lapStart: number | null;
  /** It started so far past the line that its first lap is short, and sets no best time. */
  headStart: boolean;
  sectorStart: number;
  /** The sectors finished on this lap, on the lap before, and the best of each. */
  sectors: readonly number[];
  lastSectors: readonly number[];
  bestSectors: readonly number[];
  /** How long after the first car it passed its last timing mark, or how overdue it is at the next if that is more. */
  gap: number;
  /** Whole laps behind the leader. Once the winner is home, it never falls. */
  lapsDown: number;
  wrongWay: boolean;
  /** How far it has gone against the way that `wrongWay` says. */
  contrary: number;
  finishTime: number | null;
}

export function createTiming(): CarTiming {
  return {
    position: 1,
    progress: 0,
    furthest: 0,
    nextMark: 0,
    laps: [],
    bestLap: null,
    lapStart: null,
    headStart: false,
    // Fractional from the start, like a vehicle's `skid`.
    sectorStart: -0,
    sectors: [],
    lastSectors: [],
    bestSectors: [],
    gap: 0,
    lapsDown: 0,
    wrongWay: false,
    contrary: 0,
    finishTime: null,
  };
}

export type TimingEvent =
  | { type: 'sector'; car: number; lap: number; sector: number; seconds: number }
  | { type: 'lap'; car: number; lap: number; seconds: number }
  | { type: 'finish'; car: number; seconds: number }
  | { type: 'wrongWay'; car: number };

interface Timed {
  readonly id: number;
  readonly place: { readonly distance: number };
  readonly timing: CarTiming;
}

interface LineCrossing {
  car: Timed;
  time: number;
}

const MARKS_IN_A_LAP = 60;
/** A car that starts past the line by no more than this many of its lengths, and this share of the lap, is on its first lap. */
const START_ZONE = { lengths: 10, share: 0.1 };

/** Times cars by their distance along the road, so that no stretch can be missed and none counts twice. */
export class Timekeeper {
  /** When the first car passed each mark. */
  firstPassed: number[] = [];
  /** In lap order. `ends` is the sector that ends at the mark, or -1. */
  private readonly marks: { distance: number; ends: number }[];

  constructor(
    private readonly track: Track,
    /** The race ends for a car after this many. */
    public laps: number | null,
    private readonly emit: (event: TimingEvent) => void,
  ) {
    const { sectors, length } = track;
    this.marks = sectors.flatMap((start, sector) => {
      const span = (sectors[sector + 1] ?? length) - start;
      const count = Math.ceil((MARKS_IN_A_LAP * span) / length);
      return Array.from({ length: count }, (_, step) => ({
        distance: start + (span * step) / count,
        ends: step === 0 ? (sector + sectors.length - 1) % sectors.length : -1,
      }));
    });
  }

  /**
   * Puts a car into the race at `now`. On the grid, or just past the line, its first lap runs from then. Anywhere
   * else it is behind the line, and is timed from there.
   */
  enter(timing: CarTiming, distance: number, carLength: number, now: number, onGrid: boolean): void {
    const { length } = this.track;
    const past = distance <= Math.min(START_ZONE.lengths * carLength, START_ZONE.share * length);
    timing.progress = timing.furthest = past ? distance : distance - length;
    timing.headStart = timing.progress > carLength;
    timing.lapStart = onGrid || timing.progress > 0 ? now : null;
    timing.sectorStart = now;
  }

  /** A car was lifted to `distance`. If that is more than `allowance` past its furthest, it has to drive round. */
  lift(timing: CarTiming, distance: number, allowance: number): void {
    const limit = timing.furthest + allowance;
    timing.progress = limit - this.track.wrap(limit - distance);
    timing.contrary = 0;
  }

  /** The cars drove to their places in the `dt` seconds up to `now`. This times them, and ranks them anew. */
  advance(standings: Timed[], now: number, dt: number): void {
    const crossings: LineCrossing[] = [];
    for (const car of standings) this.move(car, now, dt, crossings);
    // Gaps and events go by who was first, even within a tick.
    if (crossings.length > 1) crossings.sort((a, b) => a.time - b.time);
    for (const { car, time } of crossings) if (car.timing.finishTime === null) this.passMark(car, time);
    rank(standings);
    for (const { timing } of standings) {
      if (timing.finishTime === null) this.measureDeficit(timing, standings[0].timing, now);
    }
  }

  private move(car: Timed, now: number, dt: number, crossings: LineCrossing[]): void {
    const { timing } = car;
    const from = timing.progress;
    const moved = this.track.ahead(from, car.place.distance);
    timing.progress = from + moved;
    timing.furthest = Math.max(timing.furthest, timing.progress);
    this.watchDirection(car, moved);
    if (timing.finishTime !== null) return;
    for (let next = timing.nextMark; ; next++) {
      const mark = this.progressAt(next);
      if (mark >= timing.progress) return;
      crossings.push({ car, time: now - dt * (mark > from ? (timing.progress - mark) / moved : 1) });
    }
  }

  private measureDeficit(timing: CarTiming, leader: CarTiming, now: number): void {
    const { length } = this.track;
    if (timing.nextMark < this.firstPassed.length)
      timing.gap = Math.max(timing.gap, now - this.firstPassed[timing.nextMark]);
    const won = leader.finishTime !== null;
    const ahead = (won ? leader.laps.length * length : leader.progress) - timing.progress;
    timing.lapsDown = Math.max(won ? timing.lapsDown : 0, Math.floor(ahead / length));
  }

  private progressAt(mark: number): number {
    const { length } = this.marks;
    return Math.floor(mark / length) * this.track.length + this.marks[mark % length].distance;
  }

  private watchDirection({ id, timing }: Timed, moved: number): void {
    timing.contrary = Math.max(0, timing.contrary + (timing.wrongWay ? moved : -moved));
    // Backing away from a wall is not driving the wrong way.
    if (timing.contrary < this.track.width * (timing.wrongWay ? 0.25 : 1)) return;
    timing.wrongWay = !timing.wrongWay;
    timing.contrary = 0;
    if (timing.wrongWay) this.emit({ type: 'wrongWay', car: id });
  }

  private passMark(car: Timed, time: number): void {
    const { timing } = car;
    const mark = timing.nextMark++;
    this.firstPassed[mark] ??= time;
    timing.gap = time - this.firstPassed[mark];
    const { ends } = this.marks[mark % this.marks.length];
    if (timing.lapStart === null) timing.lapStart = timing.sectorStart = time;
    else if (mark > 0 && ends >= 0) this.endSector(car, ends, time);
  }

  private endSector(car: Timed, sector: number, time: number): void {
    const { timing } = car;
    const seconds = time - timing.sectorStart;
    if (!timing.headStart) {
      const best = [...timing.bestSectors];
      best[sector] = Math.min(best[sector] ?? Infinity, seconds);
      timing.bestSectors = best;
    }
    timing.sectors = [...timing.sectors, seconds];
    timing.sectorStart = time;
    this.emit({ type: 'sector', car: car.id, lap: timing.laps.length + 1, sector: sector + 1, seconds });
    if (sector === this.track.sectors.length - 1) this.endLap(car, time);
  }

  private endLap({ id, timing }: Timed, time: number): void {
    const seconds = time - timing.lapStart!;
    timing.laps = [...timing.laps, seconds];
    if (!timing.headStart) timing.bestLap = Math.min(timing.bestLap ?? Infinity, seconds);
    timing.headStart = false;
    timing.lapStart = time;
    timing.lastSectors = timing.sectors;
    timing.sectors = [];
    this.emit({ type: 'lap', car: id, lap: timing.laps.length, seconds });
    if (this.laps === null || timing.laps.length < this.laps) return;
    timing.finishTime = time;
    this.emit({ type: 'finish', car: id, seconds: time });
  }
}

function leads({ timing: a }: Timed, { timing: b }: Timed): boolean {
  if (a.finishTime === null) return b.finishTime === null && a.progress > b.progress;
  return b.finishTime === null || a.finishTime < b.finishTime;
}

/** Sorts in place and numbers the positions. Few places change in a tick, which suits an insertion sort. */
export function rank(standings: Timed[]): void {
  for (let index = 0; index < standings.length; index++) {
    const car = standings[index];
    let at = index;
    for (; at > 0 && leads(car, standings[at - 1]); at--) {
      standings[at] = standings[at - 1];
      standings[at].timing.position = at + 1;
    }
    standings[at] = car;
    car.timing.position = at + 1;
  }
}
