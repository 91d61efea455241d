import { distance, type Vec2 } from '../../../math/vector.ts';
import type { Link, Path } from '../../navigation/path.ts';
import { type Field, groundOf } from '../field.ts';
import type { Route, RouteOptions, Way } from '../plan/plan.ts';
import { firmAlong } from './firm-units.ts';
import { endAmongWalls, mendWay } from './ways.ts';

/** When firm units cut a route off, this many others are tried without the links that they bar, and as many by other links. */
const MOST_TRIES = 4;

/** The quickest route for `row`, round walls and firm units, and over any links that help. */
export function findRoute(field: Field, row: number, from: Vec2, to: Vec2, options: RouteOptions): Route {
  const first = routeWithout(field, row, from, to, options, []);
  const barred: string[] = [];
  for (let tried = first; tried.barredLink && barred.length < MOST_TRIES;) {
    barred.push(tried.barredLink.name);
    tried = routeWithout(field, row, from, to, options, barred);
    first.route.work += tried.route.work;
    // Those who bar the link stay under watch, since it is the quicker way if they leave.
    if (tried.route.end !== 'cutOff')
      return { ...tried.route, work: first.route.work, firm: [...first.route.firm, ...tried.route.firm] };
  }
  const isBarredByUnits = first.route.end === 'cutOff' && first.route.firm.length > 0;
  return (isBarredByUnits && byAnotherLink(field, row, first.route, from, to, options)) || first.route;
}

/** The navmesh knows nothing of units, so it passes over a slower link that is the only way past them. */
function byAnotherLink(
  field: Field,
  row: number,
  barred: Route,
  from: Vec2,
  to: Vec2,
  options: RouteOptions,
): Route | undefined {
  const { navMesh } = groundOf(field, row);
  const { width } = options;
  const standBy = (end: Vec2): Vec2 | undefined => {
    const place = navMesh.nearestPoint(end, { width });
    return place && distance(place, end) <= width ? place : undefined;
  };
  const rides = (field.units.flies[row] ? [] : field.ground.links)
    .flatMap((link) => {
      const [entry, exit] = [standBy(link.from), standBy(link.to)];
      if (!entry || !exit) return [];
      return [{ link, entry, exit }, ...(link.oneWay ? [] : [{ link, entry: exit, exit: entry }])];
    })
    .filter(({ entry }) => navMesh.isReachable(barred.points[0], entry, width))
    .map((ride) => ({
      ...ride,
      least: (distance(from, ride.entry) + distance(ride.exit, to)) / options.speed + ride.link.seconds,
    }))
    .sort((a, b) => a.least - b.least);
  for (const { link, entry, exit } of rides.slice(0, MOST_TRIES)) {
    const [before, after] = [
      [from, entry],
      [exit, to],
    ].map(([a, b]) => routeWithout(field, row, a, b, options, [link.name]).route);
    barred.work += before.work + after.work;
    if (before.end !== 'goal' || after.end === 'cutOff' || !field.roomAt(row, exit)) continue;
    const walks = [...walksOf(before), ...walksOf(after)];
    const route = join(
      barred,
      walks,
      [...before.rides, link, ...after.rides],
      before.cost + link.seconds + after.cost,
    );
    return { ...route, work: barred.work, firm: [...barred.firm, ...route.firm] };
  }
  return undefined;
}

/** The same with no link, however quick one would be. */
export function findRouteOnFoot(
  field: Field,
  row: number,
  from: Vec2,
  to: Vec2,
  options: RouteOptions,
): Route {
  const ground = groundOf(field, row);
  return walkAlong(
    field,
    row,
    ground.navMesh.onFoot.findPath(from, to, { ...options, narrowToSurfaces: false }),
    to,
    options,
  );
}

function walkAlong(field: Field, row: number, path: Path, to: Vec2, options: RouteOptions): Route {
  const way = mendWay(
    field,
    row,
    path,
    endAmongWalls(groundOf(field, row), path, to, options.width),
    options,
  );
  return { ...way, walks: [], rides: [], cost: path.cost + detourOf(path, way, options) };
}

