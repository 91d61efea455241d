import { type Box, boxAround, boxesTouch, distance, type Vec2 } from '../../../math/vector.ts';
import { Occupancy } from '../../../world/crowd/occupancy.ts';
import { type Field, positionOf } from '../field.ts';
import { firmIn } from '../ground/firm-units.ts';
import { windowAround } from '../ground/windows.ts';
import type { Plan } from './plan.ts';

/** Spacings. Units are learnt a tile at a time, as a search for room spreads. */
const TILE = 8;
const KEY_RANGE = 1 << 14;

/** Ground that a cohort is walking into, and will stand on. */
export interface Claim {
  readonly box: Box;
  readonly rows: readonly number[];
}

/** What other units leave free round the end of a plan's route. */
export class FreeGround {
  /** Rough microseconds spent so far. */
  work = 0;
  private readonly others: Occupancy;
  private readonly tile: number;
  /** The layers of those who are to stand there, as bits. */
  private layers: number;
  private readonly tiles = new Set<number>();
  private readonly claims: Set<Claim>;
  /** Whether firm units leave a way to the spot. */
  readonly canGetTo: (spot: Vec2) => boolean = () => true;

  /** The spots of `own` units are free to take. `taken` holds those that have been handed out so far. */
  constructor(
    private readonly field: Field,
    { layout, route, leader }: Plan,
    claims: readonly Claim[],
    private readonly own: ReadonlySet<number>,
    goal: Vec2,
    private readonly taken: Occupancy = new Occupancy(2 * layout.spacing),
  ) {
    this.others = new Occupancy(2 * layout.spacing);
    this.tile = TILE * layout.spacing;
    this.claims = new Set(claims);
    this.layers = field.units.layer[leader];
    for (const row of own) this.layers |= field.units.layer[row];
    const entry = route.points.at(-1)!;
    const reach = layout.extent + 2 * layout.spacing + distance(entry, goal);
    if (firmIn(field, leader, boxAround([goal], reach)).length === 0) return;
    const { mesh, work } = windowAround(
      field,
      leader,
      layout.largestRadius,
      goal,
      reach + 2 * layout.spacing,
    );
    // Units may have come to stand on the route's end, so a pocket there counts only if the leader is in it.
    const start = positionOf(field, leader);
    let triangle = mesh.locate(entry);
    const region = mesh.regions[triangle];
    const isTrusted = !region.isEnclosed || (mesh.contains(start) && mesh.regionAt(start) === region);
    this.work += work;
    this.canGetTo = (spot) => {
      if (!mesh.contains(spot)) return !isTrusted || !region.isEnclosed;
      triangle = mesh.locate(spot, triangle);
      return isTrusted ? mesh.regions[triangle] === region : !mesh.regions[triangle].isEnclosed;
    };
  }

  isFree(spot: Vec2, radius: number): boolean {
    return !this.isTaken(spot, radius) && this.isLeftFree(spot, radius);
  }

  isTaken({ x, y }: Vec2, radius: number): boolean {
    this.work += 0.2;
    return !this.taken.isFree(x, y, radius);
  }

  /** Whether the disc is on no other unit's spot, and firm units leave a way to it. */
  isLeftFree(spot: Vec2, radius: number): boolean {
    const { tile } = this;
    for (let column = Math.floor((spot.x - radius) / tile); column * tile <= spot.x + radius; column++)
      for (let row = Math.floor((spot.y - radius) / tile); row * tile <= spot.y + radius; row++)
        this.learn(column, row);
    this.work += 0.3;
    return this.others.isFree(spot.x, spot.y, radius) && this.canGetTo(spot);
  }

  take({ x, y }: Vec2, radius: number): void {
    this.work += 0.2;
    this.taken.add(x, y, radius);
  }

  /** Takes back all that has been handed out. */
  release(): void {
    this.taken.clear();
  }

  private learn(column: number, row: number): void {
    const { tiles, tile, field } = this;
    if (tiles.has(column * KEY_RANGE + row)) return;
    tiles.add(column * KEY_RANGE + row);
    this.work += 2;
    const box = { minX: column * tile, minY: row * tile, maxX: (column + 1) * tile, maxY: (row + 1) * tile };
    field.neighbours.forEachIn(box, (other) => field.units.idle[other] && this.takeSpotOf(other));
    for (const claim of this.claims)
      if (boxesTouch(claim.box, box) && this.claims.delete(claim))
        for (const other of claim.rows) this.takeSpotOf(other);
  }

  private takeSpotOf(row: number): void {
    const { members, units } = this.field;
    if (units.layer[row] & this.layers && !this.own.has(row))
      this.others.add(members.spotX[row], members.spotY[row], units.radius[row]);
    this.work += 0.3;
  }
}
