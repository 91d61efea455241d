import { fromPair, type Vec2 } from '../../math/vector.ts';
import type { Region } from '../../scenario/expectation-schema.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import { type QuadMesh, RING } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { examinedIn } from '../testing/examined-result.ts';
import type { Workbench } from '../workbench.ts';
import { fillPolygon } from './shapes.ts';

const CIRCLE_CORNERS = 48;
const LEAST_RING_PIXELS = 5;

function cornersOf(region: Region): Vec2[] {
  if ('polygon' in region) return region.polygon.map(fromPair);
  if ('rect' in region) {
    const [x, y, width, height] = region.rect;
    return [
      { x, y },
      { x: x + width, y },
      { x: x + width, y: y + height },
      { x, y: y + height },
    ];
  }
  const [x, y, radius] = region.circle;
  return Array.from({ length: CIRCLE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / CIRCLE_CORNERS;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
}

export function paintRegion(
  mesh: QuadMesh,
  region: Region,
  pixel: number,
  colour: Colour = PALETTE.sky,
): void {
  const corners = cornersOf(region);
  fillPolygon(mesh, corners, faded(colour, 0.12));
  mesh.polyline(corners, 1.5 * pixel, colour, true);
}

/** The regions that the Test drawer is about, and a ring round each body that broke its expectation. */
export function paintVerdict(mesh: QuadMesh, bench: Workbench): void {
  const { testing, drawer, camera, session } = bench;
  const { pixel } = camera;
  if (drawer === 'test' && testing.rect) paintRegion(mesh, { rect: testing.rect }, pixel);
  const { result } = examinedIn(bench) ?? {};
  if (!result) return;
  const { expectation, status, ids } = result;
  const colour = { failed: PALETTE.rose, passed: PALETTE.mint, pending: PALETTE.amber }[status];
  if (expectation.region) paintRegion(mesh, expectation.region, pixel, colour);
  if (status !== 'failed') return;
  const atFault = new Set(ids);
  for (const { id, x, y, radius } of session.run.observer.bodies)
    if (atFault.has(id))
      mesh.sprite(RING, x, y, Math.max(1.6 * radius, LEAST_RING_PIXELS * pixel), 0, colour);
}
