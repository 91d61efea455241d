import { type Car, copyCar, createCar } from '../../vehicles/car.ts';
import { defaultSpec, type SpecChanges } from '../../vehicles/specs.ts';
import { InputError, within } from '../../world/input-error.ts';
import { nameInSet } from '../../world/roster.ts';
import { StartingGrid } from '../../world/track/starting-grid.ts';
import { rank, type Timekeeper } from '../../world/track/timing.ts';
import type { Track } from '../../world/track/track.ts';
import type { Barriers } from './barriers.ts';
import type { Garage } from './garage.ts';
import { describeSize, freeGridPlaces, placeCar } from './placement.ts';
import { MAX_CARS } from './limits.ts';
import type { CarEntry, Placing } from './schema.ts';
import { checkChanges, withChanges } from './spec-schema.ts';

/** Cars lined up behind a point stand this many of their lengths apart. */
const SPACING = 2;

/** Adds, moves and changes cars. Each job is tried on drafts first, so that a refusal changes nothing. */
export class Marshal {
  constructor(
    private readonly garage: Garage,
    private readonly barriers: Barriers,
    private readonly track: Track | null,
    private readonly timekeeper: Timekeeper | null,
  ) {}

  /** `reserved` holds grid places that other entries have asked for. */
  add(entry: CarEntry, takeId: () => number, beforeStart: boolean, reserved: ReadonlySet<number>): Car[] {
    const onGrid = entry.at === undefined && entry.distance === undefined;
    const cars = this.draft(entry, onGrid, reserved).map((draft, index) => {
      const id = takeId();
      const name = nameInSet('car', id, entry.name, index, entry.count);
      this.timekeeper?.enter(draft.timing, draft.place.distance, onGrid && beforeStart ? 0 : null);
      return Object.assign(draft, { id, name });
    });
    this.garage.add(cars);
    return cars;
  }

  place(car: Car, placing: Placing): void {
    const draft = copyCar(car);
    placeCar(draft, placing, 0, this.track, this.barriers);
    this.timekeeper?.lift(draft.timing, draft.place.distance, car.spec.length);
    copyCar(draft, car);
    rank(this.garage.standings);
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

  private draft(entry: CarEntry, onGrid: boolean, reserved: ReadonlySet<number>): Car[] {
    const { track, garage } = this;
    if (garage.all.length + entry.count > MAX_CARS)
      throw new InputError(`there may be at most ${MAX_CARS} cars`);
    if (!track && !entry.at && entry.grid === undefined && onGrid)
      throw new InputError('a car needs a track, or a place "at"');
    const plain = defaultSpec(entry.model, entry.scale ?? track?.scale);
    checkChanges([plain], entry.spec ?? {});
    const spec = withChanges(plain, entry.spec ?? {});
    const free = track && freeGridPlaces(new StartingGrid(track, spec.length), garage.all, reserved);
    return Array.from({ length: entry.count }, (_, index) => {
      const car = createCar(-1, '', entry.name ?? 'cars', spec);
      const grid = entry.grid === undefined ? (onGrid ? free!.next().value : undefined) : entry.grid + index;
      const behind = index * (entry.spacing ?? SPACING * spec.length);
      const place = (): void => placeCar(car, { ...entry, grid }, behind, track, this.barriers);
      if (entry.count > 1) within(`car ${index + 1} of ${entry.count}`, place);
      else place();
      if (entry.manual) car.manual = { ...car.controls, assist: false };
      return car;
    });
  }
}
