import type { Link } from '../../ai/navigation/path.ts';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import { AreaFinder } from '../../world/terrain/area-finder.ts';
import { fill, subtract } from '../../world/terrain/clip.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { PORTAL } from '../art/scenery-sprites.ts';
import { type Colour, faded, mixed } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE, teamColour } from '../gfx/palette.ts';
import { dashes, fillPolygon } from './shapes.ts';

/** The radius of a link's end: in bodies, and at least in pixels. */
const END_GRAINS = 1.5;
const END_PIXELS = 7;

export function linkEndRadius(grain: number, pixel: number): number {
  return Math.max(END_GRAINS * grain, END_PIXELS * pixel);
}

/** A one-way link has a small far end, and arrows along it. */
export function paintLink(mesh: QuadMesh, link: Pick<Link, 'from' | 'to' | 'oneWay'>, radius: number): void {
  const { from, to, oneWay } = link;
  const width = radius / 8;
  const share = Math.min(0.5, radius / (distance(from, to) || 1));
  dashes(mesh, [between(from, to, share), between(to, from, share)], width, faded(PALETTE.violet, 0.7));
  if (oneWay) {
    for (const at of [0.25, 0.5, 0.75])
      mesh.arrow(
        between(from, to, at - share / 2),
        between(from, to, at + share / 2),
        1.3 * width,
        PALETTE.violet,
      );
  }
  mesh.sprite(PORTAL, from.x, from.y, radius, 0, PALETTE.violet);
  mesh.sprite(PORTAL, to.x, to.y, oneWay ? 0.65 * radius : radius, 0, PALETTE.violet);
}

/** The lines across a polygon at this x + y, by the even-odd rule. */
function slantsAcross(polygon: readonly Vec2[], sum: number): [Vec2, Vec2][] {
  const crossings = polygon.flatMap((a, index) => {
    const b = polygon[(index + 1) % polygon.length];
    const [here, there] = [a.x + a.y - sum, b.x + b.y - sum];
    return here > 0 === there > 0 ? [] : between(a, b, here / (here - there));
  });
  crossings.sort((a, b) => a.x - b.x);
  return crossings.flatMap((start, at): [Vec2, Vec2][] => (at % 2 === 0 ? [[start, crossings[at + 1]]] : []));
}

const MOST_STRIPES = 200;

export const gateColours = ({ openTo = [] }: Obstacle): Colour[] =>
  openTo.map((who) => (typeof who === 'number' ? teamColour(who) : PALETTE.chalk));

/** The parts of a gate that no plain wall stands on, since only those let anyone through. */
function openPartsOf(gate: Obstacle, obstacles: readonly Obstacle[], precision: number): Vec2[][] {
  const rings = ({ polygon }: Obstacle): Vec2[][] =>
    fill(polygon.map(({ x, y }) => ({ x: Math.round(x / precision), y: Math.round(y / precision) })));
  const near = AreaFinder.of(obstacles).near(gate.box);
  const walls = near.map((order) => obstacles[order]).filter(({ openTo }) => !openTo?.length);
  return subtract(rings(gate), walls.flatMap(rings)).map((ring) =>
    ring.map(({ x, y }) => ({ x: x * precision, y: y * precision })),
  );
}

/** Timber, striped in the colours of the teams that it lets through. */
export function paintGates(
  mesh: QuadMesh,
  obstacles: readonly Obstacle[],
  grain: number,
  pixel: number,
): void {
  for (const gate of obstacles.filter(({ openTo }) => openTo?.length)) {
    const colours = gateColours(gate);
    const [first, last] = [gate.box.minX + gate.box.minY, gate.box.maxX + gate.box.maxY];
    const gap = Math.max(grain, 7 * pixel, (last - first) / MOST_STRIPES);
    for (const polygon of openPartsOf(gate, obstacles, Math.max(pixel, grain / 100) / 4)) {
      fillPolygon(mesh, polygon, PALETTE.wood);
      for (let stripe = 0; first + stripe * gap < last; stripe++)
        for (const [from, to] of slantsAcross(polygon, first + (stripe + 0.5) * gap))
          mesh.line(from, to, gap / 4, colours[stripe % colours.length]);
      mesh.polyline(polygon, Math.max(1.5 * pixel, grain / 5), mixed(PALETTE.wood, PALETTE.ink, 0.5), true);
    }
  }
}
