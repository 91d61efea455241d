import { parseJson } from '../../formats/json.ts';
import { checkScenario } from '../../scenario/check.ts';
import { withLines } from '../../scenario/lines.ts';
import { respell } from '../../scenario/respell.ts';
import {
  MAX_COMMANDS,
  type Scenario,
  type ScenarioInput,
  scenarioSchema,
  scriptedCommand,
} from '../../scenario/schema.ts';
import { DataError, quote, validate } from '../../sim/validate.ts';
import { commonEnds, isEqual } from './difference.ts';
import { writeJson } from './json-text.ts';
import { rewritten, type Writing } from './writing.ts';

/** A command as a scenario's text has it. */
export type WrittenCommand = NonNullable<ScenarioInput['commands']>[number];
export type Edit = (source: ScenarioInput) => ScenarioInput;

const KEYS = Object.keys(scenarioSchema.shape) as (keyof ScenarioInput)[];

const plainText = (file: string): string => file.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');

function withNoFiles(data: unknown): unknown {
  for (const key of ['map', 'track']) {
    const { file } = Object(Object(data)[key]);
    if (file !== undefined)
      throw new DataError([key, 'file'], `${quote(file)}: there is no way to read other files here`);
  }
  return data;
}

/** With its keys in the order of the schema, so that a new one is written where a reader looks for it. */
function inKeyOrder(source: ScenarioInput): ScenarioInput {
  const keys = KEYS.filter((key) => source[key] !== undefined);
  return { ...Object.fromEntries(keys.map((key) => [key, source[key]])), ...source };
}

/** Puts the parts of `known` in place of those of `data` that equal them. The data has not been checked yet. */
function shareParts(data: ScenarioInput, known: ScenarioInput): void {
  const [olds, news] = [known.commands ?? [], data?.commands];
  if (Array.isArray(news)) {
    const [start, end] = commonEnds(olds, news);
    for (let index = 0; index < start; index++) news[index] = olds[index];
    for (let back = 1; back <= end; back++) news[news.length - back] = olds[olds.length - back];
  }
  for (const [key, part] of Object.entries(known))
    if (key !== 'commands' && part !== undefined && isEqual(part, Object(data)[key]))
      Reflect.set(data, key, part);
}

/** All that the user has made: one scenario, with its text. It never changes; an edit gives another. */
export class SceneDocument {
  private constructor(
    /** As it is written, without defaults, but with its map and track inside. */
    readonly source: ScenarioInput,
    readonly scenario: Scenario,
    /** The last text on the way here. It is brought up to date only when asked for, as play edits on every frame. */
    private writing: Writing | undefined,
  ) {}

  static of(source: ScenarioInput): SceneDocument {
    return new SceneDocument(inKeyOrder(source), checkScenario(source), undefined);
  }

  /** `inline` puts the files that it names inside it. Errors give the line. */
  static parse(file: string, inline: (data: unknown) => unknown = withNoFiles): SceneDocument {
    const text = plainText(file);
    const data = respell(parseJson(text)) as ScenarioInput;
    return withLines(text, () => {
      const source = inline(data) as ScenarioInput;
      return new SceneDocument(source, checkScenario(source), { text, data });
    });
  }

  /** Like `parse`, for another version of this text. Only what differs is checked again. */
  withText(typed: string): SceneDocument {
    const text = plainText(typed);
    const data = respell(parseJson(text)) as ScenarioInput;
    shareParts(data, this.source);
    return withLines(text, () => {
      const source = withNoFiles(data) as ScenarioInput;
      return new SceneDocument(source, this.check(source), { text, data });
    });
  }

  get text(): string {
    const { source, writing } = this;
    if (!writing) this.writing = { text: `${writeJson(source)}\n`, data: source };
    else if (writing.data !== source) this.writing = rewritten(writing, source);
    return this.writing!.text;
  }

  /** The hashes of a recording are not true of an edited scenario, so they go unless the edit gives new ones. */
  with(edit: Edit): SceneDocument {
    const { recording: _recording, ...unrecorded } = this.source;
    const source = inKeyOrder(edit(unrecorded));
    return new SceneDocument(source, this.check(source), this.writing);
  }

  /** Checks only what has changed, and shares the rest. */
  private check(source: ScenarioInput): Scenario {
    if (!Array.isArray(source?.commands) || source.commands.length > MAX_COMMANDS)
      return checkScenario(source);
    const { commands, ...rest } = source;
    const isSame = (key: string): boolean => Reflect.get(source, key) === Reflect.get(this.source, key);
    const keys = Object.keys({ ...this.source, ...source }).filter((key) => key !== 'commands');
    const setup = keys.every(isSame) ? this.scenario : checkScenario(rest);

    const olds = this.source.commands ?? [];
    let same = 0;
    while (same < commands.length && commands[same] === olds[same]) same++;
    const known = new Map(olds.slice(same).map((old, index) => [old, this.scenario.commands[same + index]]));
    const later = commands
      .slice(same)
      .map(
        (command, index) =>
          known.get(command) ?? validate(scriptedCommand, command, ['commands', same + index]),
      );
    return { ...setup, commands: this.scenario.commands.slice(0, same).concat(later) };
  }
}
