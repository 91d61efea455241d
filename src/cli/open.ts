import { basename, extname } from 'node:path';
import { isMapFile, parseMapFile } from '../formats/map-file.ts';
import { parseTrack } from '../formats/track.ts';
import { checkScenario } from '../scenario/check.ts';
import { mapScene } from '../scenario/map-scene.ts';
import { versionNotice } from '../scenario/replay.ts';
import { scenarioText } from '../scenario/write.ts';
import { within } from '../world/input-error.ts';
import { readText } from './files.ts';
import { servePage } from './page-server.ts';
import { printable } from './progress.ts';
import { findScenario, mayBeScenario, readScenarioFile } from './scenario-files.ts';

/** The page keeps its work under its address, so a port that stays the same is tried first. */
const USUAL_PORT = 4517;

/** What the page is to fetch. It is checked here, so that a bad file is reported in the terminal. */
function prepare(wanted: string): { name: string; text: string } {
  const file = findScenario(wanted);
  const extension = extname(file).toLowerCase();
  const text = readText(file);
  if (isMapFile(file, text)) {
    const map = parseMapFile(file, text, readText);
    return {
      name: 'opened.json',
      text: scenarioText(within(file, () => checkScenario(mapScene(basename(file), map)))),
    };
  }
  if (['.csv', '.tsv'].includes(extension) || !mayBeScenario(file)) {
    within(file, () => parseTrack(text));
    return { name: /^\.jsonc?$/.test(extension) ? 'opened.json' : 'opened.csv', text };
  }
  const { scenario } = readScenarioFile(file);
  const notice = versionNotice(scenario);
  if (notice) console.error(printable(notice));
  return { name: 'opened.json', text: scenarioText(scenario) };
}

export async function openCommand(
  file: string | undefined,
  options: { port?: number; tick?: number },
): Promise<void> {
  const opened = file === undefined ? undefined : prepare(file);
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' };
  const routes: Parameters<typeof servePage>[1] = opened && {
    [`/${opened.name}`]: (_, response) => void response.writeHead(200, headers).end(opened.text),
  };
  const { url } = await (options.port === undefined
    ? servePage(USUAL_PORT, routes).catch(() => servePage(0, routes))
    : servePage(options.port, routes));

  const address = new URL(url);
  if (opened) address.searchParams.set('open', opened.name);
  if (options.tick !== undefined) address.searchParams.set('tick', String(options.tick));
  console.log(address.href);
  console.error('Open that address in a browser. Ctrl-C stops the server.');
}
