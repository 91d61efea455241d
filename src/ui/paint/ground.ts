import { createRandom, nextBetween, nextFloat } from '../../math/random.ts';
import type { Box, Vec2 } from '../../math/vector.ts';
import { growBox } from '../../world/terrain/shape.ts';
import type { Terrain } from '../../world/terrain/terrain.ts';
import { sceneryOf } from '../../world/track/scenery.ts';
import type { Track } from '../../world/track/track.ts';
import { POND, ROCK, TREE, TUFT } from '../art/scenery-sprites.ts';
import { type Colour, faded, mixed } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';

const STRIPES = 24;
const TUFTS = 500;
const FOREST_ROWS = 3;
const TREES_ALONG = 25;

const longSide = ({ minX, minY, maxX, maxY }: Box): number => Math.max(maxX - minX, maxY - minY);
const leafOf = (variant: number): Colour =>
  PALETTE.leaves[Math.floor(variant ** 1.6 * PALETTE.leaves.length)];

/** Mown grass. `grain` is the size of a typical body, which sets the size of the details. */
export function paintField(mesh: QuadMesh, area: Box, grain: number, fenced: boolean): void {
  const stripe = longSide(area) / STRIPES;
  for (let index = 0; fenced && area.minX + index * stripe < area.maxX; index++) {
    const [minX, maxX] = [index, index + 1].map((edge) => Math.min(area.maxX, area.minX + edge * stripe));
    mesh.box({ ...area, minX, maxX }, index % 2 ? PALETTE.grass : PALETTE.mown);
  }
  const random = createRandom(1);
  for (let tuft = 0; tuft < TUFTS; tuft++) {
    const [x, y] = [nextBetween(random, area.minX, area.maxX), nextBetween(random, area.minY, area.maxY)];
    mesh.sprite(TUFT, x, y, grain * nextBetween(random, 0.3, 0.55), 0, faded(PALETTE.tuft, 0.75));
  }
}

export function paintTable(mesh: QuadMesh, area: Box): void {
  const rail = longSide(area) / 32;
  mesh.box(growBox(area, rail * 1.4), PALETTE.wood);
  mesh.box(growBox(area, rail * 0.4), mixed(PALETTE.felt, PALETTE.ink, 0.3));
  mesh.box(area, PALETTE.felt);
  for (let mark = 1; mark < 8; mark++) {
    const x = area.minX + ((area.maxX - area.minX) * mark) / 8;
    for (const y of [area.minY - rail * 0.9, area.maxY + rail * 0.9])
      mesh.disc({ x, y }, rail / 8, PALETTE.chalk);
  }
}

/** Trees beyond the map's edge, which fade into the night. */
export function paintForest(mesh: QuadMesh, area: Box): void {
  const random = createRandom(4);
  const gap = longSide(area) / TREES_ALONG;
  for (let row = FOREST_ROWS - 1; row >= 0; row--) {
    const { minX, minY, maxX, maxY } = growBox(area, gap * (0.62 + 0.85 * row));
    const places: Vec2[] = [];
    for (let x = minX; x < maxX; x += gap) places.push({ x, y: minY }, { x: maxX - x + minX, y: maxY });
    for (let y = minY; y < maxY; y += gap) places.push({ x: maxX, y }, { x: minX, y: maxY - y + minY });
    for (const { x, y } of places) {
      const leaf = mixed(leafOf(nextFloat(random) * 0.8), PALETTE.forest, 0.35 + (0.72 * row) / FOREST_ROWS);
      const nudge = (): number => gap * nextBetween(random, -0.16, 0.16);
      mesh.sprite(TREE, x + nudge(), y + nudge(), gap * nextBetween(random, 0.62, 0.86), 0, leaf);
    }
  }
}

export function paintScenery(mesh: QuadMesh, track: Track, terrain: Terrain): void {
  for (const { kind, x, y, radius, variant } of sceneryOf(track)) {
    if (!terrain.isOpen(x, y)) continue;
    if (kind === 'pond')
      mesh.sprite(POND, x, y, radius * Math.cos(variant * 6), radius * Math.sin(variant * 6), PALETTE.water);
    else if (kind === 'rock') mesh.sprite(ROCK, x, y, radius * 1.2, 0, PALETTE.barrier);
    else mesh.sprite(TREE, x, y, radius * 1.3, 0, leafOf(variant));
  }
}
