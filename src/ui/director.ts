import { boxAround, type Box, type Vec2 } from '../math/vector.ts';
import type { Scenario } from '../scenario/schema.ts';
import { bodiesOf } from '../scenario/bodies.ts';
import type { Simulation } from '../sim/simulation.ts';
import { growBox } from '../world/terrain/shape.ts';
import { Camera, type Margins } from './gfx/camera.ts';
import { poseOf } from './paint/cars.ts';
import type { Workbench } from './workbench.ts';

/** The follow camera shows this many car lengths from top to bottom. */
const FOLLOW_LENGTHS = 17;
const LOOK_AHEAD_SECONDS = 0.42;

/** The part of the world where things happen. */
export function extentOf(sim: Simulation): Box {
  const { track } = sim.race;
  const { bounds } = sim.ground.terrain;
  if (track && !(bounds && sim.army.units.rows > 0)) return growBox(track.bounds, track.width / 2);
  if (bounds) return bounds;
  const bodies = bodiesOf(sim);
  const largest = bodies.reduce((size, { radius }) => Math.max(size, radius), 0);
  return bodies.length > 0 ? boxAround(bodies, 40 * largest) : { minX: 0, minY: 0, maxX: 160, maxY: 100 };
}

/** Points the camera: at the whole scene, at a place, or after a car. */
export class Director {
  readonly camera = new Camera();
  following = false;
  /** What is kept in view as the window and the panels change, until the user moves the camera. */
  private framed?: Box;

  constructor(private readonly bench: Workbench) {
    this.camera.onPan = () => this.release();
    this.camera.onZoom = () => (this.framed = undefined);
  }

  begin({ look, follow }: NonNullable<Scenario['view']>): void {
    this.overview();
    this.camera.reset(this.framed!, this.margins);
    if (look)
      this.framed = { minX: look[0], minY: look[1], maxX: look[0] + look[2], maxY: look[1] + look[3] };
    if (follow !== undefined) this.follow();
    this.update(Infinity);
  }

  /** Leaves the camera where it is. */
  release(): void {
    this.following = false;
    this.framed = undefined;
  }

  overview(): void {
    this.following = false;
    this.framed = extentOf(this.bench.sim);
  }

  follow(): void {
    const { car } = this.bench;
    if (!car || this.following) return;
    this.following = true;
    this.framed = undefined;
    this.camera.glideTo(car, this.camera.height / (FOLLOW_LENGTHS * car.spec.length));
  }

  toggleFollow(): void {
    if (this.following || !this.bench.car) this.overview();
    else this.follow();
  }

  lookAt(point: Vec2): void {
    this.release();
    this.camera.glideTo(point);
  }

  update(seconds: number): void {
    const { car, blend, pace } = this.bench;
    if (this.framed) this.camera.fit(this.framed, this.margins);
    if (this.following && car) {
      const { x, y } = poseOf(car, blend);
      // The camera trails its goal, so the goal leads the car; but never so far that the car leaves the screen.
      const most = (this.camera.height * this.camera.pixel) / 4 / Math.max(1e-9, Math.hypot(car.vx, car.vy));
      const lead = pace.paused ? 0 : Math.min(LOOK_AHEAD_SECONDS, most) * Math.min(1, pace.speed);
      this.camera.glideTo({ x: x + car.vx * lead, y: y + car.vy * lead });
      this.camera.update(seconds * Math.max(1, pace.speed));
    } else this.camera.update(seconds);
  }

  private get margins(): Margins {
    const { sim, drawer } = this.bench;
    const { track, cars } = sim.race;
    return {
      left: track && cars.length > 0 ? 236 : 30,
      top: 100,
      right: drawer ? 310 : 30,
      bottom: cars.length > 0 ? 170 : 106,
    };
  }
}
