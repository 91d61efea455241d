import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildTrack, parseTrack, sceneryOf, TRACK_NAMES } from '../../../src/index.ts';
import { distanceToSegment } from '../../../src/math/segment.ts';
import { dataPath, testWithData } from '../../public-data.ts';
import { checkTrack } from './invariants.ts';

const tiles = (...blocks) => ({ tiles: [0.5, 0, 0, 0, ...blocks.flat()] });
const [LEFT, RIGHT] = [
  [-2, 1, 0],
  [2, 1, 0],
];
const straight = (length, slope = 0) => [0, length, slope];
/** A figure of eight, whose blocks 1 and 7 cross on tile (0, 0). */
const eight = (rise, crossingSlope = 0) =>
  tiles(
    straight(2),
    RIGHT,
    straight(1, rise),
    RIGHT,
    straight(1),
    RIGHT,
    straight(3, crossingSlope),
    LEFT,
    straight(1, -rise - 3 * crossingSlope),
    LEFT,
    straight(1),
    LEFT,
    straight(1),
  );

testWithData('the Staccato tracks have their published figures', () => {
  const published = {
    'training-grounds': [42, 12, 2, 32, 630.8],
    'winding-heights': [74, 24, 2, 62, 1101.6],
    'maelstrom-speedway': [190, 46, 30, 146, 2882.1],
  };
  for (const [name, figures] of Object.entries(published)) {
    const track = buildTrack(parseTrack(readFileSync(dataPath('tile-tracks', `${name}.json`), 'utf8')));
    const { sections, gates, flags } = track;
    const bridges = sections.filter(({ firstGate }) => gates[firstGate].overhead);
    const bends = sections.filter(({ turn }) => turn !== 0);
    expect([sections, bends, bridges, flags].map(({ length }) => length)).toEqual(figures.slice(0, 4));
    expect(track.length / figures[4]).toBeCloseTo(1, 3);
    checkTrack(track);
  }
});

test('sections and tiles are found from each other, and a bridge has both of its sections', () => {
  const track = buildTrack(eight(2));
  track.sections.forEach(({ tile }, index) => expect(track.sectionsOnTile(...tile)).toContain(index));
  expect(track.sectionsOnTile(0, 0).map((index) => track.sections[index].height)).toEqual([0, 2]);
  expect(track.sectionsOnTile(1, 1)).toEqual([]);
  expect(track.sections[3]).toMatchObject({
    tile: [1, 2],
    height: 0,
    slope: 2,
    turn: 0,
    heading: expect.closeTo(0, 1),
  });
  expect(track.locate(8, -8).height).toBe(0);
  expect(track.locate(24, -24)).toBeNull();
});

test('the track starts on the entry edge of its first tile, heading up the screen, 12.8 m wide', () => {
  const { left, right, heading } = buildTrack(eight(2)).gates[0];
  expect([left.x, left.y, right.x, right.y, heading]).toEqual(
    [1.6, 0, 14.4, 0, -Math.PI / 2].map((value) => expect.closeTo(value, 9)),
  );
});

test('the nearest edges can be kept to one level', () => {
  const track = buildTrack(eight(2));
  const upright = ({ ax, bx }) => ax === bx;
  expect(track.nearestEdges(8, -2, 2).some(upright)).toBe(false);
  expect(track.nearestEdges(8, -2, 2, track.locate(8, -2)).every(upright)).toBe(true);
});

test.each([
  [
    tiles(straight(2), RIGHT, RIGHT, straight(1), RIGHT, RIGHT),
    /does not close: block 6, .* a gap of \(0, -1\) tiles/,
  ],
  [
    tiles(straight(1, 1), [2, 2, 0], straight(1), [2, 2, 0]),
    /does not close: block 4, .* 1 m above the start/,
  ],
  [tiles(straight(1), [2, 2, 1]), /block 2 \(2, 2, 1\): a bend cannot slope/],
  [eight(0), /block 7 meets block 1 on tile \(0, 0\): they are at one height/],
  [eight(1.5), /block 7 meets block 1 .* only 1.5 m apart/],
  [eight(3, 0.5), /block 7 meets block 1 .* must be level/],
  [tiles([1, 4, 0]), /block 1 .* the turn must be/],
  [tiles([0, 1.5, 0]), /block 1 .* whole number/],
  [tiles([0, 9_000_000, 0]), /at most 10000 sections/],
  [tiles([2, 4, 0], [0]), /block 2 is cut short/],
])('a bad description is refused, naming the block: %#', (description, message) => {
  expect(() => buildTrack(description)).toThrow(message);
});

test('the shipped tracks are sound, and each tile track has a bridge', () => {
  const tracks = TRACK_NAMES.map(buildTrack);
  tracks.forEach(checkTrack);
  const tiled = tracks.filter(({ sections }) => sections[0].tile);
  expect(tiled.map(({ gates }) => gates.some(({ overhead }) => overhead))).toEqual([true, true, true]);
});

test.each(['tiles', 'circuit'])(
  'generated %s are sound, differ by seed, and some have bridges',
  (generate) => {
    const tracks = Array.from({ length: 40 }, (_, seed) => buildTrack({ generate, seed }));
    tracks.forEach(checkTrack);
    expect(new Set(tracks.map(({ length }) => length)).size).toBeGreaterThan(30);
    expect(tracks.filter(({ gates }) => gates.some(({ overhead }) => overhead)).length).toBeGreaterThan(5);
    expect(buildTrack({ generate, seed: 3 }).gates).toEqual(tracks[3].gates);
  },
);

test('scenery comes from the terrain seed and keeps off the road', () => {
  const withSeed = (seed) => buildTrack({ tiles: [seed, ...eight(2).tiles.slice(1)] });
  const track = withSeed(0.2);
  const scenery = sceneryOf(track);
  expect(scenery.length).toBeGreaterThan(20);
  expect(sceneryOf(withSeed(0.2))).toEqual(scenery);
  expect(sceneryOf(withSeed(0.3))).not.toEqual(scenery);
  for (const { x, y, radius } of scenery) {
    expect(track.locate(x, y)).toBeNull();
    expect(distanceToSegment(track.nearestEdges(x, y, 1)[0], x, y)).toBeGreaterThan(radius);
  }
});
