// Writes small maps as Tiled does.

export const property = (name, value) =>
  `<property name="${name}"${typeof value === 'boolean' ? ' type="bool"' : ''} value="${value}"/>`;
export const properties = (values) =>
  `<properties>${Object.entries(values)
    .map(([name, value]) => property(name, value))
    .join('')}</properties>`;
export const SOLID = properties({ solid: true });

/** 1 is bare, 2 has a collider in its top left, 3 is mud, 4 is water and 5 is plain ground. */
export const TILES = `
 <tile id="1"><objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup></tile>
 <tile id="2">${properties({ Surface: 'mud' })}</tile>
 <tile id="3">${properties({ surface: 'water' })}</tile>
 <tile id="4">${properties({ surface: 'ground' })}</tile>`;
export const TSX = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="land" tilewidth="16" tileheight="16" tilecount="8" columns="8">${TILES}</tileset>`;
const EMBEDDED = `<tileset firstgid="1" name="land" tilewidth="16" tileheight="16">${TILES}</tileset>`;

export const layer = (cells, inside = SOLID, attributes = '') =>
  `<layer name="Land" ${attributes}>${inside}<data encoding="csv">\n${cells.join(',')}\n</data></layer>`;

export function tmx(layers, { tilesets = EMBEDDED, ...given } = {}) {
  const map = { orientation: 'orthogonal', width: 4, height: 3, tilewidth: 16, tileheight: 16, ...given };
  const attributes = Object.entries(map).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" ${attributes.join(' ')}>
 ${tilesets}
 ${layers}
</map>
`;
}

/** A river with a wall on its near bank, and its tileset in another folder. */
export const RIVER = {
  'maps/river.tmx': tmx(
    layer(
      Array.from({ length: 12 * 8 }, (_, cell) => (cell % 12 === 7 && cell >= 24 ? 4 : 1)),
      '',
    ) + layer(Array.from({ length: 12 * 8 }, (_, cell) => (cell % 12 === 4 && cell < 72 ? 1 : 0))),
    { width: 12, height: 8, tilesets: '<tileset firstgid="1" source="../tiles/land.tsx"/>' },
  ),
  'tiles/land.tsx': TSX,
};
