import { tickAt } from '../../scenario/ticks.ts';
import { DIRECTS, subjectOf } from '../session/edits/commands.ts';
import type { Workbench } from '../workbench.ts';

const DEAD_ZONE = 0.12;
/** Analogue inputs are rounded to this many steps, so that a trembling thumb does not fill the recording. */
const STEPS = 20;
const [SOUTH, EAST, LEFT_TRIGGER, RIGHT_TRIGGER] = [0, 1, 6, 7];

const analogue = (value: number = 0): number =>
  Math.abs(value) < DEAD_ZONE ? 0 : Math.round(value * STEPS) / STEPS;

/** Turns the arrow keys and a gamepad into commands for the chosen car. */
export class DrivingInput {
  private last = { throttle: 0, brake: 0, steer: 0 };

  constructor(
    private readonly bench: Workbench,
    private readonly held: ReadonlySet<string>,
  ) {}

  /** Whether the arrow keys drive. Otherwise they pan. */
  get hasCar(): boolean {
    return this.bench.car !== undefined && this.bench.session.horizon === undefined;
  }

  /** Call each frame, and on each key, so that a tap between two frames counts. */
  update(): void {
    const { bench, held, last } = this;
    // Any pad may be the one in hand, since idle ones stay listed.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad?.mapping === 'standard');
    const fromPads = (read: (pad: Gamepad) => number | undefined): number =>
      pads.map((pad) => analogue(read(pad!))).find((value) => value !== 0) ?? 0;
    const pressure = (index: number): number => fromPads(({ buttons }) => buttons[index]?.value);
    const key = (code: string): number => Number(held.has(code));
    const controls = {
      throttle: key('ArrowUp') || pressure(RIGHT_TRIGGER) || pressure(SOUTH),
      brake: key('ArrowDown') || pressure(LEFT_TRIGGER) || pressure(EAST),
      steer: key('ArrowRight') - key('ArrowLeft') || fromPads(({ axes }) => axes[0]),
    };
    if (controls.throttle === last.throttle && controls.brake === last.brake && controls.steer === last.steer)
      return;
    this.last = controls;
    const { car } = bench;
    if (!car || !this.hasCar) return;
    // A stick that drifts, or a key let go, must not take a car from its driver, or from a replay.
    const meant =
      controls.throttle > last.throttle ||
      controls.brake > last.brake ||
      key('ArrowLeft') + key('ArrowRight') > 0;
    if (!meant && !isInHand(bench)) return;
    if (!car.manual) bench.cameraControl.follow();
    bench.issue({ do: 'drive', car: car.id, ...controls, assist: true });
  }
}

/** Gives the chosen car back to its driver, and says whether the user had it. */
export function handBack(bench: Workbench): boolean {
  const { car } = bench;
  if (!car?.manual?.assist || !bench.sim.race.track) return false;
  bench.issue({ do: 'autopilot', car: car.id });
  return true;
}

/** Whether the chosen car is being driven now, as opposed to replaying a drive that goes on in the script. */
function isInHand({ car, session: { scenario, present, run, horizon } }: Workbench): boolean {
  if (!car?.manual?.assist || horizon !== undefined) return false;
  return !scenario.commands.some(
    (command) =>
      DIRECTS[command.do] === 'car' &&
      tickAt(command.time ?? 0, scenario.tickRate) > present &&
      run.observer.select(subjectOf(command, 'car')).some(({ id }) => id === car.id),
  );
}

/** Takes the user's hands off the chosen car's controls. */
export function letGo(bench: Workbench): void {
  if (bench.holdsControls && isInHand(bench)) bench.issue({ do: 'drive', car: bench.car!.id, assist: true });
}

/** Chooses another car, and lets go of the last one so that it does not run on with nobody at the wheel. */
export function chooseCar(bench: Workbench, id: number): void {
  if (bench.car?.id !== id && isInHand(bench) && !handBack(bench)) letGo(bench);
  bench.carId = id;
}
