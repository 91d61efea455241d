import { renewBudget } from '../../ai/formation/budget.ts';
import type { Field } from '../../ai/formation/field.ts';
import { targetOf, type UnitTarget } from '../../ai/formation/fight/target.ts';
import { reviewFights, turningFighters } from '../../ai/formation/fight/update.ts';
import { leadGroups, reviewGroups } from '../../ai/formation/group/update.ts';
import { type GroupView, viewOf } from '../../ai/formation/group/view.ts';
import { watchGround } from '../../ai/formation/group/watch.ts';
import { createIdleCount, createMemberColumns } from '../../ai/formation/member/mode.ts';
import { type HazardSensor, Steering } from '../../ai/formation/member/steering.ts';
import { rebalance } from '../../ai/formation/orders/give.ts';
import type { Preview } from '../../ai/formation/plan/preview.ts';
import { hasArrived, placeOf, type ShapeQuality, shapeQuality } from '../../ai/formation/quality.ts';
import { checkShapeNames } from '../../ai/formation/shapes/places.ts';
import type { ShapeFunction } from '../../ai/formation/shapes/shape.ts';
import type { Kind } from '../../ai/navigation/path.ts';
import type { Behaviour } from '../../ai/steering/agent.ts';
import type { SteeringTerm } from '../../ai/steering/blend.ts';
import { termsWith } from '../../ai/steering/default-terms.ts';
import { type Box, boxAround, fromPair, type Vec2 } from '../../math/vector.ts';
import { driveUnits } from '../../vehicles/unit-motor.ts';
import { Neighbours } from '../../world/crowd/neighbours.ts';
import { InputError, within } from '../../world/input-error.ts';
import { createUnitColumns, CollisionLayer } from '../../world/unit-columns.ts';
import type { Ground } from '../ground/ground.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { isSameLink, landingOf, resumeCrossing, shareOf } from './crossings.ts';
import { Crowd, type CrowdState } from './crowd.ts';
import { evict, kill, rescueStranded, spawn, teleport } from './deployment.ts';
import { Dispatch, type DispatchState, type QueuedOrder } from './dispatch.ts';
import { type FieldState, restoreField, stateOfField } from './field-state.ts';
import { kindOf, renewFooting, retireKinds } from './footing.ts';
import { lastingOf, resumeArmy } from './lasting.ts';
import { SpawnSearches } from './placement.ts';
import { type PreviewedMove, previewMove } from './previews.ts';
import { UnitRoster, type RosterState } from './roster.ts';
import type { ArmyCommand, ArmyEvent, OrderCommand, UnitOrder, UnitSelection } from './schema.ts';
import { orderOf, progressOf, resumeProgress, standingOrders } from './standing-orders.ts';
import { tune } from './tune.ts';

export interface ArmyExtensions {
  /** Shapes for `{ shape: 'custom', name }`. */
  shapes?: Readonly<Record<string, ShapeFunction>>;
  /** Further steering terms, at a weight of 1 until `setSteering` says otherwise. A built-in's name replaces it. */
  behaviours?: Readonly<Record<string, Behaviour>>;
}

interface ArmyState {
  weights: Record<string, number>;
  groundVersion: number;
  groundEdits: number;
  field: FieldState;
  dispatch: DispatchState;
  roster: RosterState;
  crowd: CrowdState;
}

/** The units, their groups and their orders. */
export class Army implements Subsystem<ArmyCommand, ArmyState> {
  readonly units = createUnitColumns();
  /** @internal */
  hazardSensor: HazardSensor | undefined;
  private readonly field: Field;
  private readonly roster: UnitRoster;
  private readonly dispatch: Dispatch;
  private readonly crowd: Crowd;
  private readonly steering: Steering;
  private readonly searches = new SpawnSearches();
  private terms: readonly SteeringTerm[];
  private readonly usualWeights: readonly number[];
  private groundVersion: number;
  private groundEdits: number;

  constructor(
    private readonly context: Context<ArmyEvent>,
    setup: Pick<Setup, 'units'>,
    private readonly ground: Ground,
    { shapes = {}, behaviours = {} }: ArmyExtensions,
  ) {
    this.roster = new UnitRoster(context.host, this);
    this.field = {
      units: this.units,
      members: createMemberColumns(),
      idleCount: createIdleCount(),
      ways: new Map(),
      driveStates: new Map(),
      groups: new Map(),
      toPlan: new Set(),
      budget: { plans: 0, ways: 0, extra: 0, isSkipped: false },
      traffic: [],
      yielders: [],
      windows: [],
      crossings: new Map(),
      surfaceTables: [{}],
      passes: [''],
      neighbours: new Neighbours(this.units, ground, context.dt),
      ground,
      clock: context,
      shapes,
      nameOf: (row) => this.roster.nameOf(row),
      rowOf: (id) => this.roster.rowOf(id),
      rowsOf: (selection) => this.roster.rowsOf([...selection]),
      queuedFor: (group) => this.dispatch.queuedFor(group),
      mayCross: (row, { link, to }) =>
        ground.links.some((each) => isSameLink(each, link)) && landingOf(this.field, row, to) !== undefined,
      roomAt: (row, exit) => landingOf(this.field, row, exit, (other) => !this.units.idle[other]),
      emit: (event) => context.emit(event),
    };
    this.dispatch = new Dispatch(this.field, this.roster);
    this.crowd = new Crowd(this.field);
    this.steering = new Steering(this.field);
    this.terms = termsWith(behaviours);
    this.usualWeights = this.terms.map(({ weight }) => weight);
    this.groundVersion = ground.version;
    this.groundEdits = ground.edits;
    // So that finding room for them does not build their ground a second time.
    for (const set of setup.units) ground.enlist(set);
    within('units', () => spawn(this.field, this.roster, context, setup.units, this.searches));
  }

