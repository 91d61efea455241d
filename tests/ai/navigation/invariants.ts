import { distanceToSegment } from '../../../src/math/segment.ts';
import { nextEdge, previousEdge, segmentOf, WALL } from '../../../src/world/terrain/triangulate.ts';
import { BruteForce } from './brute-force.ts';

const lengthOf = ({ ax, ay, bx, by }) => Math.hypot(bx - ax, by - ay);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Everything that must hold of a navmesh for a map, as a list of what does not. `probes` are any points. */
export function meshFaults(navMesh, map, probes = []) {
  const { outline, planner } = navMesh.built;
  const { mesh } = planner;
  const { points, corners, twins, tolerance, bounds } = mesh;
  const faults = [];
  const check = (holds, fault) => holds || faults.push(fault);
  const swept = ({ ax, ay, bx, by }) => ((ax + bx - 2 * bounds.minX) * (by - ay)) / 2;

  // Adjacency: triangles face one way, twins agree, and each portal is Delaunay.
  let area = 0;
  const wallPieces = [];
  for (let edge = 0; edge < corners.length; edge++) {
    const segment = segmentOf(mesh, edge);
    const { ax, ay, bx, by } = segment;
    const angleFacing = (side) => {
      const apex = 2 * corners[previousEdge(side)];
      const [ux, uy, vx, vy] = [
        ax - points[apex],
        ay - points[apex + 1],
        bx - points[apex],
        by - points[apex + 1],
      ];
      return Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy);
    };
    area += swept(segment);
    check(angleFacing(edge) > -1e-6 || angleFacing(edge) < 1e-6 - Math.PI, `half-edge ${edge} is inside out`);
    const twin = twins[edge];
    if (twin === WALL) wallPieces.push(segment);
    else {
      check(
        twins[twin] === edge && corners[twin] === corners[nextEdge(edge)],
        `half-edge ${edge} has a false twin`,
      );
      const facing = Math.abs(angleFacing(edge)) + Math.abs(angleFacing(twin));
      check(facing < Math.PI + 1e-3, `portal ${edge} is not Delaunay`);
    }
  }

  // Area and walls: the triangles fill the outline, and end at its walls and nowhere else.
  const perimeter = sum(outline.walls.map(lengthOf));
  check(Math.abs(area - sum(outline.walls.map(swept))) <= tolerance * perimeter * 1e-3, 'the areas differ');
  check(Math.abs(sum(wallPieces.map(lengthOf)) - perimeter) <= tolerance, 'the perimeters differ');
  if (probes.length === 0) return faults;
  for (const { ax, ay, bx, by } of wallPieces) {
    const liesOn = (wall) => distanceToSegment(wall, ax, ay) + distanceToSegment(wall, bx, by) < tolerance;
    check(outline.walls.some(liesOn), `the mesh ends at (${ax}, ${ay}), where there is no wall`);
  }

  // The outline is that of the map as written.
  const truth = new BruteForce(map);
  for (const { ax, ay, bx, by } of outline.walls) {
    const away = truth.clearance({ x: (ax + bx) / 2, y: (ay + by) / 2 });
    check(Math.abs(away) <= tolerance, `the wall from (${ax}, ${ay}) is ${away} from any edge`);
  }
  for (const probe of probes) {
    const error = navMesh.clearance(probe, 1e9) - Math.max(0, truth.clearance(probe));
    check(Math.abs(error) <= 2 * tolerance, `the clearance at (${probe.x}, ${probe.y}) is out by ${error}`);
  }
  return faults;
}
