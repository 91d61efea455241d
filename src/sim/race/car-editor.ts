import { type Car, copyCar, createCar } from '../../vehicles/car.ts';
import { defaultSpec, type SpecChanges } from '../../vehicles/specs.ts';
import { InputError, within } from '../../world/input-error.ts';
import { nameInSet } from '../../world/body-list.ts';
import { StartingGrid } from '../../world/track/starting-grid.ts';
import { rank, type Timekeeper } from '../../world/track/timing.ts';
import type { Track } from '../../world/track/track.ts';
import type { Barriers } from './barriers.ts';
import type { CarRoster } from './roster.ts';
import { describeSize, freeGridPlaces, placeCar } from './placement.ts';
import { CarOccupancy } from './occupancy.ts';
import { MAX_CARS } from './limits.ts';
import type { CarEntry, Placing } from './schema.ts';
import { checkChanges, withChanges } from './spec-schema.ts';

/** Cars lined up behind a point stand this many of their lengths apart. */
const SPACING = 2;

/** What entries that are added together share. */
export interface AddedTogether {
  /** The grid places that they ask for. */
  reserved: ReadonlySet<number>;
  others: CarOccupancy;
}

/** Adds, moves and changes cars. Each job is tried on drafts first, so that a refusal changes nothing. */
export class CarEditor {
  constructor(
    private readonly roster: CarRoster,
    private readonly barriers: Barriers,
    private readonly track: Track | null,
    private readonly timekeeper: Timekeeper | null,
  ) {}

  /** Begins a batch of entries, between which no car may move. */
  openEntries(entries: readonly CarEntry[]): AddedTogether {
    const reserved = new Set(
      entries.flatMap(({ grid, count }) =>
        grid ? Array.from({ length: count }, (_, index) => grid + index) : [],
      ),
    );
    return { reserved, others: new CarOccupancy(this.roster.all, this.track) };
  }

  add(entry: CarEntry, takeId: () => number, clock: number, batch: AddedTogether): Car[] {
    const onGrid = entry.at === undefined && entry.distance === undefined;
    const cars = this.draft(entry, onGrid, batch).map((draft, index) => {
      const id = takeId();
      const name = nameInSet('car', id, entry.name, index, entry.count);
      this.enter(draft, clock, onGrid);
      return Object.assign(draft, { id, name });
    });
    this.roster.add(cars);
    return cars;
  }

  place(car: Car, placing: Placing, clock: number): void {
    const draft = copyCar(car);
    const others = new CarOccupancy(
      this.roster.all.filter((other) => other !== car),
      this.track,
    );
    placeCar(draft, placing, 0, this.track, this.barriers, others);
    const moved = [placing.grid, placing.at, placing.distance].some((place) => place !== undefined);
    // Until the green light a car has driven nothing, so it simply starts from somewhere else.
    if (moved && clock <= 0) this.enter(draft, clock, placing.grid !== undefined);
    else this.timekeeper?.lift(draft.timing, draft.place.distance, car.spec.length);
    copyCar(draft, car);
    rank(this.roster.standings);
  }

  tune(cars: readonly Car[], changes: SpecChanges): void {
    checkChanges(
      cars.map(({ spec }) => spec),
      changes,
    );
    const drafts = cars.map((car) => {
      const draft = copyCar(car);
      draft.spec = withChanges(car.spec, changes);
      const grown = draft.spec.length > car.spec.length || draft.spec.width > car.spec.width;
      if (grown && !this.barriers.settle(draft)) {
        throw new InputError(`spec: ${car.name} has no room to be ${describeSize(draft)} where it is`);
      }
      return draft;
    });
    drafts.forEach((draft, index) => copyCar(draft, cars[index]));
  }

  private enter({ timing, place, spec }: Car, clock: number, onGrid: boolean): void {
    this.timekeeper?.enter(timing, place.distance, spec.length, Math.max(0, clock), onGrid && clock <= 0);
  }

  private draft(entry: CarEntry, onGrid: boolean, { reserved, others }: AddedTogether): Car[] {
    const { track, roster } = this;
    if (roster.all.length + entry.count > MAX_CARS)
      throw new InputError(`there may be at most ${MAX_CARS} cars`);
    if (!track && !entry.at && entry.grid === undefined && onGrid)
      throw new InputError('a car needs a track, or a place "at"');
    const plain = defaultSpec(entry.model, entry.scale ?? track?.scale);
    checkChanges([plain], entry.spec ?? {});
    const spec = withChanges(plain, entry.spec ?? {});
    const free = track && freeGridPlaces(new StartingGrid(track, spec.length), roster.all, reserved);
    return Array.from({ length: entry.count }, (_, index) => {
      const car = createCar(-1, '', entry.name ?? 'cars', spec);
      const grid = entry.grid === undefined ? (onGrid ? free!.next().value : undefined) : entry.grid + index;
      const behind = index * (entry.spacing ?? SPACING * spec.length);
      const place = (): void => placeCar(car, { ...entry, grid }, behind, track, this.barriers, others);
      if (entry.count > 1) within(`car ${index + 1} of ${entry.count}`, place);
      else place();
      others.add(car);
      if (entry.manual) car.manual = { ...car.controls, assist: false };
      return car;
    });
  }
}
