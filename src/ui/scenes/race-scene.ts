import type { Pair } from '../../math/vector.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import { buildTrack, type TrackInput } from '../../sim/race/track-schema.ts';
import type { CarModel } from '../../vehicles/specs.ts';
import { growBox } from '../../world/terrain/shape.ts';
import type { Track } from '../../world/track/track.ts';
import { LIVERY_NAMES } from '../gfx/palette.ts';

export interface RaceEntrants {
  model: CarModel;
  /** Cars take these in turn. */
  drivers: string[];
  count: number;
  laps: number;
}

const DEFAULT_FIELD: RaceEntrants = { model: 'arcade', drivers: ['line'], count: 6, laps: 3 };
/** Open ground round the track, in road widths, on which walls can be drawn and units placed. */
const VERGE = 7;
/** In road widths. The whole of a longer track is too small on the screen to watch. */
const LONG_TRACK = 120;
const SLOWEST_SPEED = 12;

export function fieldRound(track: Track): { origin: Pair; size: Pair } {
  const { minX, minY, maxX, maxY } = growBox(track.bounds, VERGE * track.width);
  return {
    origin: [Math.floor(minX), Math.floor(minY)],
    size: [Math.ceil(maxX - minX), Math.ceil(maxY - minY)],
  };
}

/** A race on any track, from the grid. */
export function raceScene(
  source: TrackInput,
  { model, drivers, count, laps }: RaceEntrants = DEFAULT_FIELD,
): ScenarioInput {
  const track = buildTrack(source);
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
    map: fieldRound(track),
    track: source,
    cars,
    race: { laps, countdown: 3 },
    view: track.length > LONG_TRACK * track.width ? { follow: 0 } : {},
  };
}