  /** How many units are alive. */
  get count(): number {
    return this.roster.count;
  }

  /** The names of the sets of units. */
  get names(): string[] {
    return this.roster.setNames;
  }

  get groups(): GroupView[] {
    return Array.from(this.field.groups.values(), (group) => viewOf(this.field, group));
  }

  /** Orders that wait for earlier ones to finish, first first. */
  get queued(): readonly QueuedOrder[] {
    return this.dispatch.queue;
  }

  get weights(): Record<string, number> {
    return Object.fromEntries(this.terms.map(({ name, weight }) => [name, weight]));
  }

  rowsOf(selection: UnitSelection): number[] {
    return this.roster.rowsOf(selection);
  }

  /** -1 if there is no such living unit. */
  rowOf(id: number): number {
    return this.roster.rowOf(id);
  }

  nameOf(row: number): string {
    return this.roster.nameOf(row);
  }

  groupOf(row: number): GroupView | undefined {
    const group = this.field.groups.get(this.units.group[row]);
    return group && viewOf(this.field, group);
  }

  /** The order that the unit is under. One that has arrived is still under its move. */
  orderOf(row: number): UnitOrder | undefined {
    return orderOf(this.field, row);
  }

  /** What the unit is going for or stands in range of, under `approach` or `engage`. */
  targetOf(row: number): UnitTarget | undefined {
    return targetOf(this.field, row);
  }

  /** The standing orders and then the queued ones, as commands that would give them again. */
  orders(): OrderCommand[] {
    return [
      ...standingOrders(this.field),
      ...this.queued.map(({ ids, command }) => ({ ...command, units: [...ids] })),
    ];
  }

  /** The unit's slot in its shape as that stands now, or the nearest point of its rank. */
  placeOf(row: number): Vec2 {
    return placeOf(this.field, row);
  }

  /** Where the units would stand if given this move. Changes nothing. */
  preview(move: PreviewedMove & { units: UnitSelection }): Preview {
    return previewMove(this.field, this.queued, this.rowsOf(move.units), move);
  }

  /** Each steering term's share of the velocity that the unit asks for. Empty while it rests. */
  explain(id: number): { name: string; x: number; y: number }[] {
    const row = this.rowOf(id);
    return row < 0 ? [] : this.steering.explain(row, this.terms);
  }

  /** The share of the units that are at rest at the goal of their last order. */
  arrivedShare(rows: readonly number[]): number {
    const arrived = rows.filter((row) => hasArrived(this.field, row));
    if (arrived.length === 0) return 0;
    const waiting = new Set(
      this.dispatch.queue.flatMap((order) => (order.command.do === 'hold' ? [] : order.ids)),
    );
    return arrived.filter((row) => !waiting.has(this.units.id[row])).length / rows.length;
  }

  shapeQuality(rows: readonly number[]): ShapeQuality {
    return shapeQuality(this.field, rows);
  }

  /** Visits every unit that may touch the circle. */
  forEachNear(x: number, y: number, radius: number, visit: (row: number) => void): void {
    if (this.units.rows > 0) this.field.neighbours.forEachIn(boxAround([{ x, y }], radius), visit);
  }

  /** The same for those that cars and balls meet: not flyers, those who are not solid, or those on links. */
  forEachOnGround(x: number, y: number, radius: number, visit: (row: number) => void): void {
    this.forEachNear(x, y, radius, (row) => this.units.layer[row] === CollisionLayer.Ground && visit(row));
  }

  /** What decides the ground that the unit sees, as `findPath` takes it. */
  kindOf(row: number): Kind {
    return kindOf(this.field, row);
  }

  /** The name of the link that the unit is on, and how far over it is, from 0 to 1. */
  crossingOf(row: number): { link: string; share: number } | undefined {
    const crossing = this.field.crossings.get(row);
    return crossing && { link: crossing.link, share: shareOf(crossing, this.context.tick) };
  }

  /** Moves a unit from outside, as a car does. It slides along walls, and then walks back. */
  shove(row: number, dx: number, dy: number): void {
    this.crowd.shove(row, dx, dy);
  }

