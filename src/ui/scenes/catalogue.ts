import firstText from '../../../scenarios/gallery/parade.json?raw';
import { InputError } from '../../world/input-error.ts';
import { fetched } from '../panels/on-demand.ts';

export const FIRST_SCENE = 'gallery/parade';

/** A shipped scenario by its folder and name, such as "gallery/parade". The gallery's folder may be left out. */
export async function shippedText(name: string): Promise<string> {
  if (name === FIRST_SCENE) return firstText;
  const { GALLERY, CASES } = await fetched(import('./shipped.ts'));
  const text = GALLERY.get(name) ?? GALLERY.get(`gallery/${name}`) ?? (await CASES.get(name)?.());
  if (text === undefined) throw new InputError(`There is no scene named "${name}".`);
  return text;
}
