import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildNavMesh, InputError, parseScenario, parseTiledMap, Simulation } from '../../src/index.ts';
import { runs, shareAccepted } from '../fuzz.ts';
import { dataPath, testWithData } from '../public-data.ts';
import { layer, properties, RIVER, SOLID, tmx, TSX } from './tiled-files.ts';

const CELLS = [0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const GRID = ['.@@.', '..@.', '...@'];
const BYTES = Buffer.from(Uint32Array.from(CELLS).buffer);
const PACKED = {
  '': BYTES.toString('base64'),
  gzip: gzipSync(BYTES).toString('base64'),
  zlib: deflateSync(BYTES).toString('base64'),
  zstd: 'KLUv/SAwtQAAUAAAAAABAQEAAAAEACADmNwBHs6cFg==',
};
const FIXED = properties({ collisionType: 'Fixed' });

const packed = (text, compression) =>
  tmx(
    `<layer name="Land">${SOLID}<data encoding="base64" compression="${compression}">\n   ${text}\n  </data></layer>`,
  );
const tmj = (layers, rest = {}) =>
  JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width: 4,
    height: 3,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16 }],
    layers: layers.map((each) => ({
      type: 'tilelayer',
      properties: [{ name: 'solid', value: true }],
      ...each,
    })),
    ...rest,
  });
/** A zstd frame of stored blocks, with a window of 2 to the `window` kB (RFC 8878). */
const zstdFrame = (blocks, window = 7) =>
  Buffer.concat([
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, window << 3]),
    ...blocks.flatMap((bytes, at) => {
      const header = Buffer.alloc(3);
      header.writeUIntLE((bytes.length << 3) | +(at === blocks.length - 1), 0, 3);
      return [header, bytes];
    }),
  ]);
const PACKERS = [
  ['', (bytes) => bytes],
  ['gzip', gzipSync],
  ['zlib', deflateSync],
  ['zstd', (bytes) => zstdFrame([bytes.subarray(0, 3), bytes.subarray(3)])],
  ['zstd', (bytes) => Buffer.concat([zstdFrame([bytes.subarray(0, 3)]), zstdFrame([bytes.subarray(3)])])],
];
const only = (gid) => [0, 0, 0, 0, 0, gid, 0, 0, 0, 0, 0, 0];
const inPixels = (text, files = {}) => parseTiledMap(text, { cellSize: 16, readFile: (path) => files[path] });
const groundOf = (map) => new Simulation({ map }).ground;