  /** The boxes that rbush holds, one for each run of units. */
  neighbourBoxes(): Box[] {
    return this.field.neighbours.boxes();
  }

  apply(command: ArmyCommand): void {
    if (command.do === 'spawn') return spawn(this.field, this.roster, this.context, [command], this.searches);
    this.searches.clear();
    if (command.do === 'setSteering') {
      this.setWeights(command.weights);
      return rebalance(this.field);
    }
    const rows = this.rowsOf(command.units);
    if (command.do === 'teleport') teleport(this.field, rows, fromPair(command.to));
    else if (command.do === 'tuneUnits') tune(this.field, this.roster, this.crowd.spreading, rows, command);
    else if (command.do === 'knock') for (const row of rows) this.shove(row, ...command.by);
    else if (command.do !== 'kill') this.dispatch.order(rows, command);
    else {
      kill(this.field, this.roster, rows);
      this.dispatch.wake();
    }
  }

  sense(): void {
    if (this.units.rows === 0) return;
    const { field, ground } = this;
    this.searches.clear();
    if (ground.placed.length > 0) evict(field, ground.placed, ground.earlierLayers);
    const changes =
      this.groundVersion === ground.version ? undefined : ground.changesSince(this.groundVersion);
    if (changes?.some(({ of }) => of === 'patch')) rescueStranded(field);
    if (this.groundEdits !== ground.edits) renewFooting(field, this.crowd.factors);
    this.groundEdits = ground.edits;
    retireKinds(field);
    this.crowd.sense();
  }

  plan(): void {
    const { field, ground } = this;
    if (this.groundVersion !== ground.version) watchGround(field, ground.changesSince(this.groundVersion));
    this.groundVersion = ground.version;
    if (this.units.rows === 0) return;
    if (reviewGroups(field)) this.dispatch.wake();
    this.dispatch.startDueOrders();
    if (reviewFights(field)) this.dispatch.wake();
    renewBudget(field, this.crowd.movingCount, ground.work);
    leadGroups(field);
  }

  steer(): void {
    const { moving, movingCount } = this.crowd;
    const hazardSensor = this.hazardSensor?.survey(this.field) ? this.hazardSensor : undefined;
    if (movingCount > 0) this.steering.steer(moving, movingCount, this.terms, hazardSensor);
  }

  drive(): void {
    if (this.crowd.movingCount > 0) this.crowd.drive();
    const turning = turningFighters(this.field);
    if (turning.length > 0) driveUnits(this.units, Int32Array.from(turning), turning.length, this.context.dt);
  }

  integrate(): void {
    this.crowd.integrate();
  }

  collide(): void {
    if (this.units.rows > 0) this.crowd.collide();
  }

  get isUnused(): boolean {
    return (
      this.units.rows === 0 &&
      this.names.length === 0 &&
      this.terms.every(({ weight }, at) => weight === this.usualWeights[at])
    );
  }

  state(): ArmyState {
    return {
      weights: this.weights,
      groundVersion: this.groundVersion,
      groundEdits: this.groundEdits,
      field: stateOfField(this.field),
      dispatch: this.dispatch.state(),
      roster: this.roster.state(),
      crowd: this.crowd.state(),
    };
  }

  restore(snapshot: ArmyState): void {
    this.searches.clear();
    this.setWeights(snapshot.weights);
    this.groundVersion = snapshot.groundVersion;
    this.groundEdits = snapshot.groundEdits;
    restoreField(this.field, snapshot.field);
    this.dispatch.restore(snapshot.dispatch);
    this.roster.restore(snapshot.roster);
    this.crowd.restore(snapshot.crowd);
  }

  lasting(): object {
    return lastingOf(this, this.field, this.crowd.spreading.state().rows, progressOf(this.field));
  }

  resume(lasting: unknown): void {
    const { field, roster, context } = this;
    resumeArmy(
      this,
      {
        addName: (name) => roster.enrol(name, []),
        spawn: (sets, takeId) => spawn(field, roster, { ...context, takeId }, sets, undefined),
        spread: (id) => this.crowd.spreading.add(this.rowOf(id)),
        resumeCrossing: (crossing) => resumeCrossing(field, crossing),
        resumeProgress: (progress) => resumeProgress(field, progress),
      },
      lasting,
    );
  }

  /** A missing shape would otherwise be noticed only when its order is next planned. */
  checkExtensions(): void {
    for (const order of this.orders())
      if ('formation' in order && order.formation) checkShapeNames(order.formation, this.field.shapes);
  }

  private setWeights(weights: Record<string, number>): void {
    const known = this.weights;
    const unknown = Object.keys(weights).find((name) => !Object.hasOwn(known, name));
    if (unknown)
      throw new InputError(
        `weights: no behaviour is named "${unknown}"; there are ${Object.keys(known).join(', ')}`,
      );
    this.terms = this.terms.map((term) => ({
      ...term,
      weight: weights[term.name] ?? term.weight,
    }));
  }
}
