import type { Group } from '../../ai/formation/group.ts';
import { routeOptions } from '../../ai/formation/routing.ts';
import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Path } from '../../ai/navigation/path.ts';
import type { Segment } from '../../math/segment.ts';
import type { Vec2 } from '../../math/vector.ts';
import { faded } from '../gfx/colour.ts';
import { CachedMesh, type Mesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { poseOf } from './cars.ts';
import { paintFlags, paintLidar, paintLine } from './race-overlays.ts';
import { dashes } from './shapes.ts';
import { paintNavMesh, paintPath, paintShape } from './unit-overlays.ts';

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

const ends = ({ ax, ay, bx, by }: Segment): [Vec2, Vec2] => [
  { x: ax, y: ay },
  { x: bx, y: by },
];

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
