import type { DragShape } from '../excalibur/gestures.ts';
import { withLines } from '../scenario/lines.ts';
import { type CommandInput, commandSchema } from '../sim/schema.ts';
import type { Simulation } from '../sim/simulation.ts';
import { validate } from '../sim/validate.ts';
import type { Car } from '../vehicles/car.ts';
import { InputError } from '../world/input-error.ts';
import { CameraControl } from './camera-control.ts';
import { SelectedUnits } from './selected-units.ts';
import { isEqual } from './session/difference.ts';
import type { Edit, SceneDocument } from './session/document.ts';
import { controlOf, endsControl, isBuilding } from './session/edits/commands.ts';
import { firingsOf, idsAfter } from './session/edits/ids.ts';
import { isUnplayed, withSetupEdit } from './session/edits/setup.ts';
import { addCommand, asWritten } from './session/edits/timed.ts';
import { History } from './session/history.ts';
import { Pace } from './session/pace.ts';
import type { Session } from './session/session.ts';
import type { TextDraft, Bookmark, Work } from './session/work.ts';
import type { Testing } from './testing/examined.ts';
import type { Gait } from './tools/gait.ts';

export type ToolName =
  | 'command'
  | 'wall'
  | 'polygon'
  | 'gate'
  | 'surface'
  | 'link'
  | 'unit'
  | 'car'
  | 'ball'
  | 'cue'
  | 'erase'
  | 'tiles'
  | 'circuit'
  | 'region';
export type DrawerName = 'explain' | 'tune' | 'race' | 'make' | 'script' | 'test';

/** How the next order is given. */
export interface OrderOptions {
  shape: DragShape;
  ranked: boolean;
  loose: boolean;
  rush: boolean;
  queue: boolean;
  /** These three are armed for the next click. A patrol may attack, and a turn goes with neither. */
  patrol: boolean;
  attack: boolean;
  face: boolean;
  /** Gaps between edges. Without them, sight goes by the units' size, and each has its own range. */
  sight?: number;
  range?: number;
}

/** What the make tools put down. */
export interface Brush {
  count: number;
  team: number;
  role: 'heavy' | 'light' | 'ranged';
  gait: Gait;
  model: Car['spec']['model'];
  surface: string;
  /** The factors on speed that the user has chosen for surfaces which the scene does not have yet. */
  factors: Map<string, number>;
  manner: 'stroke' | 'box' | 'outline';
  /** Of a stroke. Without it, the width suits the scene. */
  width?: number;
  /** Of a link. */
  seconds: number;
  oneWay: boolean;
}

/** What the user has just put down needs no place in the file, such as "cars[3]", to say which thing is meant. */
function withoutPlace(work: () => void): void {
  try {
    work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message.replace(/^[\w.]+\[\d+\]: /, '')) : error;
  }
}

/** The state of the page. Tools and panels change it, and painters and panels show it. */
export class Workbench {
  readonly pace = new Pace();
  readonly cameraControl = new CameraControl(this);
  readonly camera = this.cameraControl.camera;
  readonly orders: OrderOptions = {
    shape: 'line',
    ranked: false,
    loose: false,
    rush: false,
    queue: false,
    patrol: false,
    attack: false,
    face: false,
  };
  readonly brush: Brush = {
    count: 20,
    team: 0,
    role: 'light',
    gait: 'walker',
    model: 'arcade',
    surface: 'road',
    factors: new Map(),
    manner: 'stroke',
    seconds: 1,
    oneWay: false,
  };
  readonly controlGroups = new Map<number, number[]>();
  /** Called after each tick of whichever session is showing. */
  readonly tickListeners = new Set<() => void>();

