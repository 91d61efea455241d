import { buildTrack, type TrackInput } from '../sim/race/track-schema.ts';
import { type Setup, type SetupInput, setupSchema } from '../sim/schema.ts';
import { validate } from '../sim/validate.ts';
import { within } from '../world/input-error.ts';
import { growBox, type Rect } from '../world/terrain/shape.ts';
import { inMetres, notingMetres } from './metres.ts';
import { type Point, withPairs } from './points.ts';

/** A shipped track's name or a track's description, with its points and lengths in pixels. */
export type GameTrack =
  | Extract<TrackInput, string>
  | (Omit<Exclude<TrackInput, string>, 'centre' | 'left' | 'right'> & {
      centre?: readonly (Point | readonly number[])[];
      left?: readonly Point[];
      right?: readonly Point[];
    });

/** What one race is. */
export interface RaceOptions extends NonNullable<SetupInput['race']>, Pick<SetupInput, 'seed' | 'tickRate'> {
  track: GameTrack;
}

/** The same in metres, with room round the track for a map. */
export interface MetricRace {
  setup: SetupInput;
  bounds: Rect;
}

/** Refuses a bad race before anything has changed. What `options` leave out is as it was in `earlier`. */
export function metricRaceOf(
  options: Partial<RaceOptions>,
  pixelsPerMetre: number,
  earlier?: Setup,
): MetricRace {
  const { seed = earlier?.seed, tickRate = earlier?.tickRate, track: given, ...rules } = options;
  const track = given === undefined ? earlier?.track : trackInMetres(given, pixelsPerMetre);
  const { bounds, width } = notingMetres(pixelsPerMetre, () =>
    within('track', () => buildTrack(track as TrackInput)),
  );
  const setup = validate(setupSchema, { seed, tickRate, track, race: { ...earlier?.race, ...rules } });
  const { minX, minY, maxX, maxY } = growBox(bounds, width);
  return { setup, bounds: [minX, minY, maxX - minX, maxY - minY] };
}

function trackInMetres(track: GameTrack, pixelsPerMetre: number): unknown {
  if (typeof track !== 'object' || track === null || Array.isArray(track)) return track;
  // A narrow road would otherwise be taken for a scale model, and its cars would shrink.
  return { scale: 1, ...inMetres(withPairs(track) as object, pixelsPerMetre) };
}
