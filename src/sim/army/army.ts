import type RBush from 'rbush';
import { createMemberColumns, type Field } from '../../ai/formation/field.ts';
import { replanAffected } from '../../ai/formation/ground-changes.ts';
import type { Group } from '../../ai/formation/group.ts';
import type { Mark } from '../../ai/formation/lanes.ts';
import { planGroups } from '../../ai/formation/plan-groups.ts';
import { type Preview, preview } from '../../ai/formation/preview.ts';
import { hasArrived, placeOf, type ShapeQuality, shapeQuality } from '../../ai/formation/quality.ts';
import type { Formation, ShapeFunction } from '../../ai/formation/shapes/shape.ts';
import { Steering } from '../../ai/formation/steering.ts';
import type { Behaviour } from '../../ai/steering/agent.ts';
import type { SteeringTerm } from '../../ai/steering/blend.ts';
import { termsWith } from '../../ai/steering/default-terms.ts';
import type { Hasher } from '../../math/hash.ts';
import { type Box, boxAround, fromPair, type Pair, type Vec2 } from '../../math/vector.ts';
import { Neighbours } from '../../world/crowd/neighbours.ts';
import { InputError, within } from '../../world/input-error.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { createUnitColumns } from '../../world/unit-columns.ts';
import type { Ground } from '../ground/ground.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { Crowd } from './crowd.ts';
import { evict, kill, spawn, teleport } from './deployment.ts';
import { Dispatch, type DispatchSnapshot, type QueuedOrder } from './dispatch.ts';
import { type FieldSnapshot, restoreField, snapshotField } from './field-snapshot.ts';
import { Roster, type RosterSnapshot } from './roster.ts';
import type { ArmyCommand, ArmyEvent, UnitSelection } from './schema.ts';

export interface ArmyExtensions {
  /** Shapes for `{ shape: 'custom', name }`. */
  shapes?: Readonly<Record<string, ShapeFunction>>;
  /** Further steering terms, at a weight of 1 until `setSteering` says otherwise. A built-in's name replaces it. */
  behaviours?: Readonly<Record<string, Behaviour>>;
}

/** What changes and is replaced whole, never edited. */
interface Ledger {
  terms: readonly SteeringTerm[];
  survey: RBush<Mark> | undefined;
  obstacles: readonly Obstacle[];
  groundVersion: number;
}

interface ArmySnapshot {
  ledger: Ledger;
  field: FieldSnapshot;
  dispatch: DispatchSnapshot;
  roster: RosterSnapshot;
  shoved: number[];
}

/** The units, their groups and their orders. */
export class Army implements Subsystem<ArmyCommand, ArmySnapshot> {
  readonly units = createUnitColumns();
  private readonly field: Field;
  private readonly roster: Roster;
  private readonly dispatch: Dispatch;
  private readonly crowd: Crowd;
  private readonly steering: Steering;
  private ledger: Ledger;

  constructor(
    private readonly context: Context<ArmyEvent>,
    setup: Setup,
    private readonly ground: Ground,
    { shapes = {}, behaviours = {} }: ArmyExtensions,
  ) {
    this.roster = new Roster(context.world, this.units);
    this.field = {
      units: this.units,
      members: createMemberColumns(),
      detours: new Map(),
      groups: new Map(),
      toPlan: new Set(),
      budget: { plans: 0, detours: 0 },
      neighbours: new Neighbours(this.units, ground, context.dt),
      ground,
      clock: context,
      shapes,
      nameOf: (row) => this.roster.nameOf(row),
      rowOf: (id) => this.roster.rowOf(id),
      emit: (event) => {
        this.dispatch.wake();
        context.emit(event);
      },
    };
    this.dispatch = new Dispatch(this.field, this.roster);
    this.crowd = new Crowd(this.field);
    this.steering = new Steering(this.field);
    this.ledger = {
      terms: termsWith(behaviours),
      survey: undefined,
      obstacles: ground.terrain.obstacles,
      groundVersion: ground.version,
    };
    within('units', () => spawn(this.field, this.roster, context, setup.units));
  }

  /** How many units are alive. */
  get count(): number {
    return this.roster.count;
  }

  /** The names of the sets of units. */
  get names(): string[] {
    return this.roster.setNames;
  }

  get groups(): Readonly<Group>[] {
    return [...this.field.groups.values()];
  }

  /** Orders that wait for earlier ones to finish, first first. */
  get queued(): readonly QueuedOrder[] {
    return this.dispatch.queue;
  }

