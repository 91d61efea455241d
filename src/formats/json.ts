import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../world/input-error.ts';

export const MAX_JSON_DEPTH = 32;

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
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (container: (typeof open)[number], offset: number): void => {
    if (open.length > MAX_JSON_DEPTH) fail(offset, `nested more than ${MAX_JSON_DEPTH} deep`);
    add(container);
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
  let node = parseTree(text, [], LENIENT)!;
  for (const step of path) {
    const child = findNodeAtLocation(node, [step as string | number]);
    if (!child) break;
    node = child;
  }
  return placeAt(text, (node.parent?.type === 'property' ? node.parent : node).offset);
}
