import { parseScenario } from '../../scenario/parse.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { InputError } from '../../world/input-error.ts';

export const FIRST_SCENE = 'gallery/parade';

const byName = <Value>(files: Record<string, Value>): Map<string, Value> =>
  new Map(
    Object.entries(files).map(([path, value]) => [path.replace(/^.*?scenarios\/|\.json$/g, ''), value]),
  );

/** The gallery is always at hand. The test cases are fetched when one is asked for. */
export const GALLERY = byName(
  import.meta.glob<string>('../../../scenarios/gallery/*.json', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);
export const CASES = byName(
  import.meta.glob<string>(['../../../scenarios/*/*.json', '!**/gallery/**'], {
    query: '?raw',
    import: 'default',
  }),
);

/** A shipped scenario by its folder and name, such as "gallery/parade". The gallery's folder may be left out. */
export async function shippedScenario(name: string): Promise<Scenario> {
  const text = GALLERY.get(name) ?? GALLERY.get(`gallery/${name}`) ?? (await CASES.get(name)?.());
  if (text === undefined) throw new InputError(`There is no scene named "${name}".`);
  return parseScenario(text);
}
