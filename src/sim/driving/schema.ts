import * as z from 'zod';
import { AIM_LIMIT, STANDARD_LIDARS } from '../../vehicles/sensors/lidar.ts';
import { label, positive } from '../fields.ts';

const MOST_RAYS = 10_000;
const MOST_LIDARS = 16;
const STANDARD_FOV = { least: 20, most: 120 };

const share = z.number().min(0).max(1);
const onBody = z.number().min(-1).max(1);

const lidarSchema = z.strictObject({
  fov: z
    .number()
    .positive()
    .max(360)
    .optional()
    .describe('Degrees from the first ray to the last. 90 by default'),
  rays: z.int().min(1).max(MOST_RAYS).optional().describe('20 by default'),
  range: positive.optional().describe('Metres. 200 by default, for a full-size car'),
  direction: z.number().min(-180).max(180).optional().describe('Degrees to the right of the nose'),
  mount: z
    .tuple([onBody, onBody])
    .readonly()
    .optional()
    .describe('Forward and right, from -1 to 1 over the body'),
});

export const sensorsSchema = z.strictObject({
  noise: z.enum(['none', 'some', 'race']).optional(),
  lidars: z
    .record(label, lidarSchema)
    .superRefine((lidars, context) => {
      if (Object.keys(lidars).length > MOST_LIDARS)
        context.addIssue(`a car has at most ${MOST_LIDARS} LIDARs`);
      for (const name of Object.keys(STANDARD_LIDARS)) {
        const fov = lidars[name]?.fov ?? STANDARD_FOV.least;
        if (fov >= STANDARD_FOV.least && fov <= STANDARD_FOV.most) continue;
        const message = `must be ${STANDARD_FOV.least} to ${STANDARD_FOV.most} degrees; give a wider or narrower scanner a name of its own`;
        context.addIssue({ code: 'custom', path: [name, 'fov'], message });
      }
    })
    .optional()
    .describe('The LIDARs by name. Without this the car has front, left and right'),
});

const choiceOfDriver = {
  driver: label.optional().describe('flags, line, lidar, or the name of one of your own'),
  skill: share.optional().describe('Drawn from the seed if left out'),
  aggression: share.optional().describe('Drawn from the seed if left out'),
};

export const driverFields = { ...choiceOfDriver, sensors: sensorsSchema.optional() };

const oneCar = z.union([z.int().min(0), label]);
const cars = z.union([oneCar, z.array(oneCar)]).describe('An id, a name, or a list of them');

const aimSchema = z
  .record(label, z.number().min(-AIM_LIMIT).max(AIM_LIMIT))
  .describe('Degrees to the right, for each LIDAR by name');

export const drivingCommands = [
  z.strictObject({ do: z.literal('setDriver'), car: cars, ...choiceOfDriver }),
  z.strictObject({ do: z.literal('aimLidar'), car: cars, aim: aimSchema }),
] as const;

export type DriverEntry = z.output<z.ZodObject<typeof driverFields>>;
export type DrivingCommand = z.output<(typeof drivingCommands)[number]>;
