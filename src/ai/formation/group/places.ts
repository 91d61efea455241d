import { hypot, square } from '../../../math/scalar.ts';
import { distance } from '../../../math/vector.ts';
import { LARGE_COHORT } from '../budget.ts';
import { areSame, type Field, groundOf, positionOf, ticksIn } from '../field.ts';
import { isOnCorridor, isSeated, leaveWay, Mode, purposeOf, setMode } from '../member/mode.ts';
import { match } from '../plan/matching.ts';
import type { Plan } from '../plan/plan.ts';
import { pointOf, type Site } from '../plan/site.ts';
import { shortenWay } from '../member/progress.ts';
import { PRESSED_WIDTH, TRADING_SECONDS, WORTH_DEALING } from '../tuning.ts';
import { acrossOf, alongOf } from './anchor.ts';
import type { Assignment, Cohort, Deal, Underway } from './group.ts';
import { setDeal } from './state.ts';

export function assignmentOf(state: Underway, site: Site | undefined): Assignment {
  return state.kind === 'marching'
    ? { state, layout: state.plan.layout, holders: state.holders, site: undefined }
    : { state, layout: site!.layout, holders: site!.holders, site };
}

/** Trades can go round in a circle, so they end some time after the last member has left the corridor. */
export function tradingEnd(field: Field, { layout }: Plan): number {
  return field.clock.tick + ticksIn(field, TRADING_SECONDS + (3 * layout.extent) / layout.slowestSpeed);
}

/**
 * Matches members with places, band by band, so that they have the least way to go and do not cross. For a host that is
 * work enough for one step, so it gets nothing until it asks again.
 */
export function dealFor(
  field: Field,
  cohort: Cohort,
  assignment: Assignment,
  rows: readonly number[],
  places: readonly number[],
): Deal | undefined {
  const { layout } = assignment;
  const ready = cohort.deal;
  if (ready?.layout === layout && areSame(ready.members, rows) && areSame(ready.vacancies, places))
    return ready;
  const isAll = rows.length === layout.right.length;
  const dealing = new Set(isAll ? [] : rows);
  const bands = layout.rowsOfBand.map((band) => (isAll ? band : band.filter((row) => dealing.has(row))));
  const dealt = bands.map((band, id) =>
    matchPlaces(
      field,
      assignment,
      band,
      places.filter((place) => layout.bandOfPlace[place] === id),
    ),
  );
  const deal = {
    layout,
    members: rows,
    vacancies: places,
    rows: ([] as number[]).concat(...bands),
    places: ([] as number[]).concat(...dealt),
  };
  // One that loses a member on every tick must not wait for ever.
  if (ready || rows.length < LARGE_COHORT) return deal;
  setDeal(cohort, deal);
  return undefined;
}

export function dealPlaces(field: Field, assignment: Assignment, { rows, places }: Deal): void {
  rows.forEach((row, at) => givePlace(field, assignment, row, places[at]));
  assignment.state.dealTick = field.clock.tick;
}

/** Deals again if that shortens the way. Among walls, straight lines mislead, so those near their spots keep them. */
export function redealPlaces(field: Field, assignment: Assignment, rows: readonly number[]): void {
  const { members } = field;
  const { state, layout, site } = assignment;
  const isAmongWalls = state.kind === 'settling' && state.isAmongWalls;

  const isStreaming = rows.some((row) => isOnCorridor(field, row));
  const mayChange = (row: number): boolean =>
    isOnCorridor(field, row) ||
    (site !== undefined &&
      !isAmongWalls &&
      !(isStreaming && isSeated(members, row)) &&
      !hasGivenUp(field, site, row));
  for (const { id } of layout.bands) {
    const band = rows.filter((row) => layout.bandOfPlace[members.place[row]] === id && mayChange(row));
    const held = band.map((row) => members.place[row]);
    const dealt = matchPlaces(field, assignment, band, held);
    const cost = (places: number[]): number =>
      band.reduce(
        (sum, row, at) =>
          sum +
          square(members.across[row] - acrossOf(state, places[at])) +
          square(members.along[row] - alongOf(state, places[at])),
        0,
      );
    if (cost(dealt) >= WORTH_DEALING * cost(held)) continue;
    band.forEach((row, at) => dealt[at] !== held[at] && givePlace(field, assignment, row, dealt[at]));
  }
  state.dealTick = field.clock.tick;
}