  private selection = new SelectedUnits();
  overlays = new Set<string>();
  skin?: string;
  tool: ToolName = 'command';
  drawer?: DrawerName;
  testing: Readonly<Testing> = {};
  /** Unless it is lasting, it goes by itself: an error after the next edit, and any other after a while. */
  notice?: { text: string; error: boolean; lasting?: boolean };
  /** The car that the plots, the keys and the follow camera are about. */
  carId?: number;
  /** Whether the user is holding a pedal or the wheel down. A script can hold them too. */
  holdsControls = false;
  session!: Session;
  history = new History();
  draft?: TextDraft;
  /** A place in the document that the Script panel is asked to show. */
  pointedAt?: readonly PropertyKey[];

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

  get selected(): SelectedUnits {
    return this.selection;
  }

  /** An order is armed for one selection, and never outlives it. */
  set selected(ids: Iterable<number>) {
    this.selection = new SelectedUnits(ids);
    this.disarm();
  }

  /** Whether the next click gives an order, with either button. */
  get isArmed(): boolean {
    return this.orders.patrol || this.orders.attack || this.orders.face;
  }

  /** The selected units that exist now. A scrub can go back to before some were made. */
  get selectedIds(): number[] {
    return [...this.selected].filter((id) => this.sim.army.rowOf(id) >= 0);
  }

  get work(): Work {
    const { session, draft, carId } = this;
    const { document, present } = session;
    return {
      content: { text: document.text, steps: this.history.steps(document), draft },
      place: {
        tick: present,
        paused: this.pace.paused,
        selected: [...this.selected],
        controlGroups: [...this.controlGroups],
        carId,
      },
    };
  }

  /** Starts on another scene, shown as its `view` asks, or as it was left if it is earlier `work`. */
  open(session: Session, work?: Work): void {
    const { view = {} } = session.scenario;
    this.swap(session);
    this.history = new History(work?.content.steps);
    this.draft = work?.content.draft;
    if (this.draft) this.drawer = 'script';
    this.tool = view.skin === 'table' ? 'cue' : 'command';
    this.notice = this.orders.sight = this.orders.range = this.brush.width = undefined;
    this.showView();
    this.pace.speed = 1;
    this.pace.paused = view.tick !== undefined;
    if (view.tick !== undefined) session.seek(view.tick);
    if (work) this.goTo(work.place);
    this.cameraControl.begin(view);
  }

  goTo({ tick, paused = false, selected, controlGroups = [], carId = this.carId }: Bookmark): void {
    this.session.seek(tick);
    this.pace.paused = paused;
    this.carId = carId;
    if (selected) this.selected = selected;
    for (const [number, ids] of controlGroups) this.controlGroups.set(number, ids);
  }

  /** Puts another session in place and leaves the view alone, as when a server starts again. */
  swap(session: Session): void {
    this.session = session;
    this.selected = [];
    this.controlGroups.clear();
    this.holdsControls = false;
    session.onStep = () => this.tickListeners.forEach((listener) => listener());
  }

  update(seconds: number): void {
    const { session, pace } = this;
    try {
      if (session.goal !== undefined) session.travel();
      else pace.advance(seconds, this.sim.dt, () => session.step());
    } catch (error) {
      // A scenario's own command can fail long after it opened, as where a wall has left it no room.
      this.report(error);
    }
    this.cameraControl.update(seconds);
  }

  /** Adds a command at the present tick. Building in a scene that has not been played changes its start instead. */
  issue(given: CommandInput): void {
    const session = this.editable();
    const before = session.document;
    validate(commandSchema, given);
    const command = asWritten(given, session);
    if (isBuilding(command) && isUnplayed(session)) {
      const source = withSetupEdit(command, session);
      if (source) return withoutPlace(() => this.change(() => source, 0));
      session.seek(0);
    }
    const after = before.with(addCommand(command, session));
    if (isBuilding(command)) {
      session.run.checkReferences(after.scenario);
      this.keepingBodies(() => session.give(command, after));
    } else session.give(command, after);
    if (command.do === 'drive')
      this.holdsControls = Boolean(command.throttle || command.brake || command.steer);
    const control = controlOf(command);
    this.history.record(before, control && `${control} after jump ${session.jumps}`);
    if (endsControl(command)) this.history.endGesture();
  }

