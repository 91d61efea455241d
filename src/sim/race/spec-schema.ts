import * as z from 'zod/mini';
import {
  CAR_CONSTANTS,
  type CarModel,
  type CarSpec,
  defaultSpec,
  DRIVING_AIDS,
  type SpecChanges,
  type SpecOf,
} from '../../vehicles/specs.ts';
import { InputError } from '../../world/input-error.ts';
import { number, optional } from '../fields.ts';
import { validate } from '../validate.ts';

export const modelSchema = z.enum(['arcade', 'bicycle']);

const constants = Object.entries({ ...CAR_CONSTANTS.arcade, ...CAR_CONSTANTS.bicycle }).map(
  ([name, { min, max, about }]) => [name, optional(number(min, max), about)],
);

const switches = Object.entries(DRIVING_AIDS).map(([name, about]) => [name, optional(z.boolean(), about)]);

export const specChanges = z.strictObject(Object.fromEntries([...constants, ...switches])) as z.ZodMiniType<
  SpecChanges,
  SpecChanges
>;

/** Refuses a change that none of these specs has a use for. */
export function checkChanges(specs: readonly CarSpec[], changes: SpecChanges): void {
  const stray = Object.keys(changes).find((name) => !specs.some((spec) => name in spec));
  if (stray && specs.length > 0)
    throw new InputError(`spec.${stray}: the ${specs[0].model} model has no such constant`);
}

export function withChanges<Spec extends CarSpec>(spec: Spec, changes: SpecChanges): Spec {
  const entries = Object.entries(spec).map(([name, value]) => [
    name,
    changes[name as keyof SpecChanges] ?? value,
  ]);
  return Object.fromEntries(entries);
}

const specRequest = z.strictObject({
  model: modelSchema,
  spec: specChanges,
  scale: number(1e-3, 100),
});

/** A model's default car at a scale, with some constants changed. */
export function carSpec<Model extends CarModel>(
  model: Model,
  changes: SpecChanges = {},
  scale: number = 1,
): SpecOf<Model> {
  validate(specRequest, { model, spec: changes, scale });
  const spec = defaultSpec(model, scale);
  checkChanges([spec], changes);
  return withChanges(spec, changes);
}
