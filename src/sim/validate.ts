import * as z from 'zod';
import { InputError } from '../world/input-error.ts';

/** The one gate for data from outside. An error names the key and the cause. */
export function validate<Schema extends z.ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
}
