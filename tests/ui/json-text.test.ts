import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/formats/json.ts';
import { rewriteJson, writeJson } from '../../src/ui/session/json-text.ts';

const edited = (text, edit) => {
  const before = parseJson(text);
  return rewriteJson(text, before, edit(before));
};

const TEXT = `// A drill
{
  "duration":   20, // seconds
  "commands": [
    // First they march
    {"do":"move", /* east */ "to":[1,2]}, // slowly
    { "do": "stop" } // at once
  ]
}
`;

test('a new item takes a line of its own, and leaves each comment beside what it was about', () => {
  expect(
    edited(TEXT, (data) => ({ ...data, commands: [...data.commands, { do: 'hold', units: [1, 2] }] })),
  ).toBe(TEXT.replace('"stop" } // at once', '"stop" }, // at once\n    { "do": "hold", "units": [1, 2] }'));
});

test('a changed value changes nothing else, even beside a new item', () => {
  const edit = ({ commands: [move, stop] }) => ({
    duration: 30,
    commands: [{ do: 'wait', for: 1 }, { ...move, to: [1, 5] }, stop],
  });
  expect(edited(TEXT, edit)).toBe(
    TEXT.replace('20', '30').replace('[1,2]', '[1,5]').replace('[\n', '[\n    { "do": "wait", "for": 1 },\n'),
  );
});

test('the comments round a removed item stay', () => {
  expect(edited(TEXT, (data) => ({ ...data, commands: data.commands.slice(0, 1) }))).toBe(
    TEXT.replace('}, // slowly', '} // slowly').replace('{ "do": "stop" } ', ''),
  );
});

test('whatever the layout and the edit, the text holds the new data, and the comments between its items', () => {
  const leaf = fc.oneof(fc.nat(3), fc.constantFrom('a,', '//', '/*', null));
  const record = (value) => fc.dictionary(fc.constantFrom(...'abcd'), value, { noNullPrototype: true });
  const item = fc.oneof(leaf, record(fc.oneof(leaf, fc.array(leaf, { maxLength: 3 }))));
  const items = fc.array(item, { maxLength: 5 });
  const gaps = fc.infiniteStream(
    fc.constantFrom('', ' ', '\n', '\n  ', ' // NOTE, }\n', '/* NOTE, */', '/*\nNOTE */ '),
  );
  fc.assert(
    fc.property(
      items,
      items,
      fc.array(fc.nat(9)),
      gaps,
      fc.boolean(),
      (olds, news, picks, gap, lastComma) => {
        let notes = 0;
        const space = () => gap.next().value.replace('NOTE', () => `note${notes++}.`);
        const written = olds.map((old) => space() + writeJson(old) + space());
        const text = `{${space()}"list":[${written.join(',')}${lastComma && olds.length > 0 ? ',' : ''}${space()}]${space()}}`;
        const before = parseJson(text);
        const list = picks.map((pick) => [...before.list, ...news][pick] ?? 0);
        const after = picks.length % 2 ? { list } : { first: news, list, last: 1 };
        const result = rewriteJson(text, before, after);
        expect(parseJson(result)).toEqual(after);
        for (let note = 0; note < notes; note++) expect(result).toContain(`note${note}.`);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
