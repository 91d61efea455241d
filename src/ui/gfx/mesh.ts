import type { Box, Vec2 } from '../../math/vector.ts';
import { circlePath, defineSprite, fillPath, type Sprite, stroke, tint } from './atlas.ts';
import type { Colour } from './colour.ts';

/** x, y, place in the atlas and colour, for each of four corners. */
export const WORDS_PER_QUAD = 16;

const FLAT: Sprite = [0, 0, 0, 0];
const STRIPE = defineSprite((pen) => fillPath(pen, 'M-1 -.5H1V.5H-1Z', tint()), 0.1);
export const DISC = defineSprite((pen) => fillPath(pen, circlePath(0, 0, 0.97), tint()));
export const RING = defineSprite((pen) => stroke(pen, circlePath(0, 0, 0.86), tint(), 0.22));
const ARROWHEAD = defineSprite((pen) => fillPath(pen, 'M.95 0L-.9 .8L-.5 0L-.9 -.8Z', tint()));

/** Quads in world space, drawn in the order that they were added, with one call. */
export class QuadMesh {
  quads = 0;
  /** Counts rebuilds, so that the renderer uploads only what changed. */
  revision = 0;
  words = new Uint32Array(64 * WORDS_PER_QUAD);
  private floats = new Float32Array(this.words.buffer);

  clear(): this {
    this.quads = 0;
    this.revision++;
    return this;
  }

  quad(a: Vec2, b: Vec2, c: Vec2, d: Vec2, colour: Colour): void {
    const at = this.add(FLAT, colour);
    this.place(at, a.x, a.y);
    this.place(at + 4, b.x, b.y);
    this.place(at + 8, c.x, c.y);
    this.place(at + 12, d.x, d.y);
  }

  triangle(a: Vec2, b: Vec2, c: Vec2, colour: Colour): void {
    this.quad(a, b, c, c, colour);
  }

  box({ minX, minY, maxX, maxY }: Box, colour: Colour): void {
    this.sprite(
      FLAT,
      (minX + maxX) / 2,
      (minY + maxY) / 2,
      (maxX - minX) / 2,
      0,
      colour,
      (maxY - minY) / (maxX - minX),
    );
  }

  /** `aheadX, aheadY` leads from the centre to the front edge. `aspect` is width over length. */
  sprite(
    sprite: Sprite,
    x: number,
    y: number,
    aheadX: number,
    aheadY: number,
    colour: Colour,
    aspect: number = 1,
  ): void {
    const at = this.add(sprite, colour);
    const rightX = -aheadY * aspect;
    const rightY = aheadX * aspect;
    this.place(at, x - aheadX - rightX, y - aheadY - rightY);
    this.place(at + 4, x + aheadX - rightX, y + aheadY - rightY);
    this.place(at + 8, x + aheadX + rightX, y + aheadY + rightY);
    this.place(at + 12, x - aheadX + rightX, y - aheadY + rightY);
  }

  disc({ x, y }: Vec2, radius: number, colour: Colour): void {
    this.sprite(DISC, x, y, radius, 0, colour);
  }

  /** Its edges are smooth without multisampling, which software renderers cannot afford. */
  line(from: Vec2, to: Vec2, width: number, colour: Colour): void {
    const halfX = (to.x - from.x) / 2;
    const halfY = (to.y - from.y) / 2;
    const half = Math.sqrt(halfX * halfX + halfY * halfY);
    if (half > 0) this.sprite(STRIPE, from.x + halfX, from.y + halfY, halfX, halfY, colour, width / half);
  }

  polyline(points: readonly Vec2[], width: number, colour: Colour, closed: boolean = false): void {
    for (let index = 1; index < points.length; index++)
      this.line(points[index - 1], points[index], width, colour);
    if (closed && points.length > 2) this.line(points.at(-1)!, points[0], width, colour);
  }

  outline({ minX, minY, maxX, maxY }: Box, width: number, colour: Colour): void {
    const corners = [
      { x: minX, y: minY },
      { x: maxX, y: minY },
      { x: maxX, y: maxY },
      { x: minX, y: maxY },
    ];
    this.polyline(corners, width, colour, true);
  }

  arrow(from: Vec2, to: Vec2, width: number, colour: Colour): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length === 0) return;
    const share = Math.min(0.5, (width * 2.8) / length);
    const [headX, headY] = [(to.x - from.x) * share, (to.y - from.y) * share];
    this.line(from, { x: to.x - headX, y: to.y - headY }, width, colour);
    this.sprite(ARROWHEAD, to.x - headX, to.y - headY, headX, headY, colour);
  }

  private add(sprite: Sprite, colour: Colour): number {
    const at = this.quads++ * WORDS_PER_QUAD;
    if (at === this.words.length) this.grow();
    const { words } = this;
    words[at + 2] = sprite[0];
    words[at + 6] = sprite[1];
    words[at + 10] = sprite[2];
    words[at + 14] = sprite[3];
    words[at + 3] = words[at + 7] = words[at + 11] = words[at + 15] = colour;
    return at;
  }

  private place(at: number, x: number, y: number): void {
    this.floats[at] = x;
    this.floats[at + 1] = y;
  }

  private grow(): void {
    const words = new Uint32Array(this.words.length * 2);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }
}

/** A mesh that is built again only when something that it depends on changes. */
export class CachedMesh {
  private readonly mesh = new QuadMesh();
  private inputs?: readonly unknown[];

  get(inputs: readonly unknown[], build: (mesh: QuadMesh) => void): QuadMesh {
    if (!this.inputs?.every((input, index) => input === inputs[index])) {
      this.inputs = inputs;
      build(this.mesh.clear());
    }
    return this.mesh;
  }
}
