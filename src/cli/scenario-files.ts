import { existsSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { parseJson } from '../formats/json.ts';
import { isTiled } from '../formats/map-file.ts';
import { withLines } from '../scenario/lines.ts';
import { parseScenario } from '../scenario/parse.ts';
import type { Scenario } from '../scenario/schema.ts';
import { InputError, within } from '../world/input-error.ts';
import { atPath, readText } from './files.ts';

/** A path inside the installed package, wherever the bundler has put this code. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('echelon-sandbox/package.json')), ...parts);
}

function jsonFilesIn(folder: string): string[] {
  return atPath(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? jsonFilesIn(path) : /\.jsonc?$/i.test(entry.name) ? [path] : [];
    })
    .sort();
}

/** The files of the built-in scenarios, by names such as `units/door`. */
export function catalogue(): Map<string, string> {
  const folder = packagePath('scenarios');
  const nameOf = (file: string): string =>
    relative(folder, file)
      .replaceAll('\\', '/')
      .replace(/\.json$/, '');
  return new Map(jsonFilesIn(folder).map((file) => [nameOf(file), file]));
}

/** Tracks and maps may lie beside scenarios. Anything in doubt counts as a scenario, so that its fault is reported. */
export function mayBeScenario(file: string): boolean {
  try {
    const text = readText(file);
    if (isTiled(file, text)) return false;
    const data = Object(parseJson(text));
    return ['version', 'duration', 'commands', 'expect'].some((key) => key in data);
  } catch {
    return true;
  }
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The files meant by a path, a folder, a built-in name, or a built-in folder such as `units`. */
export function findScenarios(wanted: string): string[] {
  if (isFolder(wanted)) {
    const files = jsonFilesIn(wanted).filter(mayBeScenario);
    if (files.length === 0) throw new InputError(`${wanted}: this folder holds no scenarios`);
    return files;
  }
  if (existsSync(wanted)) return [wanted];
  const builtIn = [...catalogue()];
  const group = builtIn.filter(([name]) => dirname(name) === wanted);
  if (group.length > 0) return group.map(([, file]) => file);
  const named = builtIn.filter(([name]) => name === wanted || basename(name) === wanted);
  if (named.length === 1) return [named[0][1]];
  if (named.length > 1)
    throw new InputError(`${wanted}: could be ${named.map(([name]) => name).join(' or ')}`);
  throw new InputError(`${wanted}: no such file, folder or built-in scenario ("echelon list" names those)`);
}

export function findScenario(wanted: string): string {
  const files = findScenarios(wanted);
  if (files.length > 1) throw new InputError(`${wanted}: holds ${files.length} scenarios; name one`);
  return files[0];
}

export interface ScenarioFile {
  scenario: Scenario;
  /** The scenario's file, and those that it refers to. */
  sources: string[];
  /** Runs `work`, and adds the file and line to errors about the scenario. */
  inFile<Result>(work: () => Result): Result;
}

export function readScenarioFile(wanted: string): ScenarioFile {
  const file = findScenario(wanted);
  const sources = [file];
  const text = readText(file);
  if (isTiled(file, text))
    throw new InputError(`${file}: this is a Tiled file; a scenario names it as "map": { "file": ... }`);
  const readBeside = (path: string): string => {
    sources.push(isAbsolute(path) ? path : join(dirname(file), path));
    return readText(sources.at(-1)!);
  };
  const scenario = within(file, () => parseScenario(text, readBeside));
  return { scenario, sources, inFile: (work) => within(file, () => withLines(text, work)) };
}

/** Reads a scenario from a path or a built-in name, with the map and track that it refers to. */
export function loadScenario(wanted: string): Scenario {
  return readScenarioFile(wanted).scenario;
}
