import { resolve } from 'node:path';
import type { Extensions } from '../sim/simulation.ts';
import { InputError } from '../world/input-error.ts';

export const EXTENSIONS_OPTION = [
  '--extensions <module>',
  'a module whose default export holds your shapes, behaviours and drivers',
] as const;

export async function loadExtensions(path: string | undefined): Promise<Extensions | undefined> {
  if (path === undefined) return undefined;
  const { createJiti } = await import('jiti');
  const exported = await createJiti(import.meta.url)
    .import(resolve(path), { default: true })
    .catch((error: Error) => {
      throw new InputError(`${path}: ${error.message.split('\nRequire stack')[0]}`);
    });
  if (typeof exported === 'object' && exported !== null) return exported as Extensions;
  throw new InputError(`${path}: the default export must be an object of extensions`);
}