function givePlace(field: Field, { holders, site }: Assignment, row: number, place: number): void {
  const { members } = field;
  members.place[row] = place;
  members.slide[row] = members.isCalm[row] = 0;
  holders[place] = row;
  if (!site) return;
  const own = positionOf(field, row);
  const nearer =
    hypot(members.spotX[row] - own.x, members.spotY[row] - own.y) - distance(own, pointOf(site.spots, place));
  members.spotX[row] = site.spots.xs[place];
  members.spotY[row] = site.spots.ys[place];
  members.spotHeading[row] = site.heading;
  if (field.units.idle[row]) setMode(field, row, Mode.Settle);
  else if (members.mode[row] === Mode.Settle) shortenWay(field, row, nearer);
  else if (purposeOf(field, row) === Mode.Settle) leaveWay(field, row);
}

/** Two neighbours trade places when that helps. This is how a crowd sorts itself out. */
export function offerTrade(field: Field, assignment: Assignment, row: number, other: number): void {
  const { mode, place } = field.members;
  const { layout, holders, site } = assignment;
  const own = place[row];
  const theirs = place[other];
  const isAtSite = mode[row] === Mode.Settle;
  const isOtherAtSite = mode[other] === Mode.Settle || isSeated(field.members, other);
  const isAlike = isAtSite ? isOtherAtSite : mode[other] === Mode.March || mode[other] === Mode.Queue;
  const isCrossed =
    isAlike && mode[row] !== Mode.FindWay && areCrossed(field, assignment.state, row, other, isAtSite);
  const isOvertaking = !isCrossed && isSeated(field.members, other) && standsInTheWay(field, row, other);
  if (!isCrossed && !isOvertaking) return;
  if (holders[theirs] !== other || layout.bandOfPlace[own] !== layout.bandOfPlace[theirs]) return;
  if (isOtherAtSite && hasGivenUp(field, site!, other)) return;
  if (isOtherAtSite && !canSee(field, site!, row, theirs)) return;
  if (isCrossed && isAtSite && !canSee(field, site!, other, own)) return;
  if (isOvertaking) setMode(field, row, Mode.Settle);
  givePlace(field, assignment, row, theirs);
  givePlace(field, assignment, other, own);
}

function matchPlaces(
  { members }: Field,
  { state, layout }: Assignment,
  rows: readonly number[],
  places: readonly number[],
): number[] {
  const { spacing } = layout.bands[layout.bandOfPlace[places[0]] ?? 0];
  const [from, to] = [0, 1].map(() => ({
    xs: new Float64Array(rows.length),
    ys: new Float64Array(rows.length),
  }));
  for (let at = 0; at < rows.length; at++) {
    from.xs[at] = members.across[rows[at]];
    from.ys[at] = members.along[rows[at]];
    to.xs[at] = acrossOf(state, places[at]);
    to.ys[at] = alongOf(state, places[at]);
  }
  const chosen = match(from, to, 0.45 * spacing);
  return rows.map((_, at) => places[chosen[at]]);
}

/** One that has come to rest away from its place is left there. */
function hasGivenUp({ members, units }: Field, { spots }: Site, row: number): boolean {
  const place = members.place[row];
  return (
    hypot(members.spotX[row] - spots.xs[place], members.spotY[row] - spots.ys[place]) > units.radius[row]
  );
}

function canSee(field: Field, site: Site, row: number, place: number): boolean {
  const width = PRESSED_WIDTH * field.units.radius[row];
  return groundOf(field, row).navMesh.lineOfSight(positionOf(field, row), pointOf(site.spots, place), width);
}

/** Whether each is nearer to the other's place. */
function areCrossed(
  { members, units }: Field,
  state: Underway,
  row: number,
  other: number,
  isAtSite: boolean,
): boolean {
  const { place, across, along, spotX, spotY } = members;
  const agreement = isAtSite
    ? (units.x[row] - units.x[other]) * (spotX[row] - spotX[other]) +
      (units.y[row] - units.y[other]) * (spotY[row] - spotY[other])
    : (across[row] - across[other]) * (acrossOf(state, place[row]) - acrossOf(state, place[other])) +
      (along[row] - along[other]) * (alongOf(state, place[row]) - alongOf(state, place[other]));
  return agreement < -0.15 * square(units.radius[row]);
}

/** A mate that has settled on a winding way is further along it, so it should be the one to go on. */
function standsInTheWay({ members, units }: Field, row: number, other: number): boolean {
  const dx = units.x[other] - units.x[row];
  const dy = units.y[other] - units.y[row];
  const aimX = members.aimX[row] - units.x[row];
  const aimY = members.aimY[row] - units.y[row];
  const apart = hypot(dx, dy);
  return (
    apart < 3 * units.radius[row] &&
    members.gap[row] > 2 * apart &&
    members.gap[other] < 2 * units.radius[other] &&
    dx * aimX + dy * aimY > 0.8 * apart * hypot(aimX, aimY)
  );
}
