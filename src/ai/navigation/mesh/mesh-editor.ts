import {
  nextEdge,
  previousEdge,
  sideOfCircle,
  type Triangles,
  WALL,
} from '../../../world/terrain/triangulate.ts';

/** A copy of some triangles with room to grow, and the local edits that keep them Delaunay. */
export class MeshEditor implements Triangles {
  readonly points: Float64Array;
  readonly corners: Int32Array;
  readonly twins: Int32Array;
  private vertexCount: number;
  private edgeCount: number;
  /** Half-edges that may no longer be Delaunay. */
  private readonly suspects: number[] = [];

  constructor({ points, corners, twins }: Triangles, extraVertices: number, extraTriangles: number) {
    this.vertexCount = points.length / 2;
    this.edgeCount = corners.length;
    this.points = new Float64Array(points.length + 2 * extraVertices);
    this.corners = new Int32Array(corners.length + 3 * extraTriangles);
    this.twins = new Int32Array(this.corners.length).fill(WALL);
    this.points.set(points);
    this.corners.set(corners);
    this.twins.set(twins);
  }

  addVertex(x: number, y: number): number {
    this.points[2 * this.vertexCount] = x;
    this.points[2 * this.vertexCount + 1] = y;
    return this.vertexCount++;
  }

  /** Returns the half-edge from `a` to `b`. All three start as walls. */
  addTriangle(a: number, b: number, c: number): number {
    const edge = this.edgeCount;
    this.corners[edge] = a;
    this.corners[edge + 1] = b;
    this.corners[edge + 2] = c;
    this.edgeCount += 3;
    return edge;
  }

  join(edge: number, twin: number): void {
    this.twins[edge] = twin;
    if (twin === WALL) return;
    this.twins[twin] = edge;
    this.suspects.push(edge);
  }

  /** Ends a wall at a new vertex on it. Returns the new number of the half-edge that followed the wall. */
  splitWall(wall: number, x: number, y: number): number {
    const { corners, twins } = this;
    const following = nextEdge(wall);
    const vertex = this.addVertex(x, y);
    const rest = this.addTriangle(vertex, corners[following], corners[previousEdge(wall)]);
    corners[following] = vertex;
    this.join(rest + 1, twins[following]);
    this.join(rest + 2, following);
    this.suspects.push(previousEdge(wall));
    return rest + 1;
  }

  /** Lawson's flips. Returns false once nothing is left to check. */
  restoreDelaunay(maxChecks: number = Infinity): boolean {
    const { points, corners, twins, suspects } = this;
    for (let checks = 0; checks < maxChecks && suspects.length > 0; checks++) {
      const edge = suspects.pop()!;
      const twin = twins[edge];
      if (twin === WALL) continue;
      const apex = corners[previousEdge(edge)];
      const facing = corners[previousEdge(twin)];
      if (sideOfCircle(points, corners[edge], corners[twin], apex, facing) > 0) this.flip(edge, twin);
    }
    return suspects.length > 0;
  }

  private flip(edge: number, twin: number): void {
    const { corners, twins } = this;
    const before = previousEdge(edge);
    const twinBefore = previousEdge(twin);
    const outer = twins[before];
    const twinOuter = twins[twinBefore];
    corners[edge] = corners[twinBefore];
    corners[twin] = corners[before];
    this.join(edge, twinOuter);
    this.join(twin, outer);
    twins[before] = twinBefore;
    twins[twinBefore] = before;
    this.suspects.push(nextEdge(edge), nextEdge(twin));
  }
}
