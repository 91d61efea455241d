import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../world/input-error.ts';

/** Longer links are cut short by chat and mail programs. */
const MAX_LINK_CHARACTERS = 32_000;
export const MAX_UNPACKED_BYTES = 4_000_000;

/** Text as the part of a link that follows `#scene=`. */
export function packLink(text: string): string {
  const bytes = strToU8(text);
  const packed = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  if (packed.length > MAX_LINK_CHARACTERS || bytes.length > MAX_UNPACKED_BYTES) {
    throw new InputError('This scene is too large for a link. Save it as a file instead.');
  }
  return packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function unpackLink(packed: string): string {
  if (packed.length > MAX_LINK_CHARACTERS) {
    throw new InputError(`the link is longer than the limit of ${MAX_LINK_CHARACTERS} characters`);
  }
  let bytes: Uint8Array;
  try {
    const deflated = strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true);
    // fflate never writes past a buffer that it is given.
    bytes = inflateSync(deflated, { out: new Uint8Array(MAX_UNPACKED_BYTES + 1) });
  } catch {
    throw new InputError('the link is damaged or cut short');
  }
  if (bytes.length > MAX_UNPACKED_BYTES) {
    throw new InputError(`the link unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 1e6} MB`);
  }
  return strFromU8(bytes);
}
