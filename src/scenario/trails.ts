import { escapeXml } from '../formats/xml.ts';
import { cos, sin } from '../math/trig.ts';
import { boxAround, type Vec2 } from '../math/vector.ts';
import { type AnySimulation, bodiesOf, type Body } from './bodies.ts';
import { type Backdrop, backdropOf } from './backdrop.ts';

const WIDTH = 1200;
const CAPTION_HEIGHT = 32;
/** With these two, neither memory nor the picture grows with the length of the run. */
const MAX_TRAILS = 600;
const MAX_POINTS = 120_000;

const SET_COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#7a5cc7', '#8a8a00', '#555555'];
const FAULT_COLOUR = '#d1001f';

/** Collects where bodies go, and draws it. Call `sample` after each step. */
export class Trails {
  private readonly trails = new Map<number, { set: string; points: Vec2[] }>();
  private marked = new Set<number>();
  private every = 4;
  private pointCount = 0;

  /** `marked` are the ids to pick out in red. */
  constructor(
    private readonly sim: AnySimulation,
    marked: readonly number[] = [],
  ) {
    this.mark(marked);
    this.sample();
  }

  mark(ids: readonly number[]): void {
    this.marked = new Set(ids.slice(0, MAX_TRAILS));
  }

  sample(): void {
    if (this.sim.tick % this.every !== 0) return;
    const bodies = bodiesOf(this.sim);
    const stride = Math.ceil(bodies.length / MAX_TRAILS);
    for (const { id, kind, set, x, y } of bodies) {
      if (!this.trails.has(id)) {
        const room = this.trails.size < 2 * MAX_TRAILS && (id % stride === 0 || kind === 'car');
        if (!room && !this.marked.has(id)) continue;
        this.trails.set(id, { set, points: [] });
      }
      const { points } = this.trails.get(id)!;
      const last = points.at(-1);
      if (last?.x === x && last.y === y) continue;
      points.push({ x, y });
      this.pointCount++;
    }
    if (this.pointCount > MAX_POINTS) this.thin();
  }

  svg(caption: string = ''): string {
    const bodies = bodiesOf(this.sim);
    const backdrop = backdropOf(this.sim);
    const trails = [...this.trails];
    const seen = [...trails.flatMap(([, { points }]) => points), ...bodies, ...backdrop.extent];
    const margin = 3 * bodies.reduce((largest, { radius }) => Math.max(largest, radius), 0) || 1;
    const box = boxAround(seen.length > 0 ? seen : [{ x: 0, y: 0 }], margin);
    const scale = (WIDTH * 0.94) / Math.max(box.maxX - box.minX, box.maxY - box.minY);
    const height = Math.ceil((box.maxY - box.minY) * scale + WIDTH * 0.06);
    const px = (x: number): string => ((x - (box.minX + box.maxX) / 2) * scale + WIDTH / 2).toFixed(1);
    const py = (y: number): string => ((y - (box.minY + box.maxY) / 2) * scale + height / 2).toFixed(1);
    const line = (points: readonly Vec2[]): string =>
      `M${points.map(({ x, y }) => `${px(x)} ${py(y)}`).join('L')}`;

    const sets = new Set([...trails.map(([, { set }]) => set), ...bodies.map(({ set }) => set)]);
    const colours = new Map([...sets].map((set, index) => [set, SET_COLOURS[index % SET_COLOURS.length]]));
    const colourOf = (id: number, set: string): string =>
      this.marked.has(id) ? FAULT_COLOUR : colours.get(set)!;
    const living = new Map(bodies.map((body) => [body.id, body]));

    const drawShape = ({ lines, closed, fill, stroke }: Backdrop['shapes'][number]): string =>
      `<path d="${lines.map((points) => line(points) + (closed ? 'Z' : '')).join('')}" fill="${fill}" stroke="${stroke}"/>`;
    const drawTrail = ([id, { set, points }]: (typeof trails)[number]): string => {
      const path = line(living.has(id) ? [...points, living.get(id)!] : points);
      const weight = this.marked.has(id)
        ? 'stroke-width="1.5"'
        : `stroke-opacity="${trails.length > 50 ? 0.3 : 0.7}"`;
      return `<path d="${path}" fill="none" stroke="${colourOf(id, set)}" ${weight}/>`;
    };
    const drawBody = ({ id, set, kind, x, y, heading, radius }: Body): string => {
      const size = Math.max(radius * scale, kind === 'car' ? 4 : 1).toFixed(1);
      const nose = line([
        { x, y },
        { x: x + cos(heading) * radius, y: y + sin(heading) * radius },
      ]);
      const disc = `<g><title>${id} ${escapeXml(set)}</title><circle cx="${px(x)}" cy="${py(y)}" r="${size}" fill="${colourOf(id, set)}" stroke="none"/></g>`;
      return kind !== 'ball' && radius * scale > 2.5 ? `${disc}<path d="${nose}" stroke="#fff"/>` : disc;
    };

    const total = height + CAPTION_HEIGHT;
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${total}" viewBox="0 0 ${WIDTH} ${total}" fill-rule="evenodd">`,
      `<rect width="${WIDTH}" height="${total}" fill="${backdrop.colour}"/>`,
      ...backdrop.shapes.map(drawShape),
      ...trails.map(drawTrail),
      ...bodies.map(drawBody),
      `<rect y="${height}" width="${WIDTH}" height="${CAPTION_HEIGHT}" fill="#22262e"/>`,
      `<text x="12" y="${total - 11}" font-family="sans-serif" font-size="14" fill="#fff" stroke="none">${escapeXml(caption)}</text>`,
      '</svg>\n',
    ].join('\n');
  }

  private thin(): void {
    this.every *= 2;
    this.pointCount = 0;
    for (const trail of this.trails.values()) {
      trail.points = trail.points.filter((_, index) => index % 2 === 0);
      this.pointCount += trail.points.length;
    }
  }
}
