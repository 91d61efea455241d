import { DevalueError, parse, stringify } from 'devalue';
import { InputError } from '../world/input-error.ts';
import { constant, isConstant } from '../world/plain-data.ts';
import { ColumnWriter, readColumn, readList, type Span } from './pack-columns.ts';

/**
 * State as text: its structure, a line break, and its columns. It keeps what JSON would lose: typed arrays,
 * NaN, -0, and the maps and cycles in a driver's memory.
 */
export function packState(state: unknown): string {
  const columns = new ColumnWriter();
  try {
    const structure = stringify(state, {
      constant: unmarked,
      list: (value) => columns.addList(value),
      column: (value) => columns.addColumn(value),
    });
    return `${structure}\n${stringify(columns.finish())}`;
  } catch (error) {
    if (!(error instanceof DevalueError)) throw error;
    throw new InputError(`the game cannot be saved, because state${error.path} is not plain data`);
  }
}

export function unpackState(text: string): unknown {
  const [structure, columns] = text.split('\n');
  const buffer: ArrayBuffer = parse(columns);
  return parse(structure, {
    constant,
    list: (span: Span) => readList(buffer, span),
    column: (span: Span) => readColumn(buffer, span),
  });
}

/** Lets a snapshot pass through `JSON.stringify`, as packed text. */
export function packable<State extends object>(snapshot: State): State {
  return Object.defineProperty(snapshot, 'toJSON', { value: () => ({ packed: packState({ ...snapshot }) }) });
}

/** A snapshot that has been through JSON as it was before, or nothing if it has not. */
export function unpacked<State extends object>(snapshot: State): State | undefined {
  const { packed } = (snapshot ?? {}) as { packed?: unknown };
  return typeof packed === 'string' ? (unpackState(packed) as State) : undefined;
}

function unmarked(value: unknown): object | undefined {
  if (typeof value !== 'object' || value === null || !isConstant(value)) return undefined;
  return Symbol.iterator in value ? (value as unknown[]).slice() : { ...value };
}
