import { expect, test } from 'vitest';
import { readTable } from '../../src/formats/table.ts';

const COLUMNS = [{ names: ['x_m', 'x'] }, { names: ['y_m', 'y'] }, { names: ['z_m'], optional: true }];
const read = (text) => readTable(text, COLUMNS, 3);

test.each([
  'x_m,y_m\n1.5,-2\n3,4.25\n',
  '\uFEFF# x_m, y_m\r\n1.5, -2\r\n3, 4.25',
  'Survey, day 2\n\nY (m);X (m)\n-2;1,5\n;\n4,25;3\n',
  'x\ty\tnote\n1.5\t-2\ta\n# a remark\n3\t4.25\n',
  '"x","y",\r"1,5","-2",\r"3","4,25",\r',
  '#  x   y\n  1.5  -2\n  3    4.25\n',
  '1.5,-2\n3,4.25e0\n',
  '```csv\nx,y\n[m],-\n1.5,-2\n3,4.25\n```',
])('reads %j', (text) =>
  expect(read(text).map(({ values }) => values)).toEqual([
    [1.5, -2, NaN],
    [3, 4.25, NaN],
  ]),
);

test('rows know their lines', () => {
  expect(read('title\nx,y,note\n\n1,2,"two\nlines"\n3,4\n').map(({ line }) => line)).toEqual([4, 6]);
});

test.each([
  ['', 'no table found'],
  ['x,height\n1,2', 'line 1: no column is named y_m'],
  ['east,north\n1,2', 'line 1: unknown column names'],
  ['x,y,x\n1,2,3', 'line 1: two columns are named "x"'],
  ['x,y\n1,2\n3', 'line 3: y_m is missing'],
  ['x,y\n1,NaN', 'line 2: y_m must be a number, not "NaN"'],
  ['x,y\n#N/A,2', 'line 2: x_m must be a number, not "#N/A"'],
  ['x,y\n1,5,2,5', 'line 2: 4 values, but the table has 2 columns'],
  ['x,y\n"1,234",2.5', 'line 2: x_m is "1,234", which may have a thousands separator'],
  ['x;y\n1.234;2,5', 'line 2: x_m is "1.234", which may have a thousands separator'],
  ['x,y\n1,1\n2,2\n3,3\n4,4', 'line 5: more rows than the limit of 3'],
])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));