describe('layers of tiles', () => {
  test.each(Object.entries(PACKED))('base64 with the compression "%s"', (compression, data) => {
    expect(parseTiledMap(packed(data, compression))).toEqual({ grid: GRID });
    expect(parseTiledMap(tmj([{ encoding: 'base64', compression, data }]))).toEqual({ grid: GRID });
  });

  test('any layer reads the same in each format, encoding and compression', () => {
    const gid = fc.constantFrom(0, 0, 1, 0x80000001, 0xe0000001);
    const check = (width, height, pool) => {
      const gids = pool.slice(0, width * height);
      const size = { width, height };
      const xml = (data) => tmx(`<layer>${SOLID}${data}</layer>`, size);
      const texts = [
        tmx(layer(gids), size),
        xml(`<data>${gids.map((each) => (each ? `<tile gid="${each}"/>` : '<tile/>')).join('')}</data>`),
        tmj([{ data: gids }], size),
        ...PACKERS.flatMap(([compression, pack]) => {
          const data = pack(Buffer.from(Uint32Array.from(gids).buffer)).toString('base64');
          return [
            xml(`<data encoding="base64" compression="${compression}">${data}</data>`),
            tmj([{ encoding: 'base64', compression, data }], size),
          ];
        }),
      ];
      const cells = gids.map((each) => (each ? '@' : '.')).join('');
      const grid = cells.match(new RegExp(`.{${width}}`, 'g'));
      for (const text of texts) expect(parseTiledMap(text)).toEqual({ grid });
    };
    const side = fc.integer({ min: 1, max: 7 });
    fc.assert(fc.property(side, side, fc.array(gid, { minLength: 49, maxLength: 49 }), check), runs(25));
  });

  test('CSV, elements and lists', () => {
    const elements = CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('');
    const csv = tmx(layer(CELLS));
    for (const text of [
      csv,
      `\uFEFF\r\n${csv.replaceAll('\n', '\r\n')}`,
      tmx(`<layer>${SOLID}<data>${elements}</data></layer>`),
      tmj([{ data: CELLS }]),
    ])
      expect(parseTiledMap(text)).toEqual({ grid: GRID });
  });

  test('only a layer that is marked solid and is shown blocks', () => {
    const all = CELLS.map(() => 2);
    const others = [
      layer(all, ''),
      layer(all, properties({ solid: false })),
      layer(all, SOLID, 'visible="0"'),
    ];
    expect(parseTiledMap(tmx(others.join('') + layer(CELLS, properties({ Solid: true }))))).toEqual({
      grid: GRID,
    });
  });

  test('an infinite map lies where its chunks do', () => {
    const chunks = [-2, 2].map((x) => ({ x, y: -1, width: 2, height: 1, data: [1, 0] }));
    const xml = chunks.map(({ x }) => `<chunk x="${x}" y="-1" width="2" height="1">1,0</chunk>`).join('');
    const layers = `<layer>${SOLID}<data encoding="csv">${xml}</data></layer><layer><data encoding="csv"/></layer>`;
    for (const text of [tmj([{ chunks }], { infinite: true }), tmx(layers, { infinite: 1 })])
      expect(parseTiledMap(text)).toEqual({ grid: ['@...@.'], origin: [-2, -1] });
  });

  test.each([
    ['not at all', 0, [16, 16, 8, 4]],
    ['across', 0x80000000, [24, 16, 8, 4]],
    ['down', 0x40000000, [16, 28, 8, 4]],
    ['diagonally', 0x20000000, [16, 16, 4, 8]],
    ['a quarter turn to the right', 0xa0000000, [28, 16, 4, 8]],
  ])("a tile's collider stands for it, flipped %s", (_, flips, rect) => {
    expect(inPixels(tmx(layer(only(2 + flips))))).toMatchObject({
      grid: ['....', '....', '....'],
      obstacles: [{ rect }],
    });
  });

  test('offsets add up through groups', () => {
    const inner = layer(only(1), SOLID, 'offsetx="2"') + layer(only(2), SOLID, 'offsety="1"');
    const { obstacles } = inPixels(tmx(`<group offsetx="4"><group offsety="-3">${inner}</group></group>`));
    expect(obstacles).toEqual([{ rect: [20, 14, 8, 4] }, { rect: [22, 13, 16, 16] }]);
  });

  test('oblong tiles keep their shape', () => {
    expect(parseTiledMap(tmx(layer(only(1)), { tileheight: 8 }))).toEqual({
      size: [4, 1.5],
      obstacles: [{ rect: [1, 0.5, 1, 0.5] }],
    });
  });

  test('an isometric map is a diamond, whose bare tiles are floor once some have colliders', () => {
    const iso = (cells) => groundOf(inPixels(tmx(layer(cells), { orientation: 'isometric', tileheight: 8 })));
    const { terrain } = iso(only(1));
    expect(terrain.bounds).toEqual({ minX: -24, minY: 0, maxX: 32, maxY: 28 });
    const points = [
      [0, 12],
      [7, 12],
      [7, 9],
      [0, 4],
      [-20, 2],
      [30, 26],
    ];
    expect(points.map(([x, y]) => terrain.isOpen(x, y))).toEqual([false, false, true, true, false, false]);
    expect(iso(only(1).with(11, 2)).terrain.isOpen(-2, 12)).toBe(true);
  });
});

describe('objects', () => {
  const objects = (...each) => tmx(`<objectgroup offsetx="1">${each.join('')}</objectgroup>`);

  test('those that are fixed are obstacles, under their names', () => {
    const { obstacles } = inPixels(
      objects(
        `<object name="loose" x="1" y="1" width="5" height="5"/>`,
        `<object name="door" x="10" y="10" width="8" height="2" rotation="90">${FIXED}</object>`,
        `<object name="rock" x="20" y="20">${FIXED}<polygon points="0,0 6,0 0,4"/></object>`,
        `<object name="rock" gid="1" x="30" y="40" width="10" height="20">${FIXED}</object>`,
        `<object gid="${0x80000002}" x="0" y="40" width="32" height="32">${FIXED}</object>`,
        `<object x="5" y="5">${FIXED}<point/></object>`,
        `<object x="5" y="5">${FIXED}<polyline points="0,0 9,9 0,9"/></object>`,
      ),
    );
    expect(obstacles).toEqual([
      { name: 'door', rect: [9, 10, 2, 8] },
      {
        polygon: [
          [21, 20],
          [27, 20],
          [21, 24],
        ],
      },
      { rect: [31, 20, 10, 20] },
      { rect: [17, 8, 16, 8] },
    ]);
  });

  test('an ellipse is the circle that fits in it', () => {
    const text = objects(`<object x="9" y="10" width="40" height="20">${FIXED}<ellipse/></object>`);
    const { terrain } = groundOf(inPixels(text));
    expect([20.1, 39.9, 19.5, 40.5].map((x) => terrain.isOpen(x, 20))).toEqual([false, false, true, true]);
  });

  test('a template fills in what its object leaves out, from a tileset beside itself', () => {
    const files = {
      'things/crate.tx': `<template><tileset firstgid="7" source="land.tsx"/><object gid="8" width="16" height="16">${FIXED}</object></template>`,
      'things/land.tsx': TSX,
    };
    const { obstacles } = inPixels(
      objects(
        '<object template="things/crate.tx" x="9" y="26"/>',
        '<object template="things/crate.tx" x="9" y="46" width="32"/>',
        `<object template="things/crate.tx" x="0" y="0">${properties({ collisiontype: 'passive' })}</object>`,
      ),
      files,
    );
    expect(obstacles).toEqual([{ rect: [10, 10, 8, 4] }, { rect: [10, 30, 16, 4] }]);
  });
});

