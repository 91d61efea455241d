import type { Simulation } from '../../sim/simulation.ts';
import type { Colour } from '../gfx/colour.ts';
import { CachedMesh, QuadMesh } from '../gfx/mesh.ts';
import { livery, PALETTE } from '../gfx/palette.ts';
import type { Pointers } from '../input/pointers.ts';
import { extentOf, grainOf } from '../scenes/extent.ts';
import type { Workbench } from '../workbench.ts';
import { paintBalls } from './balls.ts';
import { isDrawnOverDecks, paintCar, paintPixelCar, drawnPoseOf } from './cars.ts';
import { paintField, paintForest, paintScenery, paintTable } from './ground.ts';
import { Labels } from './labels.ts';
import { paintOrders } from './orders.ts';
import { Overlays } from './overlays.ts';
import { linkEndRadius, paintGates, paintLink } from './passages.ts';
import { paintRoad } from './road.ts';
import { SkidMarks } from './skid-marks.ts';
import { paintSteering } from './steering.ts';
import { paintSurfaces } from './surfaces.ts';
import { paintTargets } from './targets.ts';
import { paintUnits } from './units.ts';
import { paintVerdict } from './verdict.ts';
import { paintWalls, paintWeathering, wallPicturesOf } from './walls.ts';

/** Other cars are named once they are this many pixels long. */
const NAMED_CAR_PIXELS = 24;
const MOST_NAMED_CARS = 16;

/** Turns the simulation into layers of meshes. It only reads. */
export class Painter {
  private readonly labels = new Labels();
  private readonly skids = new SkidMarks();
  private readonly overlays: Overlays;
  private readonly still = {
    land: new CachedMesh(),
    walls: [new CachedMesh(), new CachedMesh()],
    surfaces: new CachedMesh(),
    passages: new CachedMesh(),
    road: new CachedMesh(),
    decks: new CachedMesh(),
  };
  private readonly moving = {
    under: new QuadMesh(),
    bodies: new QuadMesh(),
    bridged: new QuadMesh(),
    air: new QuadMesh(),
    over: new QuadMesh(),
  };

  constructor(
    private readonly bench: Workbench,
    private readonly pointers: Pointers,
  ) {
    this.overlays = new Overlays(bench);
    bench.tickListeners.add(() => this.skids.record(bench.session));
    document.body.append(this.labels.element);
  }

  get backdrop(): Colour {
    const { sim, skin } = this.bench;
    return skin === 'table' ? PALETTE.ink : this.isFenced(sim) ? PALETTE.forest : PALETTE.grass;
  }

  get appearance(): unknown[] {
    const { session, sim, camera, blend, selected, overlays, skin, tool, carId, drawer, testing } =
      this.bench;
    const moment = [session, session.changes, sim.tick, blend];
    const view = [camera.x, camera.y, camera.zoom, [...overlays].join(), skin];
    const orders = JSON.stringify(this.bench.orders);
    return [...moment, ...view, orders, selected, tool, carId, drawer, testing, this.pointers.appearance];
  }

  paint(): QuadMesh[] {
    const { bench, still } = this;
    const { sim, camera, blend, selected, skin, session } = bench;
    const { ground, race } = sim;
    const { pixel, visible } = camera;
    // Thin lines in the still layers keep their width on the screen by being built again at each doubling.
    const coarse = 2 ** Math.round(Math.log2(pixel));
    const [under, bodies, bridged, air, over] = Object.values(this.moving).map((mesh) => mesh.clear());
    this.skids.keepUpWith(session);

    const land = still.land.get([sim, skin, ground.terrain.bounds], (mesh) => {
      const area = this.isFenced(sim) ? ground.terrain.bounds! : extentOf(sim);
      if (skin === 'table') paintTable(mesh, area);
      else paintField(mesh, area, grainOf(sim), this.isFenced(sim));
      if (race.track && !this.isFenced(sim)) paintScenery(mesh, race.track, ground.terrain);
    });
    const { bounds, obstacles } = ground.terrain;
    const surfaces = still.surfaces.get([sim, skin, bounds, ground.patches, coarse], (mesh) => {
      paintSurfaces(mesh, ground, grainOf(sim), coarse);
      if (skin !== 'table' && this.isFenced(sim)) paintForest(mesh, bounds!);
    });
    const passages = still.passages.get([sim, obstacles, ground.links, coarse], (mesh) => {
      const grain = grainOf(sim);
      paintGates(mesh, obstacles, grain, coarse);
      for (const link of ground.links) paintLink(mesh, link, linkEndRadius(grain, coarse));
    });
    const wallPictures = wallPicturesOf(ground.bareTerrain);
    const walls = wallPictures.map((wallPicture, layer) =>
      still.walls[layer].get([wallPicture, coarse], (mesh) => {
        const height = 0.7 * grainOf(sim);
        paintWalls(mesh, wallPicture, height, coarse);
        if (layer === 0) paintWeathering(mesh, ground.bareTerrain, height);
      }),
    );
    const [road, decks] = [still.road, still.decks].map((layer, level) =>
      layer.get(
        [race.track, coarse],
        (mesh) => race.track && paintRoad(mesh, race.track, level === 1, coarse),
      ),
    );

    this.overlays.paint(under, over, pixel);
    paintOrders(under, sim, selected, pixel);
    paintTargets(under, over, bench);
    paintUnits({ under, bodies, air }, sim.army, { visible, pixel, blend, selected });
    paintBalls(bodies, under, sim.balls, blend, pixel);
    this.paintCars(bodies, bridged);
    paintVerdict(over, bench);
    paintSteering(over, this.labels, bench);
    try {
      const caption = this.pointers.paint(over);
      if (caption)
        this.labels.add({ x: caption.at.x, y: caption.at.y - 16 * pixel }, caption.text, PALETTE.rose);
    } catch (error) {
      // A preview runs the engine on whatever has been dragged so far.
      bench.report(error);
    }
    this.labels.flush(camera);
    const [groundSkids, deckSkids] = this.skids.levels;
    const [lowOverlays, deckOverlays] = this.overlays.still(coarse);
    return [
      land,
      road,
      surfaces,
      ...groundSkids,
      lowOverlays,
      ...walls,
      passages,
      under,
      bodies,
      decks,
      ...deckSkids,
      deckOverlays,
      bridged,
      air,
      over,
    ];
  }

  /** Whether the map's edge shows. Round a track it lies far off, and the country just goes on. */
  private isFenced({ ground, race, setup }: Simulation): boolean {
    return ground.terrain.bounds !== undefined && (!race.track || setup.units.length > 0);
  }

  private paintCars(low: QuadMesh, high: QuadMesh): void {
    const { sim, camera, blend, skin, car: chosen } = this.bench;
    const { cars, track } = sim.race;
    for (const car of cars) {
      (skin === 'pixel' ? paintPixelCar : paintCar)(
        isDrawnOverDecks(car, track) ? high : low,
        car,
        blend,
        camera.pixel,
      );
      const large = car.spec.length * camera.zoom > NAMED_CAR_PIXELS && cars.length <= MOST_NAMED_CARS;
      if (car !== chosen && !large) continue;
      const { x, y } = drawnPoseOf(car, blend);
      const text = track ? `${car.timing.position}${car === chosen ? ` · ${car.name}` : ''}` : car.name;
      this.labels.add({ x, y: y - Math.max(car.spec.length / 2, 8 * camera.pixel) }, text, livery(car));
    }
  }
}
