import { Station } from '../../ai/formation/corridor.ts';
import type { Group } from '../../ai/formation/group.ts';
import { routeOptions } from '../../ai/formation/routing.ts';
import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Path } from '../../ai/navigation/path.ts';
import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import type { Segment } from '../../math/segment.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { createPlace, type Flag } from '../../world/track/parts.ts';
import type { Track } from '../../world/track/track.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import { CachedMesh, type Mesh } from '../gfx/mesh.ts';
import { heat, livery, PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { poseOf } from './cars.ts';
import { dashes, forEachTriangle } from './shapes.ts';

export const OVERLAYS = {
  navmesh: ['Navmesh', 'The triangles of open ground'],
  portals: [
    'Portals',
    "The edges that a group's path crosses: whole in violet, and cropped to its width in amber",
  ],
  path: ['Path and width', 'The one path that a group shares, and the ground that it may use'],
  shape: ['Shape, anchor', "Each member's place, and the anchor that the shape hangs from"],
  boxes: ['rbush boxes', 'One box for each run of nearby units'],
  flags: ['Section flags', 'The marks that flag drivers aim at'],
  line: ['Racing line', "The chosen car's line, from rose where it is slowest to blue"],
  aim: ["Driver's aim", 'The way that the chosen car means to go'],
  lidar: ['LIDAR', 'The rays of the chosen car, and of all that drive by them'],
} as const;

type OverlayName = keyof typeof OVERLAYS;

const MOST_GROUPS = 24;
const MOST_SCANNING_CARS = 12;

const ends = ({ ax, ay, bx, by }: Segment): [Vec2, Vec2] => [
  { x: ax, y: ay },
  { x: bx, y: by },
];

function paintPath(mesh: Mesh, { points, left = [], right = [] }: Path, pixel: number): void {
  const edge = (room: number[], side: number): Vec2[] =>
    points.map(({ x, y }, at) => {
      const [before, after] = [points[at - 1] ?? points[at], points[at + 1] ?? points[at]];
      const reach = (side * (room[at] ?? 0)) / (distance(before, after) || 1);
      return { x: x - (after.y - before.y) * reach, y: y + (after.x - before.x) * reach };
    });
  const [port, starboard] = [edge(left, -1), edge(right, 1)];
  for (let at = 1; at < points.length; at++)
    mesh.quad(port[at - 1], port[at], starboard[at], starboard[at - 1], faded(PALETTE.sky, 0.14));
  for (const side of [port, starboard]) mesh.polyline(side, pixel, faded(PALETTE.sky, 0.5));
  mesh.polyline(points, 2.2 * pixel, PALETTE.sky);
}

function paintShape(mesh: Mesh, { army }: Simulation, group: Readonly<Group>, pixel: number): void {
  const { x, y } = army.units;
  for (const row of group.members) {
    const place = army.placeOf(row);
    mesh.line({ x: x[row], y: y[row] }, place, pixel, faded(PALETTE.amber, 0.45));
    mesh.disc(place, 2 * pixel, PALETTE.amber);
  }
  const anchor = new Station().moveTo(group.plan!.corridor, group.along);
  const tip = {
    x: anchor.x + 34 * pixel * Math.cos(group.heading),
    y: anchor.y + 34 * pixel * Math.sin(group.heading),
  };
  mesh.arrow(anchor, tip, 2.5 * pixel, PALETTE.chalk);
  mesh.disc(anchor, 6.5 * pixel, PALETTE.ink);
  mesh.disc(anchor, 4.5 * pixel, PALETTE.chalk);
}

function paintNavMesh(mesh: Mesh, navMesh: NavMesh, pixel: number): void {
  forEachTriangle(navMesh.triangles(), (...corners) =>
    mesh.polyline(corners, pixel, faded(PALETTE.mint, 0.25), true),
  );
}

function paintFlags(mesh: Mesh, flags: readonly Flag[], pixel: number): void {
  for (const { x, y, turn } of flags) {
    const [top, middle] = [
      { x, y: y - 15 * pixel },
      { x, y: y - 7 * pixel },
    ];
    mesh.triangle(
      top,
      { x: x + 9 * pixel, y: y - 11 * pixel },
      middle,
      turn === 0 ? PALETTE.mint : PALETTE.amber,
    );
    mesh.line({ x, y }, top, 1.4 * pixel, PALETTE.chalk);
  }
}

function paintLine(
  mesh: Mesh,
  track: Track,
  { course, speed }: RacingLine,
  width: number,
  isShown: (cell: number) => boolean,
): void {
  const { x, y } = course;
  const place = createPlace();
  const [slowest, fastest] = [speed.reduce((a, b) => Math.min(a, b)), speed.reduce((a, b) => Math.max(a, b))];
  speed.forEach((here, at) => {
    const next = (at + 1) % speed.length;
    if (!isShown(track.follow(place, x[at], y[at]).cell)) return;
    mesh.line(
      { x: x[at], y: y[at] },
      { x: x[next], y: y[next] },
      width,
      heat((here - slowest) / (fastest - slowest || 1)),
    );
  });
}

function paintLidar(mesh: Mesh, { sim, car: chosen, blend }: Workbench, pixel: number): void {
  const { cars, driving } = sim.race;
  for (const car of cars
    .filter((other) => other === chosen || driving.hasLidar(other))
    .slice(0, MOST_SCANNING_CARS)) {
    const pose = poseOf(car, blend);
    const colour: Colour = car === chosen ? PALETTE.mint : livery(car);
    for (const { x, y, points, ranges, range } of driving.readings(car).lidars) {
      const origin = { x: x + pose.x - car.x, y: y + pose.y - car.y };
      const ray = faded(colour, (car === chosen ? 0.45 : 0.2) * Math.min(1, Math.sqrt(40 / ranges.length)));
      ranges.forEach((reach, at) => {
        const end = { x: points[2 * at], y: points[2 * at + 1] };
        mesh.line(origin, end, pixel, ray);
        if (reach < range) mesh.disc(end, 2.2 * pixel, colour);
      });
    }
  }
}

/** Draws what the AI works with. */
export class Overlays {
  private readonly lasting = [new CachedMesh(), new CachedMesh()];
  private readonly portals = new WeakMap<Path, ReturnType<NavMesh['portals']>>();

  constructor(private readonly bench: Workbench) {}

  /** The overlays that seldom change: those on the ground, and those on bridges. */
  still(pixel: number): Mesh[] {
    const { sim, car } = this.bench;
    const { track, driving } = sim.race;
    const navMesh = this.shows('navmesh') && sim.ground.navMesh;
    const line = this.shows('line') && car && driving.lineOf(car);
    return this.lasting.map((layer, level) =>
      layer.get([sim, navMesh, line, this.shows('flags'), pixel], (mesh) => {
        const isOnLevel = (cell: number): boolean => Number(track!.gates[cell].overhead) === level;
        if (navMesh && level === 0) paintNavMesh(mesh, navMesh, pixel);
        if (line) paintLine(mesh, track!, line, Math.max(2.5 * pixel, car.spec.width / 4), isOnLevel);
        if (track && this.shows('flags'))
          paintFlags(
            mesh,
            track.flags.filter(({ distance }) => isOnLevel(track.cellAt(distance))),
            pixel,
          );
      }),
    );
  }

  /** The overlays that move, under the bodies and over them. */
  paint(under: Mesh, over: Mesh, pixel: number): void {
    const { sim, car } = this.bench;
    if (this.bench.overlays.size === 0) return;
    for (const group of this.groups()) {
      if (this.shows('path')) paintPath(under, group.plan!.route, pixel);
      if (this.shows('portals')) this.paintPortals(under, group, pixel);
      if (this.shows('shape')) paintShape(over, sim, group, pixel);
    }
    if (this.shows('boxes'))
      for (const box of sim.army.neighbourBoxes()) over.outline(box, pixel, faded(PALETTE.amber, 0.6));
    if (this.shows('lidar')) paintLidar(over, this.bench, pixel);
    const intent = this.shows('aim') && car && !car.manual && sim.race.driving.intentOf(car);
    if (!intent) return;
    dashes(over, intent.path, 1.5 * pixel, PALETTE.chalk);
    over.arrow(poseOf(car, this.bench.blend), intent.aim, 2 * pixel, PALETTE.amber);
  }

  private shows(name: OverlayName): boolean {
    return this.bench.overlays.has(name);
  }

  /** The groups under way, the selected ones first. */
  private groups(): Readonly<Group>[] {
    const { sim, selected } = this.bench;
    const isSelected = ({ members }: Readonly<Group>): number =>
      Number(selected.has(sim.army.units.id[members[0]]));
    return sim.army.groups
      .filter((group) => group.plan && group.isTravelling)
      .sort((a, b) => isSelected(b) - isSelected(a))
      .slice(0, MOST_GROUPS);
  }

  private paintPortals(mesh: Mesh, { plan }: Readonly<Group>, pixel: number): void {
    const { route, layout } = plan!;
    if (!this.portals.has(route)) {
      const options = routeOptions(layout);
      this.portals.set(
        route,
        this.bench.sim.ground.navMesh.portals(route.points[0], route.points.at(-1)!, options),
      );
    }
    const { raw, cropped } = this.portals.get(route)!;
    for (const portal of raw) mesh.line(...ends(portal), 1.5 * pixel, faded(PALETTE.violet, 0.9));
    for (const portal of cropped) mesh.line(...ends(portal), 3 * pixel, PALETTE.amber);
  }
}
