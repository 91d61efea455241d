import { formatRacingLine, type LineFormat } from '../formats/racing-line.ts';
import { type LineOptions, racingLine } from '../sim/driving/plan-line.ts';
import { type CarModel, defaultSpec } from '../vehicles/specs.ts';
import { within } from '../world/input-error.ts';
import { compileTrack } from '../world/track/source.ts';
import { refuseToOverwrite, writeText } from './files.ts';
import { readTrack } from './race-field.ts';

interface LineCommandOptions extends LineOptions {
  out: string;
  format: LineFormat;
  model?: CarModel;
  json?: boolean;
}

export function lineCommand(
  file: string,
  { out, format, model, json, ...options }: LineCommandOptions,
): void {
  refuseToOverwrite([file], [out]);
  const shape = readTrack(file);
  const line = within(file, () => {
    const track = compileTrack(shape);
    return racingLine(track, { ...options, car: model && defaultSpec(model, track.scale) });
  });
  writeText(out, formatRacingLine(line, format));
  const {
    lapTime,
    course: { length, count },
  } = line;
  if (json) console.log(JSON.stringify({ lapTime, length, points: count }));
  else console.error(`${out}: ${count} points, ${length.toFixed(1)} m, a lap of ${lapTime.toFixed(2)} s`);
}
