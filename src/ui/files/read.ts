import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseJson } from '../../formats/json.ts';
import { parseMovingAiMap } from '../../formats/map.ts';
import { parseTrack } from '../../formats/track.ts';
import { parseScenario, withLines } from '../../scenario/parse.ts';
import { InputError, within } from '../../world/input-error.ts';
import { mapScene } from '../scenes/map-scene.ts';
import { raceScene } from '../scenes/race-scene.ts';
import { Session } from '../session/session.ts';

const MAX_FILE_MEGABYTES = 128;

interface TextFile {
  name: string;
  text: string;
}

export async function readFile(name: string, blob: Blob): Promise<TextFile> {
  if (blob.size > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new InputError(`${name}: larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new InputError(`${name}: it cannot be read as a file`);
  });
  return { name, text: legacyHookDecode(new Uint8Array(bytes)) };
}

function isScenario({ name, text }: TextFile): boolean {
  if (!/\.jsonc?$/i.test(name) && !/^\s*\{/.test(text)) return false;
  const data = Object(within(name, () => parseJson(text)));
  return ['version', 'duration', 'commands', 'expect', 'units', 'map'].some((key) =>
    Object.hasOwn(data, key),
  );
}

/** Builds a whole session from a scenario, map or track, or throws. Other files are those that a scenario names. */
export function sessionFromFiles(files: readonly TextFile[]): Session {
  const scenario = files.find(isScenario);
  const { name, text } = scenario ?? files[0];
  const companion = (path: string): string => {
    const wanted = path.split(/[\\/]/).at(-1)!;
    const file = files.find((other) => other.name.toLowerCase() === wanted.toLowerCase());
    if (!file) throw new InputError(`${wanted} is needed too: choose or drop both files together`);
    return file.text;
  };
  return within(name, () => {
    if (scenario) {
      const parsed = parseScenario(text, companion);
      return withLines(text, () => new Session({ ...parsed, name: parsed.name ?? name.slice(0, 200) }));
    }
    const isMap = /\.map$/i.test(name) || /^\s*type\s+octile/i.test(text);
    return new Session(isMap ? mapScene(name, parseMovingAiMap(text)) : raceScene(parseTrack(text, name)));
  });
}
