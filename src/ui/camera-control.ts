import type { Box, Vec2 } from '../math/vector.ts';
import type { Scenario } from '../scenario/schema.ts';
import { Simulation } from '../sim/simulation.ts';
import type { Car } from '../vehicles/car.ts';
import { growBox } from '../world/terrain/shape.ts';
import { Camera, type ScreenMargins } from './gfx/camera.ts';
import { drawnPoseOf } from './paint/cars.ts';
import { extentOf } from './scenes/extent.ts';
import { Pace } from './session/pace.ts';

/** The follow camera shows this many car lengths across the shorter side of the screen. */
const FOLLOW_LENGTHS = 17;
const LOOK_AHEAD_SECONDS = 0.42;
/** Below either, in pixels, styles/phone.css lays the panels out for a phone. */
const [PHONE_WIDTH, PHONE_HEIGHT] = [640, 480];

/** What the camera looks at, and what covers it. */
interface Viewed {
  readonly sim: Simulation;
  readonly car: Car | undefined;
  readonly blend: number;
  readonly pace: Pace;
  readonly drawer?: string;
}

/** Points the camera: at the whole scene, at a place, or after a car. */
export class CameraControl {
  readonly camera = new Camera();
  following = false;
  /** What is kept in view as the window and the panels change, until the user moves the camera. */
  private framed?: Box;

  constructor(private readonly bench: Viewed) {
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

  /** Shows the whole scene, and at least `least` metres each way. */
  overview(least: number = 0): void {
    const whole = extentOf(this.bench.sim);
    const shorter = Math.min(whole.maxX - whole.minX, whole.maxY - whole.minY);
    this.following = false;
    this.framed = growBox(whole, Math.max(0, least - shorter) / 2);
  }

  follow(): void {
    const { car } = this.bench;
    if (!car || this.following) return;
    this.following = true;
    this.framed = undefined;
    this.camera.glideTo(
      car,
      Math.min(this.camera.width, this.camera.height) / (FOLLOW_LENGTHS * car.spec.length),
    );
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
      const { x, y } = drawnPoseOf(car, blend);
      // The camera trails its goal, so the goal leads the car; but never so far that the car leaves the screen.
      const most =
        (Math.min(this.camera.width, this.camera.height) * this.camera.pixel) /
        4 /
        Math.max(1e-9, Math.hypot(car.vx, car.vy));
      const lead = pace.paused ? 0 : Math.min(LOOK_AHEAD_SECONDS, most) * Math.min(1, pace.speed);
      this.camera.glideTo({ x: x + car.vx * lead, y: y + car.vy * lead });
      this.camera.update(seconds * Math.max(1, pace.speed));
    } else this.camera.update(seconds);
  }

  private get margins(): ScreenMargins {
    const { sim, drawer } = this.bench;
    const { track, cars } = sim.race;
    if (this.camera.width < PHONE_WIDTH)
      return drawer
        ? { left: 8, top: 80, right: 8, bottom: 0.45 * this.camera.height }
        : { left: 8, top: 150, right: 8, bottom: 150 };
    const covered = drawer === 'script' ? Math.min(0.42 * this.camera.width, 640) + 26 : 310;
    if (this.camera.height < PHONE_HEIGHT)
      return { left: 8, top: 44, right: drawer ? covered : 8, bottom: 84 };
    return {
      left: track && cars.length > 0 ? 236 : 30,
      top: 100,
      right: drawer ? covered : 30,
      bottom: cars.length > 0 ? 170 : 106,
    };
  }
}
