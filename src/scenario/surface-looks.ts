import { hashData } from '../world/hash-data.ts';

/** How a surface is drawn, in the page and in pictures of trails. */
export interface SurfaceLook {
  /** `#rrggbb`. */
  colour: string;
  texture?: 'ripples' | 'specks' | 'tufts' | 'trees';
  /** Boats float on either, and only the deep needs swimming. */
  water?: 'shallow' | 'deep';
}

/** By the words in a name, the first that fits, so that "deep-water" is water and "ice road" is ice. */
const LOOKS: [words: RegExp, look: SurfaceLook][] = [
  [/(\b|black)ice|icy|frozen/, { colour: '#abd2d6' }],
  [/snow/, { colour: '#e9f0f4', texture: 'specks' }],
  [/lava|fire|magma/, { colour: '#d9532b', texture: 'ripples' }],
  [/\boil|\btar\b|\bpit\b|chasm|void|abyss/, { colour: '#221f2b' }],
  [/\bford|shallow|shoal/, { colour: '#7fb3b4', texture: 'ripples', water: 'shallow' }],
  [/swamp|marsh|\bbog|\bfen\b/, { colour: '#4b6a3a', texture: 'tufts' }],
  [/bridge|plank|\bdock|\bpier|\bdeck/, { colour: '#96693f' }],
  [/deep.?water|ocean|\bsea\b/, { colour: '#2f6a8f', texture: 'ripples', water: 'deep' }],
  [/water|river|lake|pond|stream|canal|moat/, { colour: '#3f87a3', texture: 'ripples', water: 'deep' }],
  [/mud|mire/, { colour: '#654a34', texture: 'specks' }],
  [/dirt|earth|soil|trail/, { colour: '#987b50', texture: 'specks' }],
  [/sand|beach|desert|dune/, { colour: '#d3bb7f', texture: 'specks' }],
  [/\broad|street|path|pave|cobble|asphalt|floor|highway/, { colour: '#9b9688', texture: 'specks' }],
  [/rock|stone|gravel|rubble|hill|mountain|rough/, { colour: '#7b7f82', texture: 'specks' }],
  [/forest|wood|jungle|bush|\btree/, { colour: '#2e5a41', texture: 'trees' }],
  [/^ground$|grass|meadow|lawn/, { colour: '#4a775c', texture: 'tufts' }],
];

/** Any other name has a colour of its own, the same everywhere, that is neither dark nor green enough to be lost. */
export function lookOf(surface: string): SurfaceLook {
  const words = surface.replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase();
  const known = LOOKS.find(([pattern]) => pattern.test(words));
  if (known) return known[1];
  const digits = hashData(surface);
  const channel = (at: number, least: number, most: number): string =>
    Math.round(least + ((most - least) * Number.parseInt(digits[at], 16)) / 15).toString(16);
  return {
    colour: `#${channel(0, 120, 210)}${channel(1, 80, 160)}${channel(2, 80, 210)}`,
    texture: 'specks',
  };
}
