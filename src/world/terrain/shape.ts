import { type Box, boxAround, fromPair, type Pair, type Vec2 } from '../../math/vector.ts';

export type Rect = readonly [x: number, y: number, width: number, height: number];

/** An area as files and commands write it: exactly one of the two. */
export interface Shape {
  rect?: Rect;
  polygon?: readonly Pair[];
}

/** An area ready for use. Its polygon may be concave, wound either way, or cross itself. */
export interface Area {
  readonly polygon: readonly Vec2[];
  readonly box: Box;
}

export function areaOfPolygon(polygon: readonly Vec2[]): Area {
  return { polygon, box: boxAround(polygon) };
}

export function cornersOf({ minX, minY, maxX, maxY }: Box): Vec2[] {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ];
}

export function areaOfShape({ rect, polygon }: Shape): Area {
  if (!rect) return areaOfPolygon(polygon!.map(fromPair));
  const [x, y, width, height] = rect;
  return areaOfPolygon(cornersOf({ minX: x, minY: y, maxX: x + width, maxY: y + height }));
}

export function shiftShape({ rect, polygon }: Shape, [dx, dy]: Pair): Shape {
  if (rect) return { rect: [rect[0] + dx, rect[1] + dy, rect[2], rect[3]] };
  return { polygon: polygon!.map(([x, y]) => [x + dx, y + dy]) };
}

/** By the non-zero rule. A point on the seam of two abutting areas is in exactly one of them. */
export function areaContains({ polygon, box }: Area, x: number, y: number): boolean {
  if (x < box.minX || x > box.maxX || y < box.minY || y > box.maxY) return false;
  let winding = 0;
  let a = polygon[polygon.length - 1];
  for (const b of polygon) {
    const side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    if (a.y <= y && b.y > y && side > 0) winding++;
    else if (a.y > y && b.y <= y && side < 0) winding--;
    a = b;
  }
  return winding !== 0;
}

export function growBox({ minX, minY, maxX, maxY }: Box, margin: number): Box {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}
