import type { Pose } from '../../math/arcs.ts';
import { clamp, lerp } from '../../math/scalar.ts';
import { distanceToSegment, type Segment } from '../../math/segment.ts';
import { wrapAngle } from '../../math/trig.ts';
import { type Box, boxAround, type Vec2 } from '../../math/vector.ts';
import { BoxTree } from '../box-tree.ts';
import { InputError } from '../input-error.ts';
import { around, measureGates, medianWidth, pastGate } from './gates.ts';
import {
  createPlace,
  type CrossLine,
  type Flag,
  type Gate,
  type Section,
  type SectionPlan,
  type TrackPatch,
  type TrackPlace,
} from './parts.ts';
import { sectionsByCurvature } from './sections.ts';

/** Roads that cross are at least this far apart in height, at full scale. */
export const HEADROOM = 2;
export const TILE_SIZE = 16;
const NARROWEST_FULL_SIZE_ROAD = 6;
/** Small tracks are models of a road this wide, as those of F1TENTH are. */
const MODELLED_ROAD = 22;

export function scaleForWidth(width: number): number {
  return width < NARROWEST_FULL_SIZE_ROAD ? width / MODELLED_ROAD : 1;
}

export interface TrackOptions {
  name?: string;
  scale?: number;
  /** How many equal sectors, or the distances at which the second and later ones begin. */
  sectors?: number | readonly number[];
  patches?: readonly TrackPatch[];
  scenerySeed?: number;
}

type CellBox = Box & { cell: number };

/** A closed road between two barriers. Every kind of track description compiles to this, and it never changes. */
export class Track {
  readonly name: string;
  readonly gates: readonly Gate[];
  readonly sections: readonly Section[];
  readonly flags: readonly Flag[];
  /** The distance at which each sector begins. The first is 0. */
  readonly sectors: readonly number[];
  readonly patches: readonly TrackPatch[];
  readonly length: number;
  /** The median, from barrier to barrier. */
  readonly width: number;
  /** The size of car that suits it: 1, or less on a small-scale track. */
  readonly scale: number;
  readonly scenerySeed: number;
  readonly bounds: Box;
  private index?: BoxTree<CellBox>;

  constructor(lines: readonly CrossLine[], options: TrackOptions = {}, plans?: readonly SectionPlan[]) {
    this.gates = measureGates(lines);
    this.length = this.gates.at(-1)!.distance + this.gates.at(-1)!.length;
    this.width = medianWidth(lines);
    this.name = options.name ?? 'Track';
    this.scale = options.scale ?? scaleForWidth(this.width);
    this.scenerySeed = options.scenerySeed ?? 0;
    this.bounds = boxAround(lines.flatMap(({ left, right }) => [left, right]));
    this.patches = options.patches ?? [];
    this.sectors = this.planSectors(options.sectors ?? 3);
    this.sections = this.measureSections(plans ?? sectionsByCurvature(this.gates, this.width));
    this.flags = this.sections.flatMap((section, index) => (section.flagged ? this.flagOf(index) : []));
  }

  /** The same place as a distance from 0 up to the length. */
  wrap(distance: number): number {
    const wrapped = distance - this.length * Math.floor(distance / this.length);
    return wrapped >= 0 && wrapped < this.length ? wrapped : 0;
  }

  /** How far `to` is ahead of `from`, the short way round. Negative if it is behind. */
  ahead(from: number, to: number): number {
    return to - from - this.length * Math.floor((to - from) / this.length + 0.5);
  }

