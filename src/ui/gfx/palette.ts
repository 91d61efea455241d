import { type Colour, colour, mixed } from './colour.ts';

/** Every colour in the world. The panels' colours are in styles/base.css. */
export const PALETTE = {
  ink: colour('#131b21'),
  chalk: colour('#f6f2e7'),
  amber: colour('#ffc857'),
  mint: colour('#8ff0c8'),
  sky: colour('#7cd4ff'),
  rose: colour('#ff7b93'),
  violet: colour('#c9a2ff'),
  shadow: colour('#0b1c1e', 0.3),
  forest: colour('#1b2f2c'),
  felt: colour('#20705f'),
  wood: colour('#6b4430'),
  grass: colour('#48745a'),
  mown: colour('#4c795d'),
  tuft: colour('#64946c'),
  leaves: [colour('#2f6b4f'), colour('#3f8557'), colour('#6c9a4e'), colour('#c8963e')],
  stone: colour('#d8cbab'),
  stoneRim: colour('#f0e7cf'),
  stoneFace: colour('#8d7f66'),
  asphalt: colour('#3a414b'),
  deck: colour('#525b68'),
  barrier: colour('#c9d1d6'),
  kerb: colour('#dd5548'),
  dirt: colour('#a17c4f', 0.9),
  ice: colour('#c4e9f5', 0.8),
  water: colour('#3f87a3'),
};

// These stay apart under the common kinds of colour blindness. Teams also wear different emblems.
const TEAMS = ['#4aa8ff', '#ff9138', '#e58bd8', '#f2e35c', '#39d6c0', '#9d8cff'].map((hex) => colour(hex));
const LIVERIES = {
  Ember: '#f2503f',
  Cobalt: '#3f9bff',
  Saffron: '#ffc83d',
  Jade: '#2fd0b0',
  Orchid: '#f28ad8',
  Tangelo: '#ff8a30',
  Iris: '#a58bff',
  Frost: '#eef0f2',
  Lime: '#a6dd4a',
  Lagoon: '#5fdcf5',
  Copper: '#b9764a',
  Slate: '#8494a8',
};
const PAINTS = Object.values(LIVERIES).map((hex) => colour(hex));
export const LIVERY_NAMES = Object.keys(LIVERIES);

export const teamColour = (team: number): Colour => TEAMS[team % TEAMS.length];

/** A body that is named after a livery wears it. Others take theirs by id. */
export function livery({ id, name }: { id: number; name: string }): Colour {
  return PAINTS[LIVERY_NAMES.indexOf(name)] ?? PAINTS[id % PAINTS.length];
}

/** From rose at 0 through amber to sky at 1. */
export function heat(share: number): Colour {
  return share < 0.5
    ? mixed(PALETTE.rose, PALETTE.amber, share * 2)
    : mixed(PALETTE.amber, PALETTE.sky, share * 2 - 1);
}
