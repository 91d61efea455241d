import type { Box } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { extentOf } from '../director.ts';
import type { Colour } from '../gfx/colour.ts';
import { CachedMesh, Mesh } from '../gfx/mesh.ts';
import { livery, PALETTE } from '../gfx/palette.ts';
import type { Pointers } from '../input/pointers.ts';
import type { Workbench } from '../workbench.ts';
import { paintBalls } from './balls.ts';
import { isDrawnOverDecks, paintCar, paintPixelCar, poseOf } from './cars.ts';
import { paintField, paintScenery, paintTable } from './ground.ts';
import { Labels } from './labels.ts';
import { paintOrders } from './orders.ts';
import { Overlays } from './overlays.ts';
import { paintRoad } from './road.ts';
import { SkidMarks } from './skid-marks.ts';
import { paintSteering } from './steering.ts';
import { paintUnits } from './units.ts';
import { paintWalls, paintWeathering, reliefsOf } from './walls.ts';

/** Other cars are named once they are this many pixels long. */
const NAMED_CAR_PIXELS = 24;
const MOST_NAMED_CARS = 16;

/** The size of a typical body, which sets the height of walls and the size of the grass. */
function grainOf({ setup, race }: Simulation, area: Box): number {
  const radius = (setup.units.at(-1) ?? setup.balls[0])?.radius;
  return radius ? 2 * radius : race.track ? 2 * race.track.scale : (area.maxX - area.minX) / 160;
}

/** Turns the simulation into layers of meshes. It only reads. */
export class Painter {
  private readonly labels = new Labels();
  private readonly skids = new SkidMarks();
  private readonly overlays: Overlays;
  private readonly still = {
    land: new CachedMesh(),
    walls: [new CachedMesh(), new CachedMesh()],
    road: new CachedMesh(),
    decks: new CachedMesh(),
  };
  private readonly moving = { under: new Mesh(), bodies: new Mesh(), bridged: new Mesh(), over: new Mesh() };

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
    const { session, sim, camera, blend, selected, overlays, skin, tool, carId } = this.bench;
    const moment = [session, session.changes, sim.tick, blend];
    const view = [camera.x, camera.y, camera.zoom, [...overlays].join(), skin];
    return [...moment, ...view, selected, tool, carId, this.pointers.appearance];
  }

  paint(): Mesh[] {
    const { bench, still } = this;
    const { sim, camera, blend, selected, skin, session } = bench;
    const { ground, race } = sim;
    const { pixel, visible } = camera;
    // Thin lines in the still layers keep their width on the screen by being built again at each doubling.
    const coarse = 2 ** Math.round(Math.log2(pixel));
    const [under, bodies, bridged, over] = Object.values(this.moving).map((mesh) => mesh.clear());
    this.skids.keepUpWith(session);

    const land = still.land.get([sim, skin], (mesh) => {
      const area = this.isFenced(sim) ? ground.terrain.bounds! : extentOf(sim);
      if (skin === 'table') paintTable(mesh, ground, area);
      else paintField(mesh, ground, area, grainOf(sim, area), this.isFenced(sim));
      if (race.track && !this.isFenced(sim)) paintScenery(mesh, race.track, ground.terrain);
    });
    const reliefs = reliefsOf(ground.terrain);
    const walls = reliefs.map((relief, layer) =>
      still.walls[layer].get([relief, coarse], (mesh) => {
        const height = 0.7 * grainOf(sim, ground.terrain.bounds!);
        paintWalls(mesh, relief, height, coarse);
        if (layer === 0) paintWeathering(mesh, ground.terrain, height);
      }),
    );
    const [road, decks] = [still.road, still.decks].map((layer, level) =>
      layer.get(
        [race.track, coarse],
        (mesh) => race.track && paintRoad(mesh, race.track, level === 1, coarse),
      ),
    );

    this.overlays.paint(under, over, pixel);
    paintOrders(under, sim.army, selected, pixel);
    paintUnits(bodies, under, sim.army.units, { visible, pixel, blend, selected });
    paintBalls(bodies, under, sim.balls, blend, pixel);
    this.paintCars(bodies, bridged);
    paintSteering(over, this.labels, bench);
    try {
      this.pointers.paint(over);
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
      ...groundSkids,
      lowOverlays,
      ...walls,
      under,
      bodies,
      decks,
      ...deckSkids,
      deckOverlays,
      bridged,
      over,
    ];
  }

  /** Whether the map's edge shows. Round a track it lies far off, and the country just goes on. */
  private isFenced({ ground, race, setup }: Simulation): boolean {
    return ground.terrain.bounds !== undefined && (!race.track || setup.units.length > 0);
  }

  private paintCars(low: Mesh, high: Mesh): void {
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
      const { x, y } = poseOf(car, blend);
      const text = track ? `${car.timing.position} ${car === chosen ? car.name : ''}` : car.name;
      this.labels.add({ x, y: y - Math.max(car.spec.length / 2, 8 * camera.pixel) }, text, livery(car));
    }
  }
}