test("each point has the surface of the top tile that names one, or of that tile's layer", () => {
  const NAMES = { 3: 'mud', 4: 'water', 5: 'ground' };
  const layers = fc.array(
    fc.record({
      cells: fc.array(fc.constantFrom(0, 0, 1, 3, 4, 5), { minLength: 12, maxLength: 12 }),
      surface: fc.constantFrom(undefined, 'road'),
      shift: fc.constantFrom(0, 0, 1),
    }),
    { minLength: 1, maxLength: 4 },
  );
  const check = (list) => {
    const written = list.map(({ cells, surface, shift }) =>
      layer(cells, surface ? properties({ surface }) : '', `offsety="${16 * shift}"`),
    );
    const ground = groundOf(parseTiledMap(tmx(written.join(''))));
    for (let cell = 0; cell < 12; cell++) {
      const named = list.map(({ cells, surface, shift }) => {
        const gid = cells[cell - 4 * shift];
        return gid && (NAMES[gid] ?? surface);
      });
      const found = ground.surfaceAt((cell % 4) + 0.5, Math.floor(cell / 4) + 0.5);
      expect(found ?? 'ground').toBe(named.findLast(Boolean) ?? 'ground');
    }
  };
  fc.assert(fc.property(layers, check), { seed: 1, numRuns: 40 });
});

describe('in a scenario', () => {
  const read = (path) => {
    const text = RIVER[path.replace('maps/../', '')];
    if (!text) throw new InputError(`${path}: no such file`);
    return text;
  };
  const scenario = (map) =>
    JSON.stringify({ version: 1, duration: 1, map: { file: 'maps/river.tmx', ...map } });

  test("keys beside the file scale it, and lie over the file's own", () => {
    const patches = [{ surface: 'road', rect: [10, 20, 10, 2] }];
    const ground = groundOf(parseScenario(scenario({ cellSize: 2, origin: [0, 10], patches }), read).map);
    expect([17, 21].map((y) => ground.surfaceAt(15, y))).toEqual(['water', 'road']);
    expect([7, 9].map((x) => ground.terrain.isOpen(x, 11))).toEqual([true, false]);
  });

  test('a fault is reported where it is', () => {
    expect(() => parseScenario(scenario({ patches: [{ surface: 'road' }] }), read)).toThrow(
      /map\.patches\[0\]/,
    );
    const withNoTileset = (path) => read(path.replace('land', 'lost'));
    expect(() => parseScenario(scenario(), withNoTileset)).toThrow(
      'map.file: maps/river.tmx: maps/../tiles/lost.tsx: no such file',
    );
  });
});

