import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../world/input-error.ts';

type XmlFields = Record<string, unknown>;

const NUMBERS = /^(x|y|id|gid|firstgid|rotation|offset[xy]|(tile)?(width|height))$/;
const FLAGS = /^(visible|infinite)$/;
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['group', 'group'],
]);
const MAX_GROUP_DEPTH = 100;

const childrenOf = ({ children }: XmlElement): XmlElement[] =>
  children.filter((child) => child instanceof XmlElement);
const all = (element: XmlElement, name: string): XmlElement[] =>
  childrenOf(element).filter((child) => child.name === name);

function first<Result>(
  element: XmlElement,
  name: string,
  read: (child: XmlElement) => Result,
): Result | undefined {
  const [child] = all(element, name);
  return child && read(child);
}

/** Text that is no number stays text, so that the error can quote it. */
function numberIn(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

const isTrue = (text: string): boolean => !/^(0|false|)$/i.test(text.trim());

function propertyOf(element: XmlElement): XmlFields {
  const { name, type, value = element.text } = element.attributes;
  if (type === 'bool') return { name, value: isTrue(value) };
  return { name, value: /^(int|float|object)$/.test(type) ? numberIn(value) : value };
}

function fieldsOf(element: XmlElement): XmlFields {
  const entries = Object.entries(element.attributes).map(([key, text]) => [
    key,
    NUMBERS.test(key) ? numberIn(text) : FLAGS.test(key) ? isTrue(text) : text,
  ]);
  const properties = first(element, 'properties', (list) => all(list, 'property').map(propertyOf));
  return { ...Object.fromEntries(entries), ...(properties && { properties }) };
}

function pointsOf({ attributes: { points = '' } }: XmlElement): XmlFields[] {
  return (points.match(/\S+/g) ?? []).map((point) => {
    const [x, y = ''] = point.split(',');
    return { x: numberIn(x), y: numberIn(y) };
  });
}

function objectOf(element: XmlElement): XmlFields {
  const object = fieldsOf(element);
  for (const child of childrenOf(element)) {
    if (child.name === 'polygon') object.polygon = pointsOf(child);
    else if (/^(point|ellipse|polyline|text)$/.test(child.name)) object[child.name] = true;
  }
  return object;
}

function tilesetOf(element: XmlElement): XmlFields {
  const tiles = all(element, 'tile').map((tile) => {
    const image = first(tile, 'image', fieldsOf);
    return {
      ...fieldsOf(tile),
      imagewidth: image?.width,
      imageheight: image?.height,
      objectgroup: first(tile, 'objectgroup', (group) => ({ objects: all(group, 'object').map(objectOf) })),
    };
  });
  return { ...fieldsOf(element), grid: first(element, 'grid', fieldsOf), tiles };
}

function tilesOf(data: XmlElement): XmlFields {
  const { encoding, compression } = data.attributes;
  const cellsOf = (element: XmlElement): unknown =>
    encoding ? element.text : all(element, 'tile').map(({ attributes: { gid = '0' } }) => numberIn(gid));
  const chunks = all(data, 'chunk').map((chunk) => ({ ...fieldsOf(chunk), data: cellsOf(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}

function layersOf(parent: XmlElement, depth: number): XmlFields[] {
  if (depth > MAX_GROUP_DEPTH) throw new InputError(`groups are nested more than ${MAX_GROUP_DEPTH} deep`);
  return childrenOf(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map((element) => ({
      ...fieldsOf(element),
      ...first(element, 'data', tilesOf),
      type: LAYER_TYPES.get(element.name),
      objects: all(element, 'object').map(objectOf),
      layers: layersOf(element, depth + 1),
    }));
}

function rootOf(text: string): XmlElement {
  try {
    // Nothing may come before the declaration, and text that was pasted often has an empty line there.
    return parseXml(text.replace(/^(\s*)(<\?xml[^>]*>)/, '$2$1')).root!;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('its elements are nested too deep');
    if (!(error instanceof XmlError)) throw error;
    const [cause] = error.message.split(' (line ');
    throw new InputError(`line ${error.line}, column ${error.column}: bad XML: ${cause.slice(0, 200)}`);
  }
}

/** A map, tileset or template in Tiled's XML, as the data that its JSON would hold. It is not checked yet. */
export function dataOfXml(text: string): XmlFields {
  const root = rootOf(text);
  const type = root.name;
  if (type === 'tileset') return { ...tilesetOf(root), type };
  if (type === 'template')
    return { type, tileset: first(root, 'tileset', tilesetOf), object: first(root, 'object', objectOf) };
  return {
    ...fieldsOf(root),
    type,
    tilesets: all(root, 'tileset').map(tilesetOf),
    layers: layersOf(root, 0),
  };
}
