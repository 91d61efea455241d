import { join } from 'node:path';
import { test } from 'vitest';

const folder = process.env.ECHELON_DATA;
const NO_DATA = 'set ECHELON_DATA to the folder of public maps and tracks';

/** A path in the folder of public maps and tracks, which is not part of this repository. */
export const dataPath = (...parts) => join(folder, ...parts);

/** Like `test`, but skips, and says why, when that folder is not at hand. */
export const testWithData = (name, body) =>
  test(name, (context) => {
    // The default reporter counts skipped tests, but does not print their reasons.
    if (!folder) console.warn(`Skipped: ${NO_DATA}`);
    context.skip(!folder, NO_DATA);
    return body(context);
  });
