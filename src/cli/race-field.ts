import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import type { Driver, DriverView } from '../ai/racing/driver.ts';
import { parseTrack } from '../formats/track.ts';
import { sensorsSchema } from '../sim/driving/schema.ts';
import type { SetupInput } from '../sim/schema.ts';
import type { Extensions } from '../sim/simulation.ts';
import { validate } from '../sim/validate.ts';
import type { NoiseLevel } from '../vehicles/sensors/noise.ts';
import type { CarModel } from '../vehicles/specs.ts';
import { InputError, within } from '../world/input-error.ts';
import type { TrackShape } from '../world/track/shape.ts';
import { SHIPPED_TRACKS, type TrackName } from '../world/track/shipped.ts';
import { trackShapeOf } from '../world/track/source.ts';
import { loadExtensions } from './extensions.ts';
import { readText } from './files.ts';

/** What `race` and `serve` both take. */
export interface FieldOptions {
  driver?: string;
  skill?: number;
  pace?: number;
  seed: number;
  noise?: NoiseLevel;
  walls?: 'bounce' | 'stop';
  record?: string;
  json?: boolean;
}

export function readTrack(argument: string): TrackShape {
  if (!existsSync(argument) && /^[\w-]+$/.test(argument)) {
    if (Object.hasOwn(SHIPPED_TRACKS, argument)) return trackShapeOf(argument as TrackName);
    throw new InputError(
      `${argument}: no such file; the shipped tracks are ${Object.keys(SHIPPED_TRACKS).join(', ')}`,
    );
  }
  const text = readText(argument);
  return within(argument, () => parseTrack(text, argument));
}

const STACK_LINES = 4;

const isPath = (word: string): boolean => /[./\\]/.test(word);

export const driverModules = ({ driver }: FieldOptions): string[] => driver?.split(',').filter(isPath) ?? [];

/** A fault in the module is the user's to mend, so it is reported as bad input, with where it happened. */
async function loadDriver(path: string): Promise<Driver> {
  const driver = (await loadExtensions(path)) as Driver;
  if (typeof driver.drive !== 'function')
    throw new InputError(`${path}: the default export must have a drive function`);
  if (driver.sensors) within(`${path}: sensors`, () => validate(sensorsSchema, driver.sensors));
  const explained = (method: 'start' | 'plan' | 'drive'): unknown =>
    driver[method] &&
    ((view: DriverView, memory: unknown) => {
      try {
        return driver[method]!(view, memory);
      } catch (error) {
        const stack = String((error as Error)?.stack ?? error)
          .split('\n')
          .slice(0, STACK_LINES)
          .join('\n');
        throw new InputError(
          `${path}: ${method} failed for car ${view.car.id} at tick ${view.tick}: ${stack}`,
        );
      }
    });
  return Object.assign(Object.create(driver), {
    start: explained('start'),
    plan: explained('plan'),
    drive: explained('drive'),
  });
}

/** The entries for `count` CPU cars, and the users' modules that they name. A module is named after its file. */
export async function cpuField(
  count: number,
  model: CarModel,
  options: FieldOptions,
): Promise<{ cars: NonNullable<SetupInput['cars']>; extensions: Extensions }> {
  const drivers: Record<string, Driver> = {};
  const nameOf = new Map<string, string>();
  for (const path of new Set(driverModules(options))) {
    let { name } = parse(path);
    while (Object.hasOwn(drivers, name) || options.driver!.split(',').includes(name)) name += '+';
    drivers[name] = await loadDriver(path);
    nameOf.set(path, name);
  }
  const names = options.driver?.split(',').map((word) => nameOf.get(word) ?? word) ?? [];
  const { noise } = options;
  const cars = Array.from({ length: count }, (_, index) => ({
    model,
    driver: names[index % names.length],
    // With nobody to race there is no point in a handicap.
    skill: options.skill ?? (count === 1 ? 1 : undefined),
    pace: options.pace,
    sensors: noise && { noise },
  }));
  return { cars, extensions: { drivers } };
}