describe('bad files', () => {
  const bomb = Buffer.alloc(1 << 24);
  const sixteenGigabytes = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 4, 0, 0, 0, 1, 0, 0]);
  const zstd = (...frames) => packed(Buffer.concat(frames).toString('base64'), 'zstd');
  const far = [0, 5000].map((x) => ({ x, y: 0, width: 1, height: 1, data: [1] }));
  const staggered = Array.from({ length: 500 }, (_, index) => ({
    offsetx: index % 2,
    properties: [{ name: 'surface', value: 'mud' }],
    chunks: [0, 4095].map((at) => ({ x: at, y: at, width: 1, height: 1, data: [1] })),
  }));
  test.each([
    [/line 9, column \d+: bad XML/, tmx('\n<layer></group>')],
    [
      /orientation: expected "orthogonal" or "isometric", not "hexagonal"/,
      tmx('', { orientation: 'hexagonal' }),
    ],
    [/this is a tileset; open the map/, TSX],
    [/layer "Land": it has 11 tiles, but its width and height make 12/, tmx(layer(CELLS.slice(1)))],
    [/layer "Land": tile 6 is "x"/, tmx(layer(only('x')))],
    [/layer "Land": offsetx: expected a number, not "1,5"/, tmx(layer(CELLS, '', 'offsetx="1,5"'))],
    [/"surface" must be a name/, tmx(layer(CELLS, properties({ surface: true })))],
    [/no tileset has the tile 1/, tmx(layer(CELLS), { tilesets: '' })],
    [/cannot be read as zlib/, packed(PACKED.zlib.slice(0, 12), 'zlib')],
    [/compression: expected/, packed(PACKED.zlib, 'lzma')],
    [/more than 12 tiles/, packed(gzipSync(bomb).toString('base64'), 'gzip')],
    [/zstd data is too large/, packed(sixteenGigabytes.toString('base64'), 'zstd')],
    [/zstd data is too large/, zstd(zstdFrame([BYTES.subarray(0, 4)]), zstdFrame([BYTES.subarray(4)], 20))],
    [/zstd data is too large/, zstd(zstdFrame([BYTES, ...new Array(1000).fill(Buffer.alloc(0))], 13))],
    [/5001 × 1 tiles, and a side must have 1 to 4096/, tmj([{ chunks: far }], { infinite: true })],
    [/more tiles than the limit/, tmx(layer([]).repeat(5), { width: 4096, height: 4096 })],
    [/more tiles than the limit/, tmj(staggered, { infinite: true })],
    [/nested/, tmx('<group>'.repeat(20_000) + '</group>'.repeat(20_000))],
    [/bad XML/, `<!DOCTYPE map [<!ENTITY a "aaaa">]><map width="&a;"/>`],
  ])('are refused: %s', (message, text) => {
    expect(() => parseTiledMap(text)).toThrow(message);
  });

  test.each(Object.keys(PACKED))(
    'give a grid or an input error with any byte of "%s" data changed',
    (compression) => {
      const bytes = Buffer.from(PACKED[compression], 'base64');
      const share = shareAccepted(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), 150, ([at, byte]) => {
        const data = Buffer.from(bytes.with(at, byte)).toString('base64');
        expect(parseTiledMap(tmj([{ encoding: 'base64', compression, data }])).grid).toHaveLength(3);
      });
      expect(share).toBeGreaterThan(0);
    },
  );

  test('give a map that builds, or an input error, whatever is done to them', () => {
    const shapes = `<objectgroup><object gid="2" x="3" y="30" rotation="20">${FIXED}</object><object x="9" y="9">${FIXED}<polygon points="0,0 9,1 2,8"/></object></objectgroup>`;
    const samples = [
      tmx(layer([0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5], SOLID, 'offsetx="3"') + shapes),
      tmx(layer(only(2)) + shapes, { orientation: 'isometric' }),
      tmj([{ chunks: [{ x: -4, y: 0, width: 4, height: 3, data: CELLS }] }], { infinite: true }),
      ...Object.entries(PACKED).map(([compression, data]) => packed(data, compression)),
    ];
    const words = fc.constantFrom(
      '',
      '0',
      '-1',
      '7',
      '0.001',
      '1e9',
      '4294967295',
      'null',
      'x',
      '"',
      '[',
      'AAAA',
    );
    const edits = fc.array(fc.tuple(fc.nat(), words), { minLength: 1, maxLength: 2 });
    const share = shareAccepted(fc.tuple(fc.constantFrom(...samples), edits), 300, ([sample, changes]) => {
      const parts = sample.split(/([\w+/]{1,12})/);
      for (const [at, word] of changes) parts[(at % (parts.length - 1)) | 1] = word;
      buildNavMesh(parseTiledMap(parts.join('')));
    });
    expect(share).toBeGreaterThan(0.05);
  });
});

testWithData("opens the example maps of Excalibur's plugin", () => {
  const open = (folder, name) => {
    const readFile = (path) => readFileSync(dataPath('tiled', folder, path), 'utf8');
    return parseTiledMap(readFile(name), { readFile });
  };
  const orthogonal = open('orthogonal', 'orthogonal.tmx');
  expect([orthogonal.grid[2], orthogonal.grid[7]]).toEqual(['......@@@@', '...@......']);
  expect(orthogonal.obstacles).toEqual([{ rect: [7.125, 7.125, 0.75, 0.875] }]);
  const { terrain } = groundOf(open('isometric', 'isometric.tmx'));
  // Grass, and water that has a collider.
  expect([terrain.isOpen(0, 3.25), terrain.isOpen(0, 4.75)]).toEqual([true, false]);
  expect(open('isometric-infinite', 'isometric-infinite.tmj')).toMatchObject({
    size: [32, 16],
    origin: [-16, -8],
  });
});