  get weights(): Record<string, number> {
    return Object.fromEntries(this.ledger.terms.map(({ name, weight }) => [name, weight]));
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

  groupOf(row: number): Readonly<Group> | undefined {
    return this.field.groups.get(this.units.group[row]);
  }

  /** Where the unit's place in its shape is now. */
  placeOf(row: number): Vec2 {
    return placeOf(this.field, this.field.groups.get(this.units.group[row]), row);
  }

  /** Where the units would stand if given this move. Changes nothing. */
  preview(move: { units: UnitSelection; to: Pair; formation?: Formation }): Preview {
    return preview(this.field, this.rowsOf(move.units), fromPair(move.to), move.formation);
  }

  /** Each steering term's share of the velocity that the unit asks for. Empty while it rests. */
  explain(id: number): { name: string; x: number; y: number }[] {
    const row = this.rowOf(id);
    return row < 0 ? [] : this.steering.explain(row, this.ledger.terms);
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

  /** Moves a unit from outside, as a car does. It slides along walls, and then walks back. */
  shove(row: number, dx: number, dy: number): void {
    this.crowd.shove(row, dx, dy);
  }

  /** The boxes that rbush holds, one for each run of units. */
  neighbourBoxes(): Box[] {
    return this.field.neighbours.boxes();
  }

  apply(command: ArmyCommand): void {
    if (command.do === 'spawn') return spawn(this.field, this.roster, this.context, [command]);
    if (command.do === 'setSteering') return this.setWeights(command.weights);
    const rows = this.rowsOf(command.units);
    if (command.do === 'teleport') teleport(this.field, rows, fromPair(command.to));
    else if (command.do === 'knock') for (const row of rows) this.shove(row, ...command.by);
    else if (command.do !== 'kill') this.dispatch.order(rows, command);
    else {
      kill(this.field, this.roster, rows);
      this.dispatch.wake();
    }
  }

  sense(): void {
    if (this.units.rows === 0) return;
    const { obstacles } = this.ground.terrain;
    if (obstacles !== this.ledger.obstacles) {
      const known = new Set(this.ledger.obstacles);
      for (const obstacle of obstacles) if (!known.has(obstacle)) evict(this.field, obstacle.box);
      this.ledger.obstacles = obstacles;
    }
    this.crowd.sense();
  }

  plan(): void {
    const { ledger, field } = this;
    if (this.units.rows === 0) return;
    if (ledger.groundVersion !== this.ground.version) {
      replanAffected(field, this.ground.changesSince(ledger.groundVersion));
      ledger.groundVersion = this.ground.version;
    }
    this.dispatch.startDueOrders();
    ledger.survey = planGroups(field, ledger.survey);
  }

  steer(): void {
    if (this.crowd.movingCount > 0)
      this.steering.steer(this.crowd.moving, this.crowd.movingCount, this.ledger.terms);
  }

  drive(): void {
    if (this.crowd.movingCount > 0) this.crowd.drive();
  }

  integrate(): void {
    this.crowd.integrate();
  }

  collide(): void {
    if (this.units.rows > 0) this.crowd.collide();
  }

  hash(hasher: Hasher): void {
    const { rows, id, state, x, y, drivenX, drivenY, heading, group } = this.units;
    for (const column of [id, state, x, y, drivenX, drivenY, heading, group]) hasher.numbers(column, rows);
  }

  snapshot(): ArmySnapshot {
    return {
      ledger: { ...this.ledger },
      field: snapshotField(this.field),
      dispatch: this.dispatch.snapshot(),
      roster: this.roster.snapshot(),
      shoved: [...this.crowd.shoved],
    };
  }

  restore(snapshot: ArmySnapshot): void {
    this.ledger = { ...snapshot.ledger };
    restoreField(this.field, snapshot.field);
    this.dispatch.restore(snapshot.dispatch);
    this.roster.restore(snapshot.roster);
    this.crowd.shoved = new Set(snapshot.shoved);
  }

  private setWeights(weights: Record<string, number>): void {
    const known = this.weights;
    const unknown = Object.keys(weights).find((name) => !Object.hasOwn(known, name));
    if (unknown)
      throw new InputError(
        `weights: no behaviour is named "${unknown}"; there are ${Object.keys(known).join(', ')}`,
      );
    this.ledger.terms = this.ledger.terms.map((term) => ({
      ...term,
      weight: weights[term.name] ?? term.weight,
    }));
  }
}
