// The package's main entry keeps its offsetting and triangulation in every bundle, so this reaches past it, and
// package.json pins its version.
import {
  ClipType,
  FillRule,
  InternalClipper,
  type Path64,
  type Paths64,
  PathType,
  type Point64,
  PointInPolygonResult,
} from 'clipper2-ts/dist/Core.js';
import { Clipper64 } from 'clipper2-ts/dist/Engine.js';

function clip(type: ClipType, rule: FillRule, subject: Paths64, cutters: Paths64): Paths64 {
  const clipper = new Clipper64();
  clipper.addPaths(subject, PathType.Subject);
  clipper.addPaths(cutters, PathType.Clip);
  const rings: Paths64 = [];
  clipper.execute(type, rule, rings);
  return rings;
}

/** The rings round all that a ring encloses, however it is wound or crosses itself. */
export function fill(ring: Path64): Paths64 {
  return clip(ClipType.Union, FillRule.NonZero, [ring], []);
}

/** What is left of `ground` without `solids`. Both are wound so that holes are negative. */
export function subtract(ground: Paths64, solids: Paths64): Paths64 {
  return clip(ClipType.Difference, FillRule.Positive, ground, solids);
}

export function isOutside(point: Point64, ring: Path64): boolean {
  return InternalClipper.pointInPolygon(point, ring) === PointInPolygonResult.IsOutside;
}
