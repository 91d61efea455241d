import { expect, test } from 'vitest';
import { RIVER } from '../formats/tiled-files.ts';
import { workspace } from './echelon.ts';

const scen = (width, height, ...ends) =>
  `version 1\n0\twall.map\t${width}\t${height}\t${ends.join('\t')}\t0\n`;
const WALL = { 'wall.map': 'type octile\nheight 3\nwidth 5\nmap\n.E@..\n..@..\n.....\n' };

test('a Tiled map gives paths and scenes, with its tileset found beside it', async () => {
  const { echelon } = workspace({
    ...RIVER,
    'trip.csv': 'start_x,start_y,goal_x,goal_y\n16,16,96,16\n',
    'scenes/cross.json': {
      version: 1,
      duration: 8,
      map: { file: '../maps/river.tmx', surfaces: { water: 0 } },
      units: [{ name: 'scout', positions: [[6, 6.5]], radius: 0.25 }],
      commands: [{ do: 'move', units: 'scout', to: [10, 6.5] }],
      expect: [
        { metric: 'count', region: { rect: [7, 2, 1, 6] }, atMost: 0, always: true },
        { metric: 'arrived', atLeast: 1, by: 8 },
      ],
    },
    'scenes/level.json': { type: 'map', version: '1.10', tilewidth: 16, layers: [] },
  });
  const { stdout } = await echelon(
    'path',
    'maps/river.tmx',
    '--queries',
    'trip.csv',
    '--cell-size',
    '16',
    '--json',
  );
  expect(JSON.parse(stdout).paths[0].points).toEqual([
    [16, 16],
    [64, 96],
    [80, 96],
    [96, 16],
  ]);
  expect(await echelon('run', 'scenes')).toMatchObject({ status: 0 });
});

test('a .scen file for another size scales a Moving AI map, and is refused for any other', async () => {
  const { echelon } = workspace({
    ...WALL,
    ...RIVER,
    'double.scen': scen(10, 6, 0, 0, 9, 0),
    'swapped.scen': scen(3, 5, 0, 0, 4, 0),
  });
  const scaled = await echelon('path', 'wall.map', '--queries', 'double.scen', '--json');
  expect(JSON.parse(scaled.stdout).paths[0].points).toEqual([
    [0.5, 0.5],
    [4, 4],
    [6, 4],
    [9.5, 0.5],
  ]);
  expect(scaled.stderr).toMatch(
    /double.scen is for a map of 10 × 6, and wall.map is 5 × 3, so the map is scaled/,
  );
  for (const [map, queries, message] of [
    ['maps/river.tmx', 'double.scen', /double.scen is for a map of 10 × 6, and maps.river.tmx is 12 × 8/],
    ['wall.map', 'swapped.scen', /the wrong way round/],
  ])
    expect(await echelon('path', map, '--queries', queries)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
});
