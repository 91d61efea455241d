import { fromBase64 } from '@exodus/bytes/base64.js';
import { Decompress as Inflater } from 'fflate';
import { Decompress as Zstandard } from 'fzstd';
import { quote } from '../../sim/validate.ts';
import { InputError } from '../../world/input-error.ts';
import type { TiledLayer } from './schema.ts';

type Coding = Pick<TiledLayer, 'encoding' | 'compression'>;

const BYTES_A_TILE = 4;
/** Deflate packs a thousand to one at best, so a slice of this many bytes cannot unpack to much. */
const SLICE = 4096;
/** The bytes of history that every Zstandard decoder is asked to allow. */
const USUAL_WINDOW = 8 << 20;
/** Compressors write blocks of up to 128 kB. A layer may have a few, and one more for each this many bytes. */
const [FEW_BLOCKS, SMALL_BLOCK] = [16, 4096];
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];

function damaged(coding: string): InputError {
  return new InputError(`its tiles are damaged: they cannot be read as ${coding}`);
}

function wrongCount(found: number | string, count: number): InputError {
  return new InputError(`it has ${found} tiles, but its width and height make ${count}`);
}

/** The history that a frame asks for, which the decoder would set aside before reading any of it (RFC 8878, 3.1.1.1). */
function windowOf(frame: Uint8Array): number {
  const flags = frame[4];
  const isOneSegment = flags & 0x20;
  if (!isOneSegment) return (1024 + 128 * (frame[5] & 7)) * ((1 << (frame[5] >> 3)) >>> 0);
  const start = 5 + [0, 1, 2, 4][flags & 3];
  return frame.subarray(start, start + (1 << (flags >> 6))).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

/** How many blocks a frame has, and where it ends (RFC 8878, 3.1.1). A frame that is cut short is left for the decoder to refuse. */
function measureFrame(frame: Uint8Array): { blocks: number; end: number } {
  const flags = frame[4];
  const isOneSegment = flags & 0x20;
  const sizeBytes = flags >> 6 === 0 && !isOneSegment ? 0 : 1 << (flags >> 6);
  let at = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3] + sizeBytes;
  let blocks = 0;
  for (let isLast = false; !isLast && at < frame.length; blocks++) {
    const header = frame[at] | (frame[at + 1] << 8) | (frame[at + 2] << 16);
    const isOneByte = (header & 6) === 2;
    at += 3 + (isOneByte ? 1 : header >> 3);
    isLast = (header & 1) === 1;
  }
  return { blocks, end: at + (flags & 4) };
}

/** The decoder sets a window aside for each frame and shifts it for each block, so all are checked before it starts. */
function checkFrames(packed: Uint8Array, count: number): void {
  const bytes = count * BYTES_A_TILE;
  let blocksLeft = FEW_BLOCKS + bytes / SMALL_BLOCK;
  for (let frame = packed; frame.length > 0;) {
    if (ZSTD_MAGIC.some((byte, at) => frame[at] !== byte)) throw damaged('zstd');
    const { blocks, end } = measureFrame(frame);
    blocksLeft -= blocks;
    if (windowOf(frame) > Math.max(bytes, USUAL_WINDOW) || blocksLeft < 0)
      throw new InputError(`its zstd data is too large for its ${count} tiles`);
    frame = frame.subarray(end);
  }
}

/** Stops as soon as there is more than the layer has room for, so a small file cannot fill the memory. */
function unpacked(packed: Uint8Array, compression: string, count: number): Uint8Array {
  const bytes = new Uint8Array(count * BYTES_A_TILE);
  let length = 0;
  const take = (piece: Uint8Array): void => {
    if (length + piece.length > bytes.length) throw wrongCount(`more than ${count}`, count);
    bytes.set(piece, length);
    length += piece.length;
  };
  if (compression === 'zstd') {
    checkFrames(packed, count);
    new Zstandard(take).push(packed, true);
  } else {
    const inflater = new Inflater(take);
    for (let at = 0; at < packed.length; at += SLICE)
      inflater.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  return bytes.subarray(0, length);
}

function fromBytes(text: string, compression: string, count: number): Uint32Array {
  let bytes: Uint8Array;
  try {
    bytes = fromBase64(text.replace(/\s+/g, ''));
    if (compression) bytes = unpacked(bytes, compression, count);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw damaged(compression || 'base64');
  }
  if (bytes.length !== count * BYTES_A_TILE) throw wrongCount(bytes.length / BYTES_A_TILE, count);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const gids = new Uint32Array(count);
  for (let index = 0; index < count; index++) gids[index] = view.getUint32(index * BYTES_A_TILE, true);
  return gids;
}

function fromList(items: Iterable<unknown>, count: number): Uint32Array {
  const gids = new Uint32Array(count);
  let length = 0;
  for (const item of items) {
    const gid = typeof item === 'string' ? Number(item) : item;
    if (typeof gid !== 'number' || gid >>> 0 !== gid)
      throw new InputError(`tile ${length + 1} is ${quote(item)}, which is not the number of a tile`);
    gids[length++] = gid;
  }
  if (length !== count) throw wrongCount(length, count);
  return gids;
}

/** One by one, because a list of them all would take many times the memory of the text. */
function* fieldsIn(csv: string): Generator<string> {
  for (const [line] of csv.matchAll(/.+/g)) yield* line.match(/[^\s,]+/g) ?? [];
}

/** The `count` global tile ids of a layer or chunk, row by row, with their flips. 0 is no tile. */
export function decodeCells(data: string | unknown[], coding: Coding, count: number): Uint32Array {
  if (typeof data !== 'string') return fromList(data, count);
  return coding.encoding === 'base64'
    ? fromBytes(data, coding.compression, count)
    : fromList(fieldsIn(data), count);
}
