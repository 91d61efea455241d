import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/formats/json.ts';
import { InputError } from '../../src/index.ts';

test('agrees with JSON.parse on any JSON', () => {
  const texts = fc.json({ maxDepth: 6 }).filter((text) => !text.includes('__proto__'));
  fc.assert(
    fc.property(texts, (text) => void expect(parseJson(text)).toEqual(JSON.parse(text))),
    { seed: 1, numRuns: 300 },
  );
});

test('takes a byte order mark, CRLF, comments and trailing commas', () => {
  expect(parseJson('\uFEFF// title\r\n{ "a": [1, 2,], /* b */ }\r\n')).toEqual({ a: [1, 2] });
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3: expected ","'],
  ['{ "a": [1, 2', 'the file ends'],
  ["{ 'a': 1 }", 'double quotes'],
  ['{ "a": NaN }', 'line 1, column 8'],
  ['{ "a": 1,\n "a": 2 }', 'line 2, column 2: the key "a" appears twice'],
  ['{ "__proto__": {} }', 'unknown key "__proto__"'],
  ['{} {}', 'expected the end of the file'],
  [' \n', 'the file is empty'],
  [`[${'0,'.repeat(2_000_001)}]`, 'a list holds at most 2000000 items'],
  ['['.repeat(100_000), 'nested more than 32 deep'],
])('refuses bad text %#, with its place and cause', (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test('damaged text gives a value or an input error, never a crash', () => {
  const text = '{"a": [1, -2.5e3, "x\\n\\u00e9"], "b": {"c": null, "d": true}}';
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(4), fc.string({ maxLength: 4 }), (at, cut, insert) => {
      try {
        expect(parseJson(text.slice(0, at) + insert + text.slice(at + cut))).toBeDefined();
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 2, numRuns: 1000 },
  );
});
