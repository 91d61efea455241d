import { placeInJson } from '../formats/json.ts';
import { DataError } from '../sim/validate.ts';
import { InputError } from '../world/input-error.ts';

/** Runs `work`, and adds the line in `text` to any error that it raises about a place in that scenario. */
export function withLines<Result>(text: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof DataError
      ? new InputError(`${placeInJson(text, error.path)}: ${error.message}`)
      : error;
  }
}
