import type { DragShape } from '../excalibur/gestures.ts';
import type { CommandInput } from '../sim/schema.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Car } from '../vehicles/car.ts';
import { InputError } from '../world/input-error.ts';
import { Director } from './director.ts';
import { History } from './session/history.ts';
import { Pace } from './session/pace.ts';
import type { Session } from './session/session.ts';

export type ToolName =
  'command' | 'wall' | 'polygon' | 'unit' | 'car' | 'ball' | 'cue' | 'erase' | 'tiles' | 'circuit';
export type DrawerName = 'explain' | 'tune' | 'race' | 'make';

/** How the next order is given. */
export interface OrderOptions {
  shape: DragShape;
  ranked: boolean;
  loose: boolean;
  rush: boolean;
  queue: boolean;
  patrol: boolean;
}

/** What the make tools put down. */
export interface Brush {
  count: number;
  team: number;
  role: 'heavy' | 'light' | 'ranged';
  model: Car['spec']['model'];
}

/** The state of the page. Tools and panels change it, and painters and panels show it. */
export class Workbench {
  readonly pace = new Pace();
  readonly history = new History();
  readonly director = new Director(this);
  readonly camera = this.director.camera;
  readonly orders: OrderOptions = {
    shape: 'line',
    ranked: false,
    loose: false,
    rush: false,
    queue: false,
    patrol: false,
  };
  readonly brush: Brush = { count: 20, team: 0, role: 'light', model: 'arcade' };
  readonly controlGroups = new Map<number, number[]>();
  /** Called after each tick of whichever session is showing. */
  readonly tickListeners = new Set<() => void>();

  selected: ReadonlySet<number> = new Set();
  overlays = new Set<string>();
  skin?: string;
  tool: ToolName = 'command';
  drawer?: DrawerName;
  /** It goes by itself, unless it is an error or lasting. */
  notice?: { text: string; error: boolean; lasting?: boolean };
  /** The car that the plots, the keys and the follow camera are about. */
  carId?: number;
  session!: Session;

  get sim(): Simulation {
    return this.session.sim;
  }

  /** Where to draw things between their last two places. */
  get blend(): number {
    return this.sim.tick === this.session.horizon ? 1 : this.pace.blend;
  }

  get car(): Car | undefined {
    const { cars } = this.sim.race;
    return cars.find(({ id }) => id === this.carId) ?? cars[0];
  }

  /** The selected units that exist now. A scrub can go back to before some were made. */
  get selectedIds(): number[] {
    return [...this.selected].filter((id) => this.sim.army.rowOf(id) >= 0);
  }

  /** Starts on another scene, shown as its `view` asks. */
  open(session: Session): void {
    const { view = {} } = session.scenario;
    const { army } = session.sim;
    this.swap(session);
    this.history.clear();
    this.overlays = new Set(view.overlays);
    this.skin = view.skin;
    this.carId = view.follow;
    this.tool = view.skin === 'table' ? 'cue' : 'command';
    this.notice = undefined;
    if (view.select && army.names.includes(view.select)) {
      this.selected = new Set(Array.from(army.rowsOf(view.select), (row) => army.units.id[row]));
    }
    this.pace.speed = 1;
    this.pace.paused = view.tick !== undefined;
    if (view.tick !== undefined) session.seek(view.tick);
    this.director.begin(view);
  }

  /** Puts another session in place and leaves the view alone, as when a track is edited. */
  swap(session: Session): void {
    this.session = session;
    this.selected = new Set();
    this.controlGroups.clear();
    session.onStep = () => this.tickListeners.forEach((listener) => listener());
  }

  update(seconds: number): void {
    const { session, pace } = this;
    try {
      if (session.goal !== undefined) session.travel();
      else pace.advance(seconds, this.sim.dt, () => session.step());
    } catch (error) {
      // A scenario's own command can fail long after it opened, as on a wall that the user has deleted.
      this.report(error);
    }
    this.director.update(seconds);
  }

  issue(command: CommandInput): void {
    this.session.issue(command);
  }

  /** Gives a command that can be undone. Redo asks for `command` again, since ids may have changed. */
  edit(command: () => CommandInput, inverse: () => CommandInput[]): void {
    let given: CommandInput;
    this.history.perform({
      redo: () => this.issue((given = command())),
      undo: () => {
        if (!this.session.hasGiven(given))
          throw new InputError('The timeline has gone back to before that edit.');
        for (const step of inverse()) this.issue(step);
      },
    });
  }

  /** Pauses, and goes so many ticks forward or back. */
  stepBy(ticks: number): void {
    this.pace.paused = true;
    if (ticks === 1 && this.session.goal === undefined) this.session.step();
    else this.session.seek((this.session.goal ?? this.sim.tick) + ticks);
  }

  say(text: string): void {
    this.notice = { text, error: false };
  }

  /** Shows bad input to the user. Any other error is a fault of ours, and goes on to the console. */
  report(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.notice = { text: error.message, error: true };
  }
}
