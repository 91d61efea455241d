import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../world/input-error.ts';

/** Files that get chosen by mistake, by how they begin. */
const MISTAKES: [signature: RegExp, what: string][] = [
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s, 'a picture'],
  [/^%PDF-/, 'a PDF document'],
  [/^PK\p{Cc}{2}/u, 'a zip archive or a spreadsheet; unpack it, or save it as CSV'],
];
const SNIFFED = 1024;

/** A file's bytes as text: UTF-8, or what its byte order mark says. Anything else is refused for what it is. */
export function decodeText(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const mistake = MISTAKES.find(([signature]) => signature.test(start));
  if (mistake) throw new InputError(`not a text file but ${mistake[1]}`);
  const text = legacyHookDecode(bytes);
  if (text.slice(0, SNIFFED).includes('\0')) throw new InputError('not a text file');
  return text;
}

/** Gives the text of a file that another refers to, or throws an `InputError`. */
export type ReadFile = (path: string) => string;

export const noFiles: ReadFile = (path) => {
  throw new InputError(`${path}: there is no way to read other files here`);
};
