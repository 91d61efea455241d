// Each limit of docs/formats.md on Tiled files, cones, ground and orders, at the limit where that is cheap, and past it.
import { expect, test } from 'vitest';
import { InputError, parseTiledMap, parseTrack, Simulation } from '../../src/index.ts';
import { layer, properties, tmx } from './tiled-files.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const FIXED = properties({ collisionType: 'Fixed' });
const objects = (list) => `<objectgroup>${list.join('')}</objectgroup>`;
const polygon = (corners) =>
  `<object>${FIXED}<polygon points="${times(corners, (at) => `${at},${at % 2}`).join(' ')}"/></object>`;
const field = (map) =>
  new Simulation({
    map: { size: [50, 50], obstacles: [{ name: 'a', rect: [9, 9, 1, 1] }], ...map },
    units: [{ at: [5, 5] }],
  });

function surfacesOfTiles(count) {
  const tiles = times(count, (id) => `<tile id="${id}">${properties({ surface: `s${id}` })}</tile>`);
  const tilesets = `<tileset firstgid="1" tilewidth="16" tileheight="16">${tiles.join('')}</tileset>`;
  return tmx(
    layer(
      times(count, (id) => id + 1),
      '',
    ),
    { width: count, height: 1, tilesets },
  );
}

const withTilesets = (count) =>
  tmx('', { tilesets: times(count, (at) => `<tileset firstgid="${at + 1}" source="${at}.tsx"/>`).join('') });
const BARE = '{ "tilewidth": 16, "tileheight": 16 }';

test.each([
  ['tiles on a side', 4096, (width) => parseTiledMap(tmx('', { width, height: 1 }))],
  ['surfaces of tiles', 255, (count) => parseTiledMap(surfacesOfTiles(count))],
  [
    'groups in groups',
    100,
    (depth) => parseTiledMap(tmx('<group>'.repeat(depth) + '</group>'.repeat(depth))),
  ],
  ['tilesets', 10_000, (count) => parseTiledMap(withTilesets(count), { readFile: () => BARE })],
  [
    'links',
    1000,
    (count) => field({ links: times(count, (at) => ({ from: [at / 25, 1], to: [at / 25, 40] })) }),
  ],
  ['seconds on a link', 1e6, (seconds) => field({ links: [{ from: [1, 1], to: [9, 1], seconds }] })],
  ['a factor', 1000, (mud) => field({ surfaces: { mud } })],
  [
    'entries in openTo',
    1000,
    (count) => field().issue({ do: 'setGate', name: 'a', openTo: times(count, (at) => `key ${at}`) }),
  ],
  [
    'obstacles to approach',
    1000,
    (count) => field().issue({ do: 'approach', units: 0, obstacle: times(count, () => 'a') }),
  ],
])('%s: %i is taken, and one more is refused by that number', (_, limit, use) => {
  use(limit);
  expect(() => use(limit + 1)).toThrow(InputError);
  expect(() => use(limit + 1)).toThrow(`${limit}`);
});

/** A map of `side` tiles each way, all of them one tile that has this collider. */
function paved(side, collider) {
  const tile = `<tile id="0"><objectgroup>${collider}</objectgroup></tile>`;
  const tilesets = `<tileset firstgid="1" tilewidth="16" tileheight="16">${tile}</tileset>`;
  return tmx(layer(times(side * side, () => 1)), { width: side, height: side, tilesets });
}

test.each([
  ['points in a polygon', 100_000, () => parseTiledMap(tmx(objects([polygon(100_001)])))],
  ['obstacles', 100_000, () => parseTiledMap(paved(317, '<object width="4" height="4"/>'))],
  ['corners', 2_000_000, () => parseTiledMap(paved(45, polygon(1000)))],
  ['cones', 5000, () => parseTrack(['cone_type,X,Y', ...times(5001, (at) => `blue,${at},0`)].join('\n'))],
])('%s: more than %i are refused by that number', (_, limit, use) => {
  expect(use).toThrow(`${limit}`);
});
