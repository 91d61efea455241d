import { walksOf } from '../../ai/formation/ground/routes.ts';
import type { CohortView } from '../../ai/formation/group/view.ts';
import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Path } from '../../ai/navigation/path.ts';
import type { Segment } from '../../math/segment.ts';
import type { Vec2 } from '../../math/vector.ts';
import { faded } from '../gfx/colour.ts';
import { CachedMesh, type QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { paintAims, paintFlags, paintLidar, paintLine } from './race-overlays.ts';
import { paintNavMesh, paintPath, paintShape } from './unit-overlays.ts';

export const OVERLAYS = {
  navmesh: ['Navmesh', 'The triangles of the ground that is open to the selected unit'],
  portals: [
    'Portals',
    "The edges that a group's path crosses: whole in violet, and cropped to its width in amber",
  ],
  path: ['Path and width', 'The one path that a group shares, and the ground that it may use'],
  shape: ['Shape, anchor', "Each member's place, and the anchor that the shape hangs from"],
  targets: ['Targets', "A line to each unit's target, which is rose once it is in range"],
  boxes: ['rbush boxes', 'One box for each run of nearby units'],
  flags: ['Section flags', 'The marks that flag drivers aim at'],
  line: ['Racing line', "The chosen car's line, from rose where it is slowest to blue"],
  aim: ["Driver's aim", 'The point that each driver steers for, and its plan'],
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
  private readonly portals = new WeakMap<Path, ReturnType<NavMesh['portals']>[]>();

  constructor(private readonly bench: Workbench) {}

  /** The overlays that seldom change: those on the ground, and those on bridges. */
  still(pixel: number): QuadMesh[] {
    const { sim, car } = this.bench;
    const { track, driving } = sim.race;
    const navMesh = this.shows('navmesh') && this.navMeshOf(this.selectedRow);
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
  paint(under: QuadMesh, over: QuadMesh, pixel: number): void {
    const { sim } = this.bench;
    if (this.bench.overlays.size === 0) return;
    for (const cohort of this.cohorts()) {
      if (this.shows('path')) paintPath(under, cohort.plan!.route, pixel);
      if (this.shows('portals')) this.paintPortals(under, cohort, pixel);
      if (this.shows('shape')) paintShape(over, sim, cohort, pixel);
    }
    if (this.shows('boxes'))
      for (const box of sim.army.neighbourBoxes()) over.outline(box, pixel, faded(PALETTE.amber, 0.6));
    if (this.shows('lidar')) paintLidar(over, this.bench, pixel);
    if (this.shows('aim')) paintAims(over, this.bench, pixel);
  }

  /** Of the first selected unit that exists. */
  private get selectedRow(): number | undefined {
    const { selected, sim } = this.bench;
    for (const id of selected) if (sim.army.rowOf(id) >= 0) return sim.army.rowOf(id);
    return undefined;
  }

  private navMeshOf(row: number | undefined): NavMesh {
    const { ground, army } = this.bench.sim;
    return row === undefined ? ground.navMesh : ground.layers[army.units.kind[row]].navMesh;
  }

  private shows(name: OverlayName): boolean {
    return this.bench.overlays.has(name);
  }

  /** The cohorts under way, the selected ones first. */
  private cohorts(): CohortView[] {
    const { sim, selected } = this.bench;
    const isSelected = ({ members }: CohortView): number =>
      Number(selected.has(sim.army.units.id[members[0]]));
    return sim.army.groups
      .flatMap(({ cohorts }) => cohorts)
      .filter(({ state }) => state === 'marching' || state === 'settling')
      .sort((a, b) => isSelected(b) - isSelected(a))
      .slice(0, MOST_GROUPS);
  }

  private paintPortals(mesh: QuadMesh, { plan }: CohortView, pixel: number): void {
    const { route, options, leader } = plan!;
    if (!this.portals.has(route)) {
      const { onFoot } = this.navMeshOf(leader);
      const portalsOf = ({ points }: Path): ReturnType<NavMesh['portals']> =>
        onFoot.portals(points[0], points.at(-1)!, options);
      this.portals.set(route, walksOf(route).map(portalsOf));
    }
    for (const { raw, cropped } of this.portals.get(route)!) {
      for (const portal of raw) mesh.line(...ends(portal), 1.5 * pixel, faded(PALETTE.violet, 0.9));
      for (const portal of cropped) mesh.line(...ends(portal), 3 * pixel, PALETTE.amber);
    }
  }
}
