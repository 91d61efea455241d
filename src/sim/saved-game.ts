import * as z from 'zod/mini';
import { hashData } from '../world/hash-data.ts';
import { InputError } from '../world/input-error.ts';
import { integer, label } from './fields.ts';
import { packState, unpackState } from './pack-state.ts';
import { quote, validate } from './validate.ts';
import { ENGINE_VERSION } from './version.ts';

const FORMAT = 'echelon-save';
/** Of the wrapping and the lasting part. Raise it when they change, and turn the older form into the new in `openSave`. */
const VERSION = 1;

/** A saved game. It is JSON, so keep it as you like. */
export interface SavedGame {
  format: typeof FORMAT;
  version: number;
  /** The release that made it. */
  engine: string;
  /** Setup, bodies, orders and laps, which every later release opens. */
  lasting: Record<string, unknown>;
  /** The whole state, which only the same release uses. */
  exact: string | null;
  checksum: string;
}

export interface SaveOptions {
  /** False leaves out the exact part. The save is far smaller, and a load plans again. */
  exact?: boolean;
}

const lastingSchema = z.looseObject({
  setup: z.looseObject({}),
  tick: integer(0),
  nextId: integer(0),
  scheduled: z.array(z.object({ tick: z.number(), command: z.unknown() })),
});

const saveSchema = z.object({
  engine: label,
  lasting: lastingSchema,
  exact: z.nullable(z.string()),
  checksum: z.string(),
});

/** A save that has been checked. It has its exact state if this release can use that. */
export interface OpenSave {
  lasting: z.output<typeof lastingSchema>;
  exact: unknown;
}

export function writeSave(lasting: object, exact: unknown): SavedGame {
  const content = {
    version: VERSION,
    engine: ENGINE_VERSION,
    // The checksum must be that of what comes back from JSON, and nothing live may be handed out.
    lasting: JSON.parse(JSON.stringify(lasting)),
    exact: exact === undefined ? null : packState(exact),
  };
  return { format: FORMAT, ...content, checksum: hashData(content) };
}

export function openSave(data: unknown): OpenSave {
  if (typeof data === 'string')
    throw new InputError('a saved game is data, not text; give it to JSON.parse first');
  const { format, version } = (data ?? {}) as Partial<SavedGame>;
  if (format !== FORMAT) throw new InputError(`not a saved game: it has no "format": "${FORMAT}"`);
  if (typeof version === 'number' && version > VERSION) {
    throw new InputError(
      `the saved game has format ${version}, from a later release; Echelon ${ENGINE_VERSION} opens format ${VERSION}`,
    );
  }
  if (version !== VERSION) throw damaged(`version: expected ${VERSION}, not ${quote(version)}`);
  const { engine, lasting, exact, checksum } = checkWrapping(data);
  if (hashData({ version, engine, lasting, exact }) !== checksum)
    throw damaged('it does not match its checksum, so it has been changed or cut short');
  return { lasting, exact: exact !== null && engine === ENGINE_VERSION ? unpackState(exact) : undefined };
}

function checkWrapping(data: unknown): z.output<typeof saveSchema> {
  try {
    return validate(saveSchema, data);
  } catch (error) {
    throw error instanceof InputError ? damaged(error.message) : error;
  }
}

function damaged(cause: string): InputError {
  return new InputError(`the saved game is damaged: ${cause}`);
}
