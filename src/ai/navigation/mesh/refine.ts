import { hypot, lerp } from '../../../math/scalar.ts';
import {
  nextEdge,
  previousEdge,
  edgeSegment,
  type Triangles,
  WALL,
} from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { MeshEditor } from './mesh-editor.ts';

/**
 * A gap between a corner and the middle of a wall is narrower than any portal across it. This adds a vertex
 * to the wall at each such gap, which makes the gap a portal. After that, a disc can pass through a chain of
 * triangles exactly when it fits each portal, so one mesh serves every width. Works in lattice steps.
 */
export function* refine(triangles: Triangles): Sliced<Triangles> {
  const finder = new GapFinder(triangles);
  yield* inSlices(triangles.twins.length, 0.06, (edge) => {
    if (triangles.twins[edge] === WALL) finder.lookFromStartOf(edge);
  });

  const pending = new Map<number, number[]>();
  let count = 0;
  for (const [wall, shares] of finder.shares) {
    const { ax, ay, bx, by } = edgeSegment(triangles, wall);
    const length = hypot(bx - ax, by - ay);
    shares.sort((a, b) => b - a);
    const distinct = shares.filter((share, index) => index === 0 || (shares[index - 1] - share) * length > 1);
    pending.set(wall, distinct);
    count += distinct.length;
  }

  const editor = new MeshEditor(triangles, count, count);
  for (const [wall, shares] of pending) {
    const { ax, ay, bx, by } = edgeSegment(editor, wall);
    const moved = shares.map((share) => editor.splitWall(wall, lerp(ax, bx, share), lerp(ay, by, share)))[0];
    pending.delete(wall);
    const following = pending.get(nextEdge(wall));
    if (!following) continue;
    pending.delete(nextEdge(wall));
    pending.set(moved, following);
  }
  yield count;
  while (editor.restoreDelaunay(4000)) yield 300;
  return editor;
}

class GapFinder {
  /** For each wall, how far along it the gaps end. */
  readonly shares = new Map<number, number[]>();
  private x = 0;
  private y = 0;
  /** The vertices at the far ends of the corner's two walls. */
  private ahead = 0;
  private behind = 0;

  constructor(private readonly triangles: Triangles) {}

  lookFromStartOf(wall: number): void {
    const { points, corners, twins } = this.triangles;
    let last = wall;
    while (twins[previousEdge(last)] !== WALL) last = twins[previousEdge(last)];
    const x = (this.x = points[2 * corners[wall]]);
    const y = (this.y = points[2 * corners[wall] + 1]);
    const ahead = (this.ahead = 2 * corners[nextEdge(wall)]);
    const behind = (this.behind = 2 * corners[previousEdge(last)]);
    const juts =
      (points[ahead] - x) * (points[behind + 1] - y) < (points[ahead + 1] - y) * (points[behind] - x);
    if (!juts) return;
    for (let edge = wall; edge !== WALL; edge = twins[previousEdge(edge)]) this.lookAcross(nextEdge(edge));
  }

  /** A gap that matters has an empty circle on it, so the corner's foot falls inside each edge it crosses. */
  private lookAcross(first: number): void {
    const { points, corners, twins } = this.triangles;
    for (let edge = first; ; edge = previousEdge(twins[edge])) {
      const a = 2 * corners[edge];
      const b = 2 * corners[nextEdge(edge)];
      const ax = points[a] - this.x;
      const ay = points[a + 1] - this.y;
      const dx = points[b] - points[a];
      const dy = points[b + 1] - points[a + 1];
      const along = -(ax * dx + ay * dy);
      if (along <= 0 || along >= dx * dx + dy * dy || ax * dy - ay * dx <= 0) return;
      if (twins[edge] === WALL) {
        const share = along / (dx * dx + dy * dy);
        const gapX = ax + dx * share;
        const gapY = ay + dy * share;
        if (Math.min(share, 1 - share) * hypot(dx, dy) < 1) return;
        // If either of the corner's own walls leans toward the gap, it is narrower further along.
        if (this.leansToward(this.ahead, gapX, gapY) || this.leansToward(this.behind, gapX, gapY)) return;
        if (!this.shares.get(edge)?.push(share)) this.shares.set(edge, [share]);
        return;
      }
      this.lookAcross(nextEdge(twins[edge]));
    }
  }

  private leansToward(vertex: number, gapX: number, gapY: number): boolean {
    const { points } = this.triangles;
    return (points[vertex] - this.x) * gapX + (points[vertex + 1] - this.y) * gapY > hypot(gapX, gapY);
  }
}
