import type { ScenarioInput } from '../../scenario/schema.ts';
import { buildTrack, type TrackInput } from '../../sim/race/track-schema.ts';
import type { CarModel } from '../../vehicles/specs.ts';
import { growBox } from '../../world/terrain/shape.ts';
import { LIVERY_NAMES } from '../gfx/palette.ts';
import { Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';

export interface Field {
  model: CarModel;
  /** Cars take these in turn. */
  drivers: string[];
  count: number;
  laps: number;
}

const DEFAULT_FIELD: Field = { model: 'arcade', drivers: ['line'], count: 6, laps: 3 };
/** Open ground round the track, in road widths, on which walls can be drawn and units placed. */
const VERGE = 7;
/** In road widths. The whole of a longer track is too small on the screen to watch. */
const LONG_TRACK = 120;
const SLOWEST_SPEED = 12;

/** A race on any track, from the grid. */
export function raceScene(
  source: TrackInput,
  { model, drivers, count, laps }: Field = DEFAULT_FIELD,
): ScenarioInput {
  const track = buildTrack(source);
  const { minX, minY, maxX, maxY } = growBox(track.bounds, VERGE * track.width);
  const cars = Array.from({ length: count }, (_, index) => ({
    name: LIVERY_NAMES[index] ?? `Car ${index + 1}`,
    model,
    driver: drivers[index % drivers.length],
  }));
  return {
    version: 1,
    name: track.name,
    description:
      'The arrow keys take over a car, and Esc hands it back. F switches between following and the overview.',
    duration: Math.min(
      3600,
      Math.ceil((laps * track.length) / (SLOWEST_SPEED * Math.sqrt(track.scale))) + 10,
    ),
    map: {
      origin: [Math.floor(minX), Math.floor(minY)],
      size: [Math.ceil(maxX - minX), Math.ceil(maxY - minY)],
    },
    track: source,
    cars,
    race: { laps, countdown: 3 },
    view: track.length > LONG_TRACK * track.width ? { follow: 0 } : {},
  };
}

/** Restarts the present field on another track, as an edit that can be undone. */
export function replaceTrack(bench: Workbench, source: TrackInput): void {
  const before = bench.session;
  const { cars, driving, laps, track } = before.sim.race;
  const drivers = cars.map((car) => driving.driverOf(car));
  const field =
    track && cars.length > 0
      ? { model: cars[0].spec.model, drivers, count: cars.length, laps: laps ?? 3 }
      : undefined;
  const after = new Session({
    ...raceScene(source, field),
    race: { laps: field?.laps ?? DEFAULT_FIELD.laps },
  });
  after.workId = before.workId;
  const go = (from: Session, to: Session): void => {
    // A run of edits to one track is kept as one piece of work, but never in place of any play.
    if (to.workId === from.workId && from.allInputs.length > 0) to.workId = undefined;
    to.changes++;
    bench.swap(to);
  };
  bench.history.perform({ redo: () => go(before, after), undo: () => go(after, before) });
  bench.director.release();
  bench.pace.paused = false;
}
