import * as z from 'zod/mini';
import { InputError } from '../world/input-error.ts';

type Issue = z.core.$ZodIssue;
/** No schema nests deeper. */
const DEEPEST = 8;

export type DataPath = readonly PropertyKey[];

/** An input error at a known place in plain data, which a file reader can turn into a line number. */
export class DataError extends InputError {
  constructor(
    readonly path: DataPath,
    cause: string,
  ) {
    super(path.length > 0 ? `${z.core.toDotPath(path)}: ${cause}` : cause);
  }
}

/** The one gate for data from outside. An error names the key, after `path`, and the cause. */
export function validate<Schema extends z.ZodMiniType>(
  schema: Schema,
  data: unknown,
  path: DataPath = [],
): z.output<Schema> {
  const result = schema.safeParse(data);
  if (result.success) return withoutNegativeZero(result.data) as z.output<Schema>;
  // Passing our wording doubles the time that a small command takes, so only faulty data is parsed with it.
  throw errorFor(schema.safeParse(data, { error: explain }).error!.issues, path);
}

/** JSON writes -0 as 0, and the two give different angles, so a recording that held one would not replay. */
function withoutNegativeZero(value: unknown, depth: number = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > DEEPEST) return value === 0 ? 0 : value;
  const data = value as Record<string, unknown>;
  let result = data;
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++) result = mended(data, result, index, depth);
  else for (const key in data) result = mended(data, result, key, depth);
  return result;
}

/** `result` is `data` itself until something in it has to change. */
function mended(
  data: Record<string, unknown>,
  result: Record<string, unknown>,
  key: string | number,
  depth: number,
): Record<string, unknown> {
  const item = data[key];
  if (item !== 0 && typeof item !== 'object') return result;
  const plain = withoutNegativeZero(item, depth + 1);
  if (Object.is(plain, item)) return result;
  const copy = result !== data ? result : Array.isArray(data) ? [...data] : { ...data };
  Reflect.set(copy, key, plain);
  return copy as Record<string, unknown>;
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function oneOf(choices: readonly string[]): string {
  const shown = [...new Set(choices)];
  if (shown.length > 40) return `${shown.slice(0, 40).join(', ')}, …`;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} or ${shown.at(-1)}` : shown[0];
}

function expected(wanted: string, input: unknown): string {
  return input === undefined ? `missing; expected ${wanted}` : `expected ${wanted}, not ${quote(input)}`;
}

/** What a choice of a union wanted, if it refused the value outright and not for something inside it. */
function refusal([issue]: Issue[]): string[] | undefined {
  if (issue.path.length > 0) return undefined;
  if (issue.code === 'invalid_value') return issue.values.map(quote);
  if (issue.code === 'invalid_type' && issue.expected !== 'int')
    return [KINDS[issue.expected] ?? issue.expected];
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return undefined;
  const inner = issue.errors.map(refusal);
  return inner.every((wanted) => wanted !== undefined) ? inner.flat() : undefined;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return expected(KINDS[issue.expected] ?? issue.expected, issue.input);
    case 'invalid_value':
      return expected(oneOf(issue.values.map(quote)), issue.input);
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodMiniObject).shape).filter((key) => key !== '$schema');
      return `unknown key ${issue.keys.slice(0, 5).map(quote).join(', ')}; expected ${oneOf(known)}`;
    }
    case 'invalid_union': {
      if (issue.discriminator === undefined)
        return expected(oneOf(issue.errors.flatMap((choice) => refusal(choice) ?? [])), issue.input);
      const values = (issue.inst as z.ZodMiniDiscriminatedUnion)._zod.propValues[issue.discriminator];
      const given = (issue.input as Record<string, unknown>)[issue.discriminator];
      return expected(oneOf([...values].filter((value) => value !== undefined).map(quote)), given);
    }
    case 'invalid_key':
      return `the key ${issue.issues[0].message}`;
    case 'too_big':
      return outOfBounds(issue, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    case 'too_small':
      return outOfBounds(issue, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    default:
      return undefined;
  }
}

function outOfBounds({ input }: z.core.$ZodRawIssue, relation: string, bound: number | bigint): string {
  if (typeof input === 'number') return `must be ${relation} ${bound}, not ${input}`;
  const things = `${typeof input === 'string' ? 'character' : 'item'}${bound === 1 ? '' : 's'}`;
  return `must have ${relation} ${bound} ${things}, not ${(input as ArrayLike<unknown>).length}`;
}

/** How far a value is from a choice of a union. Wrong and missing keys say more than wrong values do. */
function misfit(issues: Issue[]): number {
  const weigh = (issue: Issue): number => {
    if (issue.code === 'unrecognized_keys' && issue.path.length === 0) return issue.keys.length;
    return issue.path.length === 1 && issue.message.startsWith('missing') ? 1 : 0;
  };
  return issues.reduce((sum, issue) => sum + weigh(issue), 0);
}

function errorFor(issues: Issue[], base: DataPath): DataError {
  // A misspelt key also shows as a missing one, and the spelling is the cause.
  const [first] = issues;
  const holdsFirst = ({ path }: Issue): boolean => path.every((step, depth) => step === first.path[depth]);
  const misspelt = first.message.startsWith('missing')
    ? issues.find((other) => other.code === 'unrecognized_keys' && holdsFirst(other))
    : undefined;
  const issue = misspelt ?? first;
  const path = [...base, ...issue.path];

  if (issue.code === 'invalid_union') {
    const [meant] = issue.errors.filter((choice) => !refusal(choice)).sort((a, b) => misfit(a) - misfit(b));
    if (meant) return errorFor(meant, path);
  }
  return new DataError(issue.code === 'unrecognized_keys' ? [...path, issue.keys[0]] : path, issue.message);
}