  cellAt(distance: number): number {
    const wanted = this.wrap(distance);
    let low = 0;
    for (let high = this.gates.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.gates[middle].distance <= wanted) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The point `offset` to the right of the centre line, and the road's direction there. */
  pointAt(distance: number, offset: number = 0, out: Pose = { x: 0, y: 0, heading: 0 }): Pose {
    const cell = this.cellAt(distance);
    const gate = this.gates[cell];
    const next = this.gateAfter(cell);
    const share = (this.wrap(distance) - gate.distance) / gate.length;
    out.x = lerp(gate.x, next.x, share) - offset * lerp(gate.forwardY, next.forwardY, share);
    out.y = lerp(gate.y, next.y, share) + offset * lerp(gate.forwardX, next.forwardX, share);
    out.heading = wrapAngle(gate.heading + share * wrapAngle(next.heading - gate.heading));
    return out;
  }

  gateAfter(cell: number): Gate {
    return this.gates[cell + 1 === this.gates.length ? 0 : cell + 1];
  }

  /** Moves a place along the road to a point nearby. It stays on its level, and costs the same on any track. */
  follow(place: TrackPlace, x: number, y: number): TrackPlace {
    const { gates } = this;
    let { cell } = place;
    let steps = gates.length;
    if (pastGate(gates[cell], x, y) < 0) {
      do cell = (cell === 0 ? gates.length : cell) - 1;
      while (pastGate(gates[cell], x, y) < 0 && --steps > 0);
    } else {
      while (pastGate(this.gateAfter(cell), x, y) >= 0 && steps-- > 0) cell = (cell + 1) % gates.length;
    }
    return this.placeInCell(place, cell, x, y);
  }

  /** The place of a point, or null if it is off the road. At a bridge it is the lower road's. */
  locate(x: number, y: number): TrackPlace | null {
    const cells = this.cellsNear(x, y, 0).filter((cell) => this.cellContains(cell, x, y));
    if (cells.length === 0) return null;
    const lowest = cells.reduce((a, b) => (this.gates[b].height < this.gates[a].height ? b : a));
    return this.placeInCell(createPlace(), lowest, x, y);
  }

  /** The sections on a tile of a tile track: none, one, or at a bridge two, the lower first. */
  sectionsOnTile(column: number, row: number): number[] {
    const cells = this.cellsNear((column + 0.5) * TILE_SIZE, -(row + 0.5) * TILE_SIZE, TILE_SIZE / 4);
    return [...new Set(cells.map((cell) => this.gates[cell].section))]
      .filter((index) => this.sections[index].tile?.[0] === column && this.sections[index].tile[1] === row)
      .sort((a, b) => this.sections[a].height - this.sections[b].height);
  }

  /** Whether two bodies that are close in x and y can touch. */
  sameLevel(a: TrackPlace, b: TrackPlace): boolean {
    return (
      Math.abs(a.height - b.height) < (HEADROOM / 2) * this.scale ||
      Math.abs(this.ahead(a.distance, b.distance)) < 2 * this.width
    );
  }

  /** The barrier segments nearest to a point, nearest first. Give a place to leave out other levels. */
  nearestEdges(x: number, y: number, count: number, level?: TrackPlace): Segment[] {
    if (!Number.isFinite(x + y)) throw new InputError('a point needs finite coordinates');
    const other = createPlace();
    for (let reach = this.width; ; reach *= 2) {
      const cells = this.cellsNear(x, y, reach);
      const edges = cells
        .filter((cell) => !level || this.sameLevel(level, this.placeInCell(other, cell, x, y)))
        .flatMap((cell) => [this.gates[cell].leftEdge, this.gates[cell].rightEdge])
        .filter(({ ax, ay, bx, by }) => ax !== bx || ay !== by)
        .map((edge) => ({ edge, gap: distanceToSegment(edge, x, y) }))
        .sort((a, b) => a.gap - b.gap)
        .slice(0, count);
      const certain = edges.length >= count && edges.every(({ gap }) => gap <= reach);
      if (certain || cells.length === this.gates.length) return edges.map(({ edge }) => edge);
    }
  }

  /** The cells whose bounding boxes come within `reach` of a point, in lap order. */
  cellsNear(x: number, y: number, reach: number): number[] {
    this.index ??= new BoxTree(this.gates.map((_, cell) => ({ ...boxAround(this.cornersOf(cell)), cell })));
    const found = this.index.search({ minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach });
    return found.map(({ cell }) => cell).sort((a, b) => a - b);
  }

  /** The patch under a point at a place, if there is one. Later patches lie on top. */
  patchAt(place: TrackPlace, x: number, y: number): TrackPatch | undefined {
    for (let index = this.patches.length - 1; index >= 0; index--) {
      const patch = this.patches[index];
      const { from, to, across } = patch;
      const { distance } = place;
      if (from <= to ? distance < from || distance > to : distance < from && distance > to) continue;
      const toLeft = distanceToSegment(this.gates[place.cell].leftEdge, x, y);
      const toRight = distanceToSegment(this.gates[place.cell].rightEdge, x, y);
      const side = (toLeft - toRight) / (toLeft + toRight);
      if (side >= across[0] && side <= across[1]) return patch;
    }
    return undefined;
  }

  private cornersOf(cell: number): Vec2[] {
    return [
      this.gates[cell].left,
      this.gateAfter(cell).left,
      this.gateAfter(cell).right,
      this.gates[cell].right,
    ];
  }

  cellContains(cell: number, x: number, y: number): boolean {
    const corners = this.cornersOf(cell);
    const slack = 1e-9 * this.width * this.width;
    return corners.every((from, index) => {
      const to = around(corners, index + 1);
      return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= -slack;
    });
  }

  private placeInCell(place: TrackPlace, cell: number, x: number, y: number): TrackPlace {
    const gate = this.gates[cell];
    const next = this.gateAfter(cell);
    const past = pastGate(gate, x, y);
    const span = past - pastGate(next, x, y);
    const share = span > 0 ? clamp(past / span, 0, 1) : 0;
    const distance = gate.distance + share * gate.length;
    place.cell = cell;
    place.distance = distance < this.length ? distance : 0;
    place.offset = ((next.x - gate.x) * (y - gate.y) - (next.y - gate.y) * (x - gate.x)) / gate.length;
    place.height = lerp(gate.height, next.height, share);
    return place;
  }

  private planSectors(sectors: number | readonly number[]): number[] {
    if (typeof sectors === 'number') {
      return Array.from({ length: sectors }, (_, index) => (index * this.length) / sectors);
    }
    if (sectors.some((distance, index) => distance <= (sectors[index - 1] ?? 0) || distance >= this.length)) {
      throw new InputError(
        `sectors: the distances must rise, and lie inside the lap of ${this.length.toFixed(1)} m`,
      );
    }
    return [0, ...sectors];
  }

  private measureSections(plans: readonly SectionPlan[]): Section[] {
    return plans.map((plan, index) => {
      const end = plans[index + 1]?.firstGate ?? this.gates.length;
      for (let cell = plan.firstGate; cell < end; cell++) this.gates[cell].section = index;
      const { distance, heading, height } = this.gates[plan.firstGate];
      const length = (this.gates[end]?.distance ?? this.length) - distance;
      return { ...plan, distance, heading, height, length, slope: around(this.gates, end).height - height };
    });
  }

  private flagOf(section: number): Flag {
    const { distance, length, heading, turn } = this.sections[section];
    const middle = distance + length / 2;
    const curvature = wrapAngle(around(this.sections, section + 1).heading - heading) / length;
    return { ...this.pointAt(middle), section, distance: middle, curvature, turn };
  }
}
