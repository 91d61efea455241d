import { fromPair, type Pair } from '../../../math/vector.ts';
import { InputError } from '../../../world/input-error.ts';
import { bezierPoints, curve } from './curves.ts';
import { column, line, wedge } from './ranks.ts';
import { box, circle, cluster } from './rings.ts';
import {
  type Band,
  centred,
  type CompoundPart,
  type Formation,
  headCount,
  partsOf,
  type Place,
  type ShapeFunction,
  shifted,
  splitBands,
  stacked,
} from './shape.ts';

export type ShapeFunctions = Readonly<Record<string, ShapeFunction>>;

/** The shapes that are curves. Corners and points need a member each, so the others are made of slots. */
const IN_RANKS: readonly Formation['shape'][] = ['line', 'circle', 'curve', 'bezier', 'compound'];

/** Throws if the formation names a custom shape that there is not. */
export function checkShapeNames(formation: Formation, custom: ShapeFunctions): void {
  for (const part of partsOf(formation))
    if (part.shape === 'custom' && !Object.hasOwn(custom, part.name))
      throw new InputError(`formation: no shape is named "${part.name}"`);
}

/** One place for each member of the bands. */
export function placesOf(formation: Formation, bands: readonly Band[], custom: ShapeFunctions): Place[] {
  const places = bands.length > 0 ? arrange(formation, bands, custom) : [];
  if (!IN_RANKS.includes(formation.shape)) for (const place of places) place.joinsRank = false;
  return places;
}

function arrange(formation: Formation, bands: readonly Band[], custom: ShapeFunctions): Place[] {
  switch (formation.shape) {
    case 'line':
      return line(bands, formation.width, formation.ranks);
    case 'column':
      return column(bands, formation.width, formation.files);
    case 'wedge':
      return wedge(bands, formation.width);
    case 'circle':
      return circle(bands, formation.radius);
    case 'box':
      return box(bands, formation.width);
    case 'cluster':
      return cluster(bands);
    case 'arrow':
      return arrow(bands, formation.width);
    case 'curve':
      return curve(bands, formation.points.map(fromPair), formation.closed ?? false);
    case 'bezier':
      return curve(bands, bezierPoints(formation.points.map(fromPair)), false);
    case 'slots':
      return slots(bands, formation.points);
    case 'custom':
      return slots(bands, callShape(custom, formation.name, bands, formation.width));
    case 'compound':
      return compound(bands, formation.parts, custom);
  }
}

/** Members beyond the given points form a line behind them. */
function slots(bands: readonly Band[], points: readonly Pair[]): Place[] {
  const [placed, surplus] = splitBands(bands, points.length);
  const owners = placed.flatMap((band) => Array<Band>(band.count).fill(band));
  const places = owners.map((band, at) => ({ x: points[at][0], y: points[at][1], band }));
  return surplus.length > 0 ? stacked(places, line(surplus)) : places;
}

function callShape(
  custom: ShapeFunctions,
  name: string,
  bands: readonly Band[],
  width?: number,
): readonly Pair[] {
  const spacing = Math.max(...bands.map((band) => band.spacing));
  const points = custom[name]({ count: headCount(bands), spacing, width });
  const faulty = points.findIndex((point) => !Number.isFinite(point[0] + point[1]));
  if (faulty >= 0) throw new InputError(`shape "${name}": point ${faulty} is not two finite numbers`);
  return points;
}

/** A leader, then a head and a shaft. */
function arrow(bands: readonly Band[], width?: number): Place[] {
  const [leader, others] = splitBands(bands, 1);
  const headRanks = Math.max(2, Math.floor(Math.sqrt(headCount(others) * 1.1)));
  const [head, shaft] = splitBands(others, (headRanks * (headRanks + 1)) / 2);
  let places = line(leader);
  if (head.length > 0) places = stacked(places, wedge(head, width), 1.6);
  if (shaft.length > 0)
    places = stacked(places, column(shaft, undefined, Math.max(1, Math.round(headRanks / 3))));
  return centred(places);
}

/** Every part hangs from the one anchor, so parts keep their offsets however fast their members are. */
function compound(bands: readonly Band[], parts: readonly CompoundPart[], custom: ShapeFunctions): Place[] {
  const [originX, originY] = parts.find((part) => part.leader)?.offset ?? [0, 0];
  const unnamed = parts.filter((part) => part.units === undefined);
  let free = bands.filter((band) => band.part < 0);
  let sharers = unnamed.filter((part) => part.count === undefined).length;
  let shared = Math.max(0, headCount(free) - unnamed.reduce((sum, part) => sum + (part.count ?? 0), 0));

  const places = parts.flatMap((part, index) => {
    let members = bands.filter((band) => band.part === index);
    if (part.units === undefined) {
      const count = part.count ?? Math.ceil(shared / sharers--);
      if (part.count === undefined) shared -= count;
      [members, free] = splitBands(free, count);
    }
    const [x, y] = part.offset ?? [0, 0];
    return shifted(placesOf(part, members, custom), x - originX, y - originY);
  });
  return free.length > 0 ? stacked(places, line(free)) : places;
}
