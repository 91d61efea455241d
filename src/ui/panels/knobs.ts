import { ROLES } from '../../sim/army/traits.ts';
import { MAX_MAGNITUDE } from '../../sim/fields.ts';
import type { CommandInput } from '../../sim/schema.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Car } from '../../vehicles/car.ts';
import { CAR_CONSTANTS, type Constant, DRIVING_AIDS } from '../../vehicles/specs.ts';
import { BALL_CONSTANTS, DRAG_LAWS } from '../../world/balls/physics.ts';
import { plural } from './format.ts';

export type Value = number | boolean | string;

/** One thing that can be tuned, as it stands at this tick. */
export interface Knob {
  name: string;
  about: string;
  /** One for each body that it sets, or one for the scene. */
  values: Value[];
  /** What a number may be, and how far its slider goes at least. */
  limits?: { min: number; max: number; reach: number };
  options?: string[];
  command(value: Value): CommandInput;
}

export interface KnobGroup {
  title: string;
  knobs: Knob[];
}

function steering({ army }: Simulation): KnobGroup {
  const knobs = Object.entries(army.weights).map(([name, weight]): Knob => ({
    name,
    about: 'Its weight in the blend',
    values: [weight],
    limits: { min: 0, max: 100, reach: 3 },
    command: (value) => ({ do: 'setSteering', weights: { [name]: value as number } }),
  }));
  return { title: 'Steering weights', knobs };
}

function ofUnits({ army }: Simulation, ids: readonly number[]): KnobGroup {
  const rows = ids.map((id) => army.rowOf(id));
  const { units } = army;
  const size = units.radius[rows[0]];
  const knob = (
    name: 'speed' | 'radius' | 'range' | 'turnRadius' | 'solid' | 'flies' | 'role' | 'team',
    about: string,
  ): Knob => ({
    name,
    about,
    values: rows.map((row) => units[name][row]),
    command: (value) => ({ do: 'tuneUnits', units: [...ids], [name]: value }),
  });
  const upFrom = (min: number, reach: number = 0): Knob['limits'] => ({ min, max: MAX_MAGNITUDE, reach });
  const switched = (plain: Knob): Knob => ({ ...plain, values: plain.values.map(Boolean) });
  const [role, team] = [knob('role', 'Where they stand in ranks'), knob('team', 'Whose side they are on')];
  const teams = new Set([0, 1, 2, 3, 4, ...team.values]);
  const knobs = [
    { ...knob('speed', 'Top speed'), limits: upFrom(1e-3) },
    { ...knob('radius', 'Their size'), limits: upFrom(1e-3) },
    {
      ...knob('range', 'The gap at which they stop from a target. 0 is arm’s length'),
      limits: upFrom(0, 24 * size),
    },
    { ...knob('turnRadius', 'Above 0, they drive as tanks do'), limits: upFrom(0, 8 * size) },
    switched(knob('solid', 'Off, they pass through other units, as workers do')),
    switched(knob('flies', 'They ignore obstacles and surfaces')),
    { ...role, values: role.values.map((index) => ROLES[Number(index)]), options: [...ROLES] },
    {
      ...team,
      values: team.values.map(String),
      options: [...teams].map(String),
      command: (value: Value) => team.command(Number(value)),
    },
  ];
  return { title: plural(ids.length, 'selected unit'), knobs };
}

function ofCars(
  title: string,
  cars: readonly Car[],
  scope: { car: number } | { model: Car['spec']['model'] },
): KnobGroup {
  const constants: Record<string, Constant | undefined> = CAR_CONSTANTS[cars[0].spec.model];
  const names = Object.keys(cars[0].spec).filter((name) => name !== 'model');
  const knobs = names.map((name): Knob => {
    const constant = constants[name];
    return {
      name,
      about: constant?.about ?? DRIVING_AIDS[name as keyof typeof DRIVING_AIDS],
      values: cars.map(({ spec }) => spec[name as 'mass']),
      limits: constant && { ...constant, reach: constant.default === 0 ? 60 : 0 },
      command: (value) => ({ do: 'tuneCar', ...scope, spec: { [name]: value } }),
    };
  });
  return { title, knobs };
}

function ofBalls({ balls: { balls, physics } }: Simulation): KnobGroup {
  const physical = (name: keyof typeof physics): Pick<Knob, 'name' | 'values' | 'command'> => ({
    name,
    values: [physics[name]],
    command: (value) => ({ do: 'tuneBalls', physics: { [name]: value } }),
  });
  const constants = Object.entries(BALL_CONSTANTS).map(([name, { about, min, max }]) => ({
    ...physical(name as 'drag'),
    about,
    limits: { min, max, reach: 0.5 },
  }));
  const sizes = (['radius', 'mass'] as const).map((name): Knob => ({
    name,
    about: 'Of every ball',
    values: balls.map((ball) => ball[name]),
    limits: name === 'radius' ? { min: 1e-4, max: 1e5, reach: 0 } : { min: 1e-6, max: 1e9, reach: 0 },
    command: (value) => ({ do: 'tuneBalls', [name]: value }),
  }));
  const law = { ...physical('dragLaw'), about: 'What drag grows with', options: Object.keys(DRAG_LAWS) };
  return { title: plural(balls.length, 'ball'), knobs: [...constants, law, ...sizes] };
}

/** All that can be tuned in a scene. With `only`, the knobs for cars are that car's alone. */
export function knobsOf(sim: Simulation, only?: Car, selected: readonly number[] = []): KnobGroup[] {
  const { cars } = sim.race;
  const byModel = (): KnobGroup[] =>
    [...new Set(cars.map(({ spec }) => spec.model))].map((model) => {
      const alike = cars.filter(({ spec }) => spec.model === model);
      return ofCars(plural(alike.length, `${model} car`), alike, { model });
    });
  return [
    ...(selected.length > 0 ? [ofUnits(sim, selected)] : []),
    ...(sim.army.count > 0 ? [steering(sim)] : []),
    ...(only ? [ofCars(only.name, [only], { car: only.id })] : byModel()),
    ...(sim.balls.balls.length > 0 ? [ofBalls(sim)] : []),
  ];
}

export interface SliderRange {
  min: number;
  max: number;
  step: number;
}

/** The part of a number's limits that its slider covers: round the value, in some hundreds of round steps. */
export function spanFor(value: number, { min, max, reach }: NonNullable<Knob['limits']>): SliderRange {
  const top = max <= 1 ? max : Math.min(max, Math.max(reach, 3 * value) || 1);
  const step = 10 ** Math.floor(Math.log10((top - min) / 200));
  const onStep = (steps: number): number => Number((steps * step).toPrecision(12));
  return {
    min: onStep(Math.ceil((min / step) * (1 - 1e-9))),
    max: onStep(Math.floor(top / step + 1e-9)),
    step,
  };
}
