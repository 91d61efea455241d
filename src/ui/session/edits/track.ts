import type { ScenarioInput } from '../../../scenario/schema.ts';
import { buildTrack, type TrackInput } from '../../../sim/race/track-schema.ts';
import type { Track } from '../../../world/track/track.ts';
import { fieldRound, raceScene } from '../../scenes/race-scene.ts';
import type { Edit, WrittenCommand } from '../document.ts';
import { lastingUntil } from './duration.ts';

type CarEntryInput = NonNullable<ScenarioInput['cars']>[number];

/** The map, grown to hold the track. A grid cannot grow. */
function mapFor(track: Track, { map }: ScenarioInput): ScenarioInput['map'] {
  if (!map?.size) return map;
  const [[x, y], [width, height]] = [map.origin ?? [0, 0], map.size];
  const { minX, minY, maxX, maxY } = track.bounds;
  if (minX >= x && minY >= y && maxX <= x + width && maxY <= y + height) return map;
  const { origin, size } = fieldRound(track);
  const [left, top] = [Math.min(x, origin[0]), Math.min(y, origin[1])];
  const [right, bottom] = [
    Math.max(x + width, origin[0] + size[0]),
    Math.max(y + height, origin[1] + size[1]),
  ];
  return { ...map, origin: [left, top], size: [right - left, bottom - top] };
}

const isOffRoad = ({ at }: Pick<CarEntryInput, 'at'>, track: Track): boolean =>
  !!at && !track.locate(at[0], at[1]);

/** A car that stood where there is now no road goes to the grid. */
function onTrack<Entry extends CarEntryInput>(entry: Entry, track: Track): Entry {
  const unplaced = { at: undefined, heading: undefined, spacing: undefined, manual: undefined };
  return isOffRoad(entry, track) ? { ...entry, ...unplaced } : entry;
}

function commandOnTrack(command: WrittenCommand, track: Track): WrittenCommand[] {
  if (command.do === 'addCars') return [onTrack(command, track)];
  const isVoid =
    command.do === 'drive' ? command.assist : command.do === 'placeCar' && isOffRoad(command, track);
  return isVoid ? [] : [command];
}

/** Puts another track in the scene. All else stays, but for the user's driving, which was for the old one. */
export function withTrack(input: TrackInput): Edit {
  return (source) => {
    const track = buildTrack(input);
    const fresh = raceScene(input);
    const { cars = [], commands } = source;
    const hasCars = cars.length > 0 || commands?.some((command) => command.do === 'addCars');
    return {
      ...(source.track ? source : lastingUntil(source, fresh.duration)),
      map: mapFor(track, source),
      track: input,
      cars: hasCars ? source.cars?.map((entry) => onTrack(entry, track)) : fresh.cars,
      race: source.track ? source.race : { laps: fresh.race!.laps, ...source.race },
      commands: commands?.flatMap((command) => commandOnTrack(command, track)),
    };
  };
}
