import { pow } from '../math/exponential.ts';

export { GRAVITY } from '../world/gravity.ts';

/** One number of a model. Validation, the docs and the page's sliders all come from these. */
export interface Constant {
  default: number;
  min: number;
  max: number;
  about: string;
  /** The power of a car's scale by which it grows. Speeds go with the root, so accelerations stay the same. */
  growth: number;
}

type ValidRange = readonly [min: number, max: number];
const POSITIVE: ValidRange = [1e-6, 1e12];
const ZERO_OR_MORE: ValidRange = [0, 1e12];
const SIZE: ValidRange = [1e-3, 1e5];
const SHARE: ValidRange = [0, 1];
const KEPT: ValidRange = [0.5, 1];

function constant(value: number, [min, max]: ValidRange, growth: number, about: string): Constant {
  return { default: value, min, max, growth, about };
}

const BODY = {
  length: constant(4.529, SIZE, 1, 'Of the body, m'),
  width: constant(1.915, SIZE, 1, 'Of the body, m'),
  mass: constant(1400, POSITIVE, 3, 'kg'),
  bounce: constant(0.3, SHARE, 0, 'Share of the closing speed that a wall or a car gives back'),
  iceGrip: constant(0.25, [0.01, 1], 0, 'Share of the grip left on ice'),
};

const ARCADE = {
  ...BODY,
  turnRate: constant(3, [0.01, 100], -0.5, 'Of the nose at full steer, rad/s'),
  acceleration: constant(
    (40 * 60 * 0.02) / 0.98,
    [1e-6, 1e6],
    0,
    'm/s². With the friction it sets the top speed',
  ),
  friction: constant(0.98, KEPT, -0.5, 'Share of the speed kept each 1/60 s on asphalt'),
  dirtFriction: constant(0.95, KEPT, -0.5, 'The same on dirt'),
  iceFriction: constant(0.995, KEPT, -0.5, 'The same on ice'),
  brakeFriction: constant(0.94, KEPT, -0.5, 'The same under full brake'),
  alignment: constant(
    1.2,
    [0, 100],
    -0.5,
    'How fast the velocity swings to the nose, rad/s. Less gives more drift',
  ),
  reverseShare: constant(0.3, SHARE, 0, 'Share of the acceleration in reverse'),
  speedCap: constant(0, [0, 1e6], 0.5, 'm/s, or 0 for none'),
};

const BICYCLE = {
  ...BODY,
  yawInertia: constant(2000, POSITIVE, 5, 'kg m²'),
  wheelbase: constant(2.67, SIZE, 1, 'm'),
  rearWeight: constant(
    0.6,
    [0.1, 0.9],
    0,
    'How far back the centre of gravity is, as a share of the wheelbase',
  ),
  gravityHeight: constant(0.35, [0, 1e5], 1, 'Height of the centre of gravity, m'),
  steeringRatio: constant(20, [9, 200], 0, 'Steering wheel angle over road wheel angle'),
  wheelRadius: constant(0.34, SIZE, 1, 'm'),
  axleInertia: constant(4, [1e-15, 1e12], 5, 'Of an axle with its wheels, kg m²'),
  gripAlong: constant(1.5, [0.05, 10], 0, "The friction ellipse's μ for driving and braking"),
  gripAcross: constant(1.5, [0.05, 10], 0, "The friction ellipse's μ for cornering"),
  dirtGrip: constant(0.55, [0.01, 1], 0, 'Share of the grip left on dirt'),
  frontStiffness: constant(
    12.3,
    [1, 100],
    0,
    'Cornering force for each radian of slip, over the load on the axle',
  ),
  rearStiffness: constant(14.6, [1, 100], 0, 'The same at the rear. More than the front gives understeer'),
  slipStiffness: constant(
    25,
    [1, 200],
    0,
    'Driving force for each unit of slip ratio, over the load on the axle',
  ),
  peakTorque: constant(6000, ZERO_OR_MORE, 4, 'At the rear wheels, Nm'),
  peakRpm: constant(800, [1, 1e6], -0.5, 'Wheel speed up to which the torque is at its peak'),
  topTorque: constant(2204, ZERO_OR_MORE, 4, 'At the top wheel speed, Nm'),
  topRpm: constant(2600, [1, 1e6], -0.5, 'The top wheel speed'),
  reverseRpm: constant(300, [1, 1e6], -0.5, 'The top wheel speed in reverse'),
  brakeTorque: constant(7500, ZERO_OR_MORE, 4, 'Of all four brakes, Nm, split equally between the axles'),
  dragArea: constant(0.68, ZERO_OR_MORE, 2, 'CdA, m²'),
  rollingResistance: constant(0.012, SHARE, 0, 'Over the weight'),
};

/** The bicycle model's switches. All are on by default. */
export const DRIVING_AIDS = {
  tractionControl: 'Cuts the torque to what the rear tyres have left from cornering',
  antiLock: 'Does the same for the brakes on each axle',
  stabilityControl:
    'Lets the front tyres corner no harder, and no more stiffly, than the rear ones can balance',
};

export const CAR_CONSTANTS = { arcade: ARCADE, bicycle: BICYCLE };

export type CarModel = keyof typeof CAR_CONSTANTS;
export type ArcadeSpec = Readonly<{ model: 'arcade' } & Record<keyof typeof ARCADE, number>>;
export type BicycleSpec = Readonly<
  { model: 'bicycle' } & Record<keyof typeof BICYCLE, number> & Record<keyof typeof DRIVING_AIDS, boolean>
>;
export type CarSpec = ArcadeSpec | BicycleSpec;
export type SpecOf<Model extends CarModel> = Extract<CarSpec, { model: Model }>;
export type SpecChanges = Partial<Omit<ArcadeSpec, 'model'> & Omit<BicycleSpec, 'model'>>;

function scaled({ default: value, growth, min }: Constant, scale: number): number {
  const factor = pow(scale, growth);
  // A share that is kept each instant compounds, so it is raised to the factor.
  return min === KEPT[0] ? pow(value, factor) : value * factor;
}

/** A model's default car. At another scale it moves as a true scale model does. */
export function defaultSpec<Model extends CarModel>(model: Model, scale: number = 1): SpecOf<Model> {
  const numbers = Object.entries(CAR_CONSTANTS[model]).map(([name, entry]) => [name, scaled(entry, scale)]);
  const switches = model === 'bicycle' ? Object.keys(DRIVING_AIDS).map((name) => [name, true]) : [];
  return { model, ...Object.fromEntries([...numbers, ...switches]) };
}