  /** Edits the document, and replays it to `tick`. */
  change(edit: Edit, tick: number = this.session.present): void {
    const before = this.editable().document;
    this.play(before.with(edit), tick);
    this.history.record(before);
  }

  /** Makes several changes as one step of undo. If one is refused, none is made. */
  inOneStep(changes: () => void): void {
    const { history, session } = this;
    const before = session.document;
    this.history = new History();
    try {
      changes();
      history.record(before);
    } catch (error) {
      if (session.document !== before) this.play(before);
      throw error;
    } finally {
      this.history = history;
    }
  }

  /** Takes the text of the Script panel. If it is refused, it stays as the draft. */
  rewrite(text: string): void {
    const before = this.editable().document;
    this.type(text);
    if (!this.draft) return;
    withLines(text, () => this.play(before.withText(text)));
    this.history.record(before, 'typing');
    this.draft = undefined;
    const { view = {}, map } = this.session.scenario;
    const isNewView = !isEqual(before.scenario.view ?? {}, view);
    if (isNewView) this.showView();
    if (isNewView || !isEqual(before.scenario.map?.size, map?.size)) this.cameraControl.begin(view);
  }

  /** Keeps text that is still being typed, which began as `base`. */
  type(text: string, base: string = this.session.document.text): void {
    if (text === base) this.draft = undefined;
    else if (text !== this.draft?.text || base !== this.draft.base) this.draft = { text, base };
  }

  undo(): void {
    this.history.undo(this.session.document, (document) => this.play(document));
  }

  redo(): void {
    this.history.redo(this.session.document, (document) => this.play(document));
  }

  /** Pauses, and goes so many ticks forward or back. */
  stepBy(ticks: number): void {
    this.pace.paused = true;
    if (ticks === 1 && this.session.goal === undefined) this.session.step();
    else this.session.seek(this.session.present + ticks);
  }

  toggleArmed(order: 'patrol' | 'attack' | 'face'): void {
    const { orders } = this;
    const isOn = !orders[order];
    if (order === 'face' || orders.face) this.disarm();
    orders[order] = isOn;
  }

  disarm(): void {
    Object.assign(this.orders, { patrol: false, attack: false, face: false });
  }

  say(text: string): void {
    this.notice = { text, error: false };
  }

  /** Shows bad input to the user. Any other error is a fault of ours, and goes on to the console. */
  report(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.notice = { text: error.message, error: true };
  }

  private play(document: SceneDocument, tick?: number): void {
    this.keepingBodies(() => this.session.play(document, tick));
  }

  /** Makes a change that may renumber bodies. The selection, the groups and the chosen car stay with theirs. */
  private keepingBodies(change: () => void): void {
    const { session, controlGroups, selected, carId } = this;
    const [{ source, scenario }, firings] = [session.document, firingsOf(session)];
    change();
    const idAfter = idsAfter(source, session.document.source, scenario.tickRate, firings);
    const follow = (ids: Iterable<number>): number[] => [...ids].flatMap((id) => idAfter(id) ?? []);
    if ([...selected].some((id) => idAfter(id) !== id)) this.selected = follow(selected);
    for (const [number, ids] of controlGroups) controlGroups.set(number, follow(ids));
    if (carId !== undefined) this.carId = idAfter(carId);
  }

  private showView(): void {
    const { overlays, skin, follow, select } = this.session.scenario.view ?? {};
    const { army } = this.sim;
    this.overlays = new Set(overlays);
    this.skin = skin;
    this.carId = follow;
    if (select && army.names.includes(select))
      this.selected = army.rowsOf(select).map((row) => army.units.id[row]);
  }

  private editable(): Session {
    if (this.session.horizon === undefined) return this.session;
    throw new InputError('This race runs on the server, so it can only be watched.');
  }
}