export function walksOf(route: Route): readonly Way[] {
  return route.walks.length > 0 ? route.walks : [route];
}

function routeWithout(
  field: Field,
  row: number,
  from: Vec2,
  to: Vec2,
  options: RouteOptions,
  barred: readonly string[],
): { route: Route; barredLink?: Link } {
  const ground = groundOf(field, row);
  const links = barred.length > 0 ? ({ name }: Link) => !barred.includes(name) : undefined;
  const path = ground.navMesh.findPath(from, to, { ...options, links, narrowToSurfaces: false });
  if (!path.links?.length) return { route: walkAlong(field, row, path, to, options) };

  const end = endAmongWalls(ground, path, to, options.width);
  const rides = path.links.map(({ link }) => link);
  const walks: Way[] = [];
  let cost = path.cost;
  for (let at = 0; at <= rides.length; at++) {
    const part = partOf(path, at === 0 ? 0 : path.links[at - 1].index + 1, path.links[at]?.index);
    const walk = mendWay(
      field,
      row,
      at === 0 ? part : fromLanding(field, row, part, options),
      at < rides.length ? 'goal' : end,
      options,
    );
    walks.push(walk);
    cost += detourOf(part, walk, options);
    const exit = at < rides.length ? path.points[path.links[at].index + 1] : undefined;
    const fullExit = exit && !field.roomAt(row, exit) ? exit : undefined;
    const isThrough = walk.end === 'goal' || (!exit && (walk.end === end || walk.end === 'beside'));
    if (isThrough && !fullExit) continue;
    walk.end = 'cutOff';
    const route = { ...join(path, walks, rides, cost), fullExit };
    return { route, barredLink: rides[Math.min(at, rides.length - 1)] };
  }
  return { route: join(path, walks, rides, cost) };
}

/** Firm units on or about an exit do not shut it, since riders are set down beside them. The walk then begins there. */
function fromLanding(field: Field, row: number, part: Path, options: RouteOptions): Path {
  const [exit] = part.points;
  const landing = firmAlong(field, row, exit, exit, 2 * options.width).length > 0 && field.roomAt(row, exit);
  if (!landing || distance(landing, exit) === 0) return part;
  return groundOf(field, row).navMesh.onFoot.findPath(landing, part.points.at(-1)!, {
    ...options,
    narrowToSurfaces: false,
  });
}

function detourOf(path: Path, way: Way, { speed }: RouteOptions): number {
  return (way.length - path.length) / speed;
}

function partOf(path: Path, first: number, last: number = path.points.length - 1): Path {
  // A walk has two points even if it goes nowhere.
  const cut = <Item>(items: Item[]): Item[] =>
    first < last ? items.slice(first, last + 1) : [items[first], items[first]];
  const points = cut(path.points);
  const length = points.reduce((sum, point, at) => sum + distance(points[at - 1] ?? point, point), 0);
  const margins = path.left && { left: cut(path.left), right: cut(path.right!) };
  return { status: path.status, points, length, cost: 0, work: 0, ...margins };
}

function join({ status, work }: Path, walks: Way[], rides: readonly Link[], cost: number): Route {
  const { end, isShutIn } = walks.at(-1)!;
  const taken = rides.slice(0, walks.length - 1);
  let passed = 0;
  return {
    status,
    points: walks.flatMap(({ points }) => points),
    links: taken.map((link, at) => ({ link, index: (passed += walks[at].points.length) - 1 })),
    length: walks.reduce((sum, walk) => sum + walk.length, 0),
    cost,
    work: walks.reduce((sum, walk) => sum + walk.work, work),
    end,
    firm: walks.flatMap(({ firm }) => firm),
    isShutIn: isShutIn && walks.length === 1,
    walks,
    rides: taken,
  };
}
