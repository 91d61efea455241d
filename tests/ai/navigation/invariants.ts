import { distanceToSegment } from '../../../src/math/segment.ts';
import { nextEdge, previousEdge, edgeSegment, WALL } from '../../../src/world/terrain/triangulate.ts';
import { BruteForce } from './brute-force.ts';

const lengthOf = ({ ax, ay, bx, by }) => Math.hypot(bx - ax, by - ay);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Everything that must hold of a navmesh for a map, as a list of what does not. `probes` are any points. */
export function meshFaults(navMesh, map, probes = [], kind = {}) {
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
    const segment = edgeSegment(mesh, edge);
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
  const truth = new BruteForce(map, kind);
  for (const { ax, ay, bx, by } of outline.walls) {
    const away = truth.clearance({ x: (ax + bx) / 2, y: (ay + by) / 2 });
    check(Math.abs(away) <= tolerance, `the wall from (${ax}, ${ay}) is ${away} from any edge`);
  }
  for (const probe of probes) {
    const error = navMesh.clearance(probe, 1e9) - Math.max(0, truth.clearance(probe));
    check(Math.abs(error) <= 2 * tolerance, `the clearance at (${probe.x}, ${probe.y}) is out by ${error}`);
  }
  return navMesh.chart ? faults.concat(surfaceFaults(navMesh, truth, probes)) : faults;
}

/** The surface mesh fills each cell of the walls' mesh with parts that are of one speed, and the right one. */
function surfaceFaults({ built, chart }, truth, probes) {
  const walls = built.planner.mesh;
  const { mesh } = chart.planner;
  const { corners, twins, parents, sources, paces, tolerance } = mesh;
  const faults = [];
  const check = (holds, fault) => holds || faults.push(fault);
  const sidesOf = (triangles, triangle) =>
    [0, 1, 2].map((side) => edgeSegment(triangles, 3 * triangle + side));
  const areaOf = ([p, q]) => ((p.bx - p.ax) * (q.by - q.ay) - (p.by - p.ay) * (q.bx - q.ax)) / 2;
  const isSpeedOf = (triangle, { x, y }) =>
    Math.abs(chart.speeds.fastest / paces[triangle] - truth.factorAt(x, y)) < 1e-9;
  const isOffBorders = ({ x, y }) => truth.sides.every((side) => distanceToSegment(side, x, y) > tolerance);

  const { cellOf, doorEdges } = built.planner.network.cells;
  const unfilled = new Map();
  const fill = (parent, area) => unfilled.set(cellOf[parent], (unfilled.get(cellOf[parent]) ?? 0) + area);
  for (let parent = 0; parent < walls.corners.length / 3; parent++)
    fill(parent, areaOf(sidesOf(walls, parent)));
  parents.forEach((parent, triangle) => {
    const sides = sidesOf(mesh, triangle);
    const slack = (tolerance / 64) * sum(sides.map(lengthOf));
    check(areaOf(sides) > -slack, `part ${triangle} is inside out`);
    fill(parent, -areaOf(sides));
    const middle = { x: sum(sides.map(({ ax }) => ax)) / 3, y: sum(sides.map(({ ay }) => ay)) / 3 };
    sides.forEach((side, index) => {
      const edge = 3 * triangle + index;
      const twin = twins[edge];
      const source = sources[edge];
      check(
        twin === WALL || (twins[twin] === edge && corners[twin] === corners[nextEdge(edge)]),
        `side ${edge} has a false twin`,
      );
      if (source < 0)
        check(
          twin !== WALL && cellOf[parents[Math.floor(twin / 3)]] === cellOf[parent],
          `side ${edge} leaves its cell`,
        );
      else {
        check(twin === WALL || doorEdges.includes(source), `side ${edge} is on no choke`);
        check(
          walls.twins[source] === (twin === WALL ? WALL : sources[twin]),
          `side ${edge} has a false source`,
        );
        check(
          distanceToSegment(edgeSegment(walls, source), side.ax, side.ay) < tolerance,
          `side ${edge} is off its source`,
        );
      }
      const nearCorner = { x: 0.98 * side.ax + 0.02 * middle.x, y: 0.98 * side.ay + 0.02 * middle.y };
      const isSliver = areaOf(sides) < 8 * slack;
      if (isSliver)
        check(
          paces[triangle] >=
            chart.speeds.fastest / (truth.factorAt(nearCorner.x, nearCorner.y) || Infinity) ||
            !isOffBorders(nearCorner),
          `sliver ${triangle} is a short cut`,
        );
      else if (truth.factorAt(nearCorner.x, nearCorner.y) > 0 && !isSpeedOf(triangle, nearCorner))
        check(!isOffBorders(nearCorner), `part ${triangle} has two speeds`);
    });
  });
  const side = walls.bounds.maxX - walls.bounds.minX;
  unfilled.forEach((area, cell) => check(Math.abs(area) <= tolerance * side, `cell ${cell} is not filled`));
  for (const probe of probes)
    if (truth.clearance(probe) > tolerance && isOffBorders(probe))
      check(
        isSpeedOf(mesh.locator.triangleAt(probe.x, probe.y), probe),
        `the speed at (${probe.x}, ${probe.y}) is wrong`,
      );
  return faults;
}
