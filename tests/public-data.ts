import { join } from 'node:path';
import { test } from 'vitest';

const folder = process.env.ECHELON_DATA;

/** A path in the folder of public maps and tracks, which is not part of this repository. */
export const dataPath = (...parts) => join(folder, ...parts);

/** Like `test`, but skips, and says why, when that folder is not at hand. */
export const testWithData = (name, body) =>
  test(name, (context) => {
    context.skip(!folder, 'set ECHELON_DATA to the folder of public maps and tracks');
    return body(context);
  });
