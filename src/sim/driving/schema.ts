import * as z from 'zod/mini';
import { AIM_LIMIT, STANDARD_LIDARS } from '../../vehicles/sensors/lidar.ts';
import { described, integer, label, number, optional, positive, selectionOf } from '../fields.ts';
import { MAX_CARS } from '../race/limits.ts';

const MOST_RAYS = 10_000;
const MOST_LIDARS = 16;
const STANDARD_FOV = { least: 20, most: 120 };

const share = number(0, 1);
const onBody = number(-1, 1);

const lidarSchema = z.strictObject({
  fov: optional(
    z.number().check(z.positive(), z.lte(360)),
    'Degrees from the first ray to the last. 90 by default',
  ),
  rays: optional(integer(1, MOST_RAYS), '20 by default'),
  range: optional(positive, 'Metres. 200 by default, for a full-size car'),
  direction: optional(number(-180, 180), 'Degrees to the right of the nose'),
  mount: optional(z.readonly(z.tuple([onBody, onBody])), 'Forward and right, from -1 to 1 over the body'),
});

export const sensorsSchema = z.strictObject({
  noise: optional(z.enum(['none', 'some', 'race'])),
  lidars: optional(
    z.record(label, lidarSchema).check(
      z.superRefine((lidars, context) => {
        if (Object.keys(lidars).length > MOST_LIDARS)
          context.addIssue(`a car has at most ${MOST_LIDARS} LIDARs`);
        for (const name of Object.keys(STANDARD_LIDARS)) {
          const fov = lidars[name]?.fov ?? STANDARD_FOV.least;
          if (fov >= STANDARD_FOV.least && fov <= STANDARD_FOV.most) continue;
          const message = `must be ${STANDARD_FOV.least} to ${STANDARD_FOV.most} degrees; give a wider or narrower scanner a name of its own`;
          context.addIssue({ code: 'custom', path: [name, 'fov'], message });
        }
      }),
    ),
    'The LIDARs by name. Without this the car has front, left and right',
  ),
});

const choiceOfDriver = {
  driver: optional(label, 'flags, line, lidar, or the name of one of your own'),
  skill: optional(share, 'Drawn from the seed if left out'),
  aggression: optional(share, 'Drawn from the seed if left out'),
  pace: optional(number(0.5, 1), "A lap takes the driver's usual time over this. 1 by default"),
};

export const driverFields = { ...choiceOfDriver, sensors: optional(sensorsSchema) };

export const carSelection = selectionOf(
  "A car's id or name, the name of a set of cars, or a list of these",
  0,
  MAX_CARS,
);

const aimSchema = described(
  z.record(label, number(-AIM_LIMIT, AIM_LIMIT)),
  'Degrees to the right, for each LIDAR by name',
);

export const drivingCommands = [
  z.strictObject({ do: z.literal('setDriver'), car: carSelection, ...choiceOfDriver }),
  z.strictObject({ do: z.literal('aimLidar'), car: carSelection, aim: aimSchema }),
] as const;

export type DriverEntry = z.output<z.ZodMiniObject<typeof driverFields>>;
export type DrivingCommand = z.output<(typeof drivingCommands)[number]>;
