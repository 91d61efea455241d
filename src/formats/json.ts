import { type JSONPath, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../world/input-error.ts';

const MAX_DEPTH = 32;
const MAX_LIST_ITEMS = 2_000_000;
const MAX_VALUES = 20_000_000;

const LENIENT = { allowTrailingComma: true };

const CAUSES: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'this is not JSON; text and keys go in straight double quotes',
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected ":"',
  CommaExpected: 'expected ","',
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: 'expected the end of the file',
  InvalidCommentToken: 'this is not a comment',
  UnexpectedEndOfComment: 'the comment never closes',
  UnexpectedEndOfString: 'the quotes never close',
  UnexpectedEndOfNumber: 'the number is cut short',
  InvalidUnicode: '\\u needs four hexadecimal digits',
  InvalidEscapeCharacter: 'a backslash in text is written \\\\',
  InvalidCharacter: 'a tab or other control character in text needs an escape',
  '<unknown ParseErrorCode>': 'this is not JSON',
};

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');

function placeAt(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

/** JSON, with comments and trailing commas allowed. A repeated key is refused, since one value would be lost. */
export function parseJson(source: string): unknown {
  const text = withoutMark(source);
  if (text.trim() === '') throw new InputError('the file is empty');
  const fail = (offset: number, cause: string): never => {
    throw new InputError(`${placeAt(text, offset)}: ${cause}`);
  };

  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = '';
  let values = 0;
  const add = (value: unknown, offset: number): void => {
    const parent = open[open.length - 1];
    if (++values > MAX_VALUES) fail(offset, `a file holds at most ${MAX_VALUES} values`);
    if (!Array.isArray(parent)) parent[key] = value;
    else if (parent.push(value) > MAX_LIST_ITEMS)
      fail(offset, `a list holds at most ${MAX_LIST_ITEMS} items`);
  };
  const begin = (container: (typeof open)[number], offset: number): void => {
    if (open.length > MAX_DEPTH) fail(offset, `nested more than ${MAX_DEPTH} deep`);
    add(container, offset);
    open.push(container);
  };

  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, offset) {
        if (name === '__proto__') fail(offset, 'unknown key "__proto__"');
        if (Object.hasOwn(open[open.length - 1], name)) fail(offset, `the key "${name}" appears twice`);
        key = name;
      },
      onError(code, offset, length) {
        const found =
          length === 0 ? 'the file ends' : `at ${text.slice(offset, offset + Math.min(length, 24))}`;
        fail(offset, `${CAUSES[printParseErrorCode(code)]} (${found.trim()})`);
      },
    },
    LENIENT,
  );
  return root[0];
}

/** The line and column of the value at `path`, or of the nearest thing around it that the text has. */
export function placeInJson(source: string, path: readonly PropertyKey[]): string {
  const text = withoutMark(source);
  // A visitor that skips all other branches needs no memory, where a tree would need many times the file's size.
  let found = { depth: -1, offset: 0 };
  const leadsThere = (here: JSONPath, offset: number): boolean => {
    const onTheWay = here.every((step, depth) => step === path[depth]);
    if (onTheWay && here.length > found.depth) found = { depth: here.length, offset };
    return onTheWay;
  };
  const onValue = (
    offset: number,
    _length: number,
    _line: number,
    _column: number,
    pathOf: () => JSONPath,
  ): boolean => leadsThere(pathOf(), offset);
  visit(
    text,
    {
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      // The parser stops skipping only if it has these to call.
      onObjectEnd: () => {},
      onArrayEnd: () => {},
      onLiteralValue: (_value, ...place) => onValue(...place),
      onObjectProperty: (name, offset, _length, _line, _column, pathOf) =>
        leadsThere([...pathOf(), name], offset),
    },
    LENIENT,
  );
  return placeAt(text, found.offset);
}
