import { InvalidArgumentError } from 'commander';
import type { Scenario } from '../scenario/schema.ts';
import { InputError } from '../world/input-error.ts';
import { parseSeed } from './options.ts';

const MAX_SWEEP_RUNS = 100_000;

/** A place in the scenario, such as `units[0].count`, and the values to try there. */
export interface Parameter {
  path: string;
  values: unknown[];
}

/** One run of a sweep. `run` counts from 1 over the whole sweep, whatever the shard. */
export interface SweepRun {
  run: number;
  seed: number;
  settings: Record<string, unknown>;
}

export interface Shard {
  index: number;
  count: number;
}

function range(first: number, last: number, step: number): number[] {
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  if (!(count >= 1 && count <= MAX_SWEEP_RUNS))
    throw new InvalidArgumentError(`A range must hold from 1 to ${MAX_SWEEP_RUNS} values.`);
  // Without the rounding, 0.1..0.3:0.1 would end on 0.30000000000000004.
  return Array.from({ length: count }, (_, index) => Number((first + index * step).toPrecision(12)));
}

/** `20` is the seeds 1 to 20; `5..9` and `1,4,7` are themselves. */
export function parseSeeds(text: string): number[] {
  if (/^\d+$/.test(text)) return range(1, Number(text), 1);
  return text.split(',').flatMap((part) => {
    const [, first = part, last = first] = /^(-?\d+)(?:\.\.|-)(-?\d+)$/.exec(part) ?? [];
    return range(parseSeed(first), parseSeed(last), 1);
  });
}

function parseValues(text: string): unknown[] {
  const [, first, last, step = 1] = /^(-?\d*\.?\d+)\.\.(-?\d*\.?\d+)(?::(-?\d*\.?\d+))?$/.exec(text) ?? [];
  if (first !== undefined) return range(Number(first), Number(last), Number(step));
  try {
    return JSON.parse(`[${text}]`);
  } catch {
    return text.split(',');
  }
}

export function parseParameter(text: string, earlier: Parameter[] = []): Parameter[] {
  const [, path, values] = /^([a-z]\w*(?:\.\w+|\[\d+\])*)=(.*\S.*)$/i.exec(text) ?? [];
  if (!path) throw new InvalidArgumentError('Expected PATH=VALUES, such as units[0].count=10..50:10.');
  if (path === 'seed') throw new InvalidArgumentError('Use --seeds for the seed.');
  if (earlier.some((other) => other.path === path)) throw new InvalidArgumentError(`${path} is set twice.`);
  return [...earlier, { path, values: parseValues(values) }];
}

export function parseShard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Expected i/n with i from 1 to n, such as 2/4.');
}

/** Every combination of the parameters on every seed, or one shard's share of them. */
export function planTrials(seeds: number[], parameters: Parameter[], shard?: Shard): SweepRun[] {
  const total = parameters.reduce((product, { values }) => product * values.length, seeds.length);
  if (total > MAX_SWEEP_RUNS)
    throw new InputError(`${total} runs is more than the limit of ${MAX_SWEEP_RUNS}`);
  let combinations: SweepRun['settings'][] = [{}];
  for (const { path, values } of parameters)
    combinations = combinations.flatMap((settings) =>
      values.map((value) => ({ ...settings, [path]: value })),
    );
  return combinations
    .flatMap((settings) => seeds.map((seed) => ({ seed, settings })))
    .map((trial, index) => ({ run: index + 1, ...trial }))
    .filter(({ run }) => !shard || (run - 1) % shard.count === shard.index - 1);
}

/** A copy of the scenario with a trial's seed and settings in it. */
export function scenarioFor(scenario: Scenario, { seed, settings }: SweepRun): Scenario {
  const copy = structuredClone({ ...scenario, seed });
  for (const [path, value] of Object.entries(settings)) {
    const steps = path.match(/\w+/g)!;
    let parent: Record<string, unknown> = copy;
    for (const [depth, step] of steps.entries()) {
      const absent = !Object.hasOwn(parent, step);
      if (step === '__proto__' || typeof parent !== 'object' || (absent && Array.isArray(parent)))
        throw new InputError(`--set ${path}: the scenario has no ${steps.slice(0, depth + 1).join('.')}`);
      if (depth === steps.length - 1) parent[step] = value;
      else parent = (absent ? (parent[step] = {}) : parent[step]) as Record<string, unknown>;
    }
  }
  return copy;
}
