import { type Node, parseTree } from 'jsonc-parser';

type Fields = Record<string, unknown>;

/** One member of a list or an object in the new text: an old one, with its new value, or a new one. */
interface Member {
  /** Its place in the old text. */
  old?: number;
  key?: string;
  value: unknown;
}

const INDENT = '  ';
/** How many removed items are searched for the one that a changed item came from. */
const LOOK_AHEAD = 8;
const COMMENT_OR_COMMA = /\/\/.*|\/\*[^]*?\*\/|,/g;
const REST_OF_LINE = /^(?:[ \t]|\/\*.*?\*\/)*(?:\/\/.*)?(?=\n)/;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const entriesOf = (fields: Fields): [string, unknown][] =>
  Object.entries(fields).filter(([, value]) => value !== undefined);
/** Sets, commands and the rows of a grid have a line each. */
const isLongList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && (isObject(value[0]) || (typeof value[0] === 'string' && value.length > 8));
const hasLongList = (fields: Fields): boolean => Object.values(fields).some(isLongList);

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = entriesOf(value).map(([key, field]) => `${JSON.stringify(key)}: ${oneLine(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** A value as people write it. `indent` is that of the line on which it starts. */
export function writeJson(value: unknown, indent: string = ''): string {
  const inner = indent + INDENT;
  const block = (lines: string[]): string => `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
  if (isLongList(value)) return `[${block(value.map(oneLine))}]`;
  if (!isObject(value) || (indent && !hasLongList(value))) return oneLine(value);
  return `{${block(entriesOf(value).map(([key, field]) => `${JSON.stringify(key)}: ${writeJson(field, inner)}`))}}`;
}

/** Turns the text of `before` into that of `after`. Comments stay, and so does the layout of all that is the same. */
export function rewriteJson(text: string, before: unknown, after: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true })!;
  return text.slice(0, root.offset) + rewrite(text, root, before, after) + text.slice(endOf(root));
}

const endOf = ({ offset, length }: Node): number => offset + length;

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))![0];
}

function rewrite(text: string, node: Node, before: unknown, after: unknown): string {
  const old = text.slice(node.offset, endOf(node));
  if (before === after) return old;
  const children = node.children ?? [];
  const hasContent = children.length > 0 || old.includes('/');
  if (hasContent && isObject(before) && isObject(after)) {
    const outgrowsLine = !/[\n/]/.test(old) && hasLongList(after) && !hasLongList(before);
    if (outgrowsLine && node.parent) return writeJson(after, indentAt(text, node.offset) || INDENT);
    const keys = children.map((property) => property.children![0].value as string);
    const olds = keys.map((key) => before[key]);
    return rewriteMembers(text, node, olds, alignKeys(keys, after));
  }
  if (hasContent && Array.isArray(before) && Array.isArray(after))
    return rewriteMembers(text, node, before, alignItems(before, after));
  if (JSON.stringify(before) === JSON.stringify(after)) return old;
  return writeJson(after, indentAt(text, node.offset) || INDENT);
}

/** Old keys keep their order, and a new one follows the key that it follows in `after`. */
function alignKeys(keys: string[], after: Fields): Member[] {
  const members: Member[] = keys.map((key, old) => ({ old, key, value: after[key] }));
  let previous = -1;
  for (const [key, value] of entriesOf(after)) {
    const found = members.findIndex((member) => member.key === key);
    if (found < 0) members.splice(++previous, 0, { key, value });
    else previous = found;
  }
  return members.filter(({ value }) => value !== undefined);
}

function isAlike(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return false;
  return Object.keys({ ...a, ...b }).filter((key) => a[key] !== b[key]).length <= 1;
}

/** Items that are the very same are the anchors. Between those, a changed item is paired with what it was. */
function alignItems(before: unknown[], after: unknown[]): Member[] {
  const places = new Map(before.map((item, index) => [item, index]));
  const members: Member[] = after.map((value) => ({ value }));
  let [from, gapStart] = [0, 0];
  const pairGap = (gapEnd: number, until: number): void => {
    const oneForOne = gapEnd - gapStart === until - from;
    for (const member of members.slice(gapStart, gapEnd)) {
      const near = before.slice(from, Math.min(until, from + LOOK_AHEAD));
      const skipped = oneForOne ? 0 : near.findIndex((item) => isAlike(item, member.value));
      if (skipped < 0) continue;
      member.old = from + skipped;
      from = member.old + 1;
    }
  };
  after.forEach((item, index) => {
    const old = typeof item === 'object' ? (places.get(item) ?? -1) : -1;
    if (old < from) return;
    pairGap(index, old);
    members[index].old = old;
    [from, gapStart] = [old + 1, index + 1];
  });
  pairGap(after.length, before.length);
  return members;
}

/** The space and comments round a container's members. Those on the rest of a member's line are its `tail`. */
function spacingOf(text: string, node: Node): { leads: string[]; tails: string[]; lastComma: boolean } {
  const children = node.children!;
  const [leads, tails]: string[][] = [[], []];
  let lastComma = false;
  for (let index = 0; index <= children.length; index++) {
    const start = index > 0 ? endOf(children[index - 1]) : node.offset + 1;
    const written = text.slice(start, children[index]?.offset ?? endOf(node) - 1);
    const gap = written.replace(COMMENT_OR_COMMA, (found) => (found === ',' ? '' : found));
    const tail = (index > 0 && REST_OF_LINE.exec(gap)?.[0]) || '';
    if (index > 0) tails.push(tail);
    leads.push(gap.slice(tail.length));
    lastComma = gap !== written;
  }
  return { leads, tails, lastComma };
}

function rewriteMembers(text: string, node: Node, olds: unknown[], members: Member[]): string {
  const children = node.children!;
  const { leads, tails, lastComma } = spacingOf(text, node);
  const ownLine = leads.findIndex((lead, index) => lead.includes('\n') && index < children.length);
  const outer = indentAt(text, node.offset);
  const indent = ownLine < 0 ? outer + INDENT : indentAt(text, children[ownLine].offset);
  const multiline = leads.some((lead) => lead.includes('\n'));

  const parts = [text[node.offset]];
  /** Comments that the next lead follows. A line comment must be ended before anything else comes. */
  let comments = '';
  const space = (lead: string): void => {
    const breaks = lead.startsWith('\n');
    parts.push(
      breaks ? comments.trimEnd() : comments,
      comments.includes('//') && !breaks ? `\n${indent}` : '',
      lead,
    );
    comments = '';
  };
  let passed = 0;
  const dropUntil = (end: number): void => {
    for (; passed < end; passed++) {
      if (!(leads[passed] + tails[passed]).trim()) continue;
      space('\n' + indent);
      comments = `${leads[passed].trimStart()}${tails[passed].trimStart()}`;
    }
  };

  members.forEach(({ old, key, value }, index) => {
    if (old === undefined) {
      space(multiline ? `\n${indent}` : index > 0 || key ? ' ' : '');
      parts.push(
        key === undefined
          ? oneLine(value)
          : `${JSON.stringify(key)}: ${writeJson(value, multiline ? indent : outer || INDENT)}`,
      );
    } else {
      dropUntil(old);
      const child = children[passed++];
      const held = child.type === 'property' ? child.children![1] : child;
      space(leads[old]);
      parts.push(text.slice(child.offset, held.offset), rewrite(text, held, olds[old], value));
      comments = tails[old];
    }
    if (lastComma || index < members.length - 1) parts.push(',');
  });
  dropUntil(children.length);
  space(leads.at(-1)!);
  return parts.join('') + text[endOf(node) - 1];
}
