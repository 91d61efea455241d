import { parseJson } from '../../formats/json.ts';
import { isMapFile, isTiled, parseMapFile } from '../../formats/map-file.ts';
import { decodeText, type ReadFile } from '../../formats/text.ts';
import { parseTrack } from '../../formats/track.ts';
import { inlineFiles } from '../../scenario/inline.ts';
import { withLines } from '../../scenario/lines.ts';
import { mapScene } from '../../scenario/map-scene.ts';
import { InputError, within } from '../../world/input-error.ts';
import type { TrackShape } from '../../world/track/shape.ts';
import { raceScene } from '../scenes/race-scene.ts';
import { SceneDocument } from '../session/document.ts';
import { Session } from '../session/session.ts';

const MAX_FILE_MEGABYTES = 128;
const PICTURE = /\.(png|jpe?g|gif|webp|bmp|svg|aseprite|ase)$/i;

interface TextFile {
  name: string;
  text: string;
}

async function readFile(name: string, blob: Blob): Promise<TextFile> {
  if (blob.size > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new InputError(`${name}: larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new InputError(`${name}: it cannot be read as a file`);
  });
  return { name, text: within(name, () => decodeText(new Uint8Array(bytes))) };
}

/** A map's pictures are often dropped with it, and say nothing of the ground. */
export function readFiles(files: readonly File[]): Promise<TextFile[]> {
  const wanted = files.filter(({ name }) => !PICTURE.test(name));
  return Promise.all((wanted.length > 0 ? wanted : files).map((file) => readFile(file.name, file)));
}

/** A track is the last guess, and its reader's complaint would mislead about a file that is something else. */
function trackIn({ name, text }: TextFile): TrackShape {
  if (/\.(csv|tsv|jsonc?)$/i.test(name)) return parseTrack(text, name);
  return within('not a scenario, a map or a track. Read as a track', () => parseTrack(text, name));
}

function isScenario({ name, text }: TextFile): boolean {
  if (isTiled(name, text) || (!/\.jsonc?$/i.test(name) && !/^\s*\{/.test(text))) return false;
  const data = Object(within(name, () => parseJson(text)));
  return ['version', 'duration', 'commands', 'expect', 'units', 'map'].some((key) =>
    Object.hasOwn(data, key),
  );
}

/** As opposed to a tileset or a template, which is one of Tiled's files too. */
function isMap({ name, text }: TextFile): boolean {
  return isMapFile(name, text) && (!isTiled(name, text) || /<map\b|"layers"\s*:/.test(text));
}

/** A browser tells the names of files and not their folders, so a path finds the file with its last part. */
function readerOf(files: readonly TextFile[]): ReadFile {
  const paths = new Map<TextFile, string>();
  return (path) => {
    const wanted = path.split(/[\\/]/).at(-1)!;
    const file = files.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (!file) throw new InputError(`${wanted} is needed too: choose or drop the files together`);
    // A deep folder to start from, so that paths which climb out of theirs stay apart.
    const whole = new URL(path.replaceAll(/[#?:%]/g, '_'), `file:///${'_/'.repeat(20)}`).href.toLowerCase();
    if ((paths.get(file) ?? whole) !== whole)
      throw new InputError(`two files that it needs are named ${wanted}: rename one, or use "echelon open"`);
    paths.set(file, whole);
    return file.text;
  };
}

/** Builds a whole session from a scenario, map or track, or throws. Other files are those that the first one names. */
export function sessionFromFiles(files: readonly TextFile[]): Session {
  const scenario = files.find(isScenario);
  const { name, text } = scenario ?? files.find(isMap) ?? files[0];
  const companion = readerOf(files);
  const map = !scenario && isMapFile(name, text) && parseMapFile(name, text, companion);
  return within(name, () => {
    if (scenario) {
      const parsed = SceneDocument.parse(text, (data) => inlineFiles(data, companion));
      const { source } = parsed;
      const named = source.name ? parsed : parsed.with(() => ({ ...source, name: name.slice(0, 200) }));
      return withLines(text, () => new Session(named));
    }
    return new Session(SceneDocument.of(map ? mapScene(name, map) : raceScene(trackIn({ name, text }))));
  });
}
