import { scramble } from '../math/hash.ts';
import { isConstant } from './plain-data.ts';

type Digest = readonly [low: number, high: number];

/** Words that keep the kinds of value apart. As the top of a number they would be a NaN. */
const Kind = { NaN: -1, Nothing: -2, Boolean: -3, Text: -4, List: -5, Object: -6 } as const;
const GOLDEN = 0x9e3779b9;
/** The bits that are set in the top word of every NaN that arithmetic gives. */
const QUIET_NAN = 0x7ff80000;
const CYCLE: Digest = [0, 0];

/** From this length, text is quicker to take as bytes, eight at a time. */
const LONG_TEXT = 10_000;

const remembered = new WeakMap<object, Digest>();
const bits = new DataView(new ArrayBuffer(8));

/**
 * A 64-bit digest of plain data, which tells runs apart and is not cryptographic. It ignores what JSON or another
 * machine may change: the order of keys, keys whose value is undefined, the sign of a lone zero, and the bits of a NaN.
 * Saved games hold these digests, so a change here needs a new version of their format.
 */
export function hashData(value: unknown): string {
  const hasher = new Hasher();
  hasher.take(value);
  return hasher
    .digest()
    .map((word) => (word >>> 0).toString(16).padStart(8, '0'))
    .join('');
}

function wordsOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength >> 2);
}

/** Keys are most of what there is to hash in a car, so they get the quickest of hashes (FNV-1a). */
function wordOfKey(key: string): number {
  let word = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) word = Math.imul(word ^ key.charCodeAt(index), 0x01000193);
  return word;
}

class Hasher {
  private low = 0;
  private high = 0;
  private readonly met = new Map<object, Digest>();

  take(value: unknown): void {
    if (typeof value === 'number') this.takeNumber(value);
    else if (typeof value === 'boolean') this.mix(+value, Kind.Boolean);
    else if (value === null || value === undefined) this.mix(value === null ? 1 : 0, Kind.Nothing);
    else if (typeof value !== 'object') this.takeText(String(value));
    else {
      const digest = remembered.get(value) ?? this.met.get(value) ?? this.digestOf(value);
      this.mix(digest[0], digest[1]);
    }
  }

  digest(): Digest {
    const low = scramble(this.low ^ scramble(this.high));
    return [low, scramble(this.high + low)];
  }

  private mix(first: number, second: number): void {
    const high = scramble(this.high ^ second);
    this.low = (scramble(this.low ^ first) + high + GOLDEN) | 0;
    this.high = high ^ this.low;
  }

  private takeNumber(value: number): void {
    if (Number.isNaN(value)) return this.mix(0, Kind.NaN);
    bits.setFloat64(0, value + 0);
    this.mix(bits.getInt32(4), bits.getInt32(0));
  }

  private takeText(text: string): void {
    if (text.length < LONG_TEXT) return this.takeCharacters(text);
    // Piece by piece, because a buffer for the whole of a save sets off a full garbage collection.
    const encoder = new TextEncoder();
    const bytes = new Uint8Array(3 * LONG_TEXT + 4);
    for (let start = 0; start < text.length; start += LONG_TEXT) {
      const { written } = encoder.encodeInto(text.slice(start, start + LONG_TEXT), bytes);
      this.takeWords(wordsOf(bytes.fill(0, written, written + 3).subarray(0, written + 3)), false);
    }
    this.mix(text.length, Kind.Text);
  }

  private takeCharacters(text: string): void {
    for (let index = 0; index < text.length; index += 2)
      this.mix(text.charCodeAt(index), index + 1 < text.length ? text.charCodeAt(index + 1) : 0);
    this.mix(text.length, Kind.Text);
  }

  /** An object's digest does not depend on where it stands, so that it can be remembered. */
  private digestOf(value: object): Digest {
    const { low, high } = this;
    this.met.set(value, CYCLE);
    this.low = this.high = 0;
    if (Array.isArray(value)) this.takeItems(value);
    else if (value.constructor === Object) this.takeFields(value as Record<string, unknown>);
    else if (value instanceof Float64Array) this.takeWords(wordsOf(value), true);
    else if (value instanceof Float32Array) this.takeWords(wordsOf(new Float64Array(value)), true);
    else if (value instanceof Int32Array) this.takeWords(value, false);
    else if (value instanceof Uint8Array) this.takeWords(new Int32Array(value), false);
    else if (Symbol.iterator in value) this.takeItems([...(value as Iterable<unknown>)]);
    else this.takeFields(value as Record<string, unknown>);
    const digest = this.digest();
    (isConstant(value) ? remembered : this.met).set(value, digest);
    this.low = low;
    this.high = high;
    return digest;
  }

  /** Each pair of words is scrambled with its place and summed, so that none waits for the one before it. */
  private takeWords(words: Int32Array, areDoubles: boolean): void {
    let low = 0;
    let high = 0;
    for (let index = 1; index < words.length; index += 2) {
      const isNaN = areDoubles && (words[index] & QUIET_NAN) === QUIET_NAN;
      const first = scramble((isNaN ? 0 : words[index - 1]) + Math.imul(index, GOLDEN));
      const second = scramble((isNaN ? QUIET_NAN : words[index]) ^ first);
      low = (low + (first ^ (second >>> 7))) | 0;
      high = (high + second) | 0;
    }
    this.mix(low, high);
    this.mix(words.length % 2 ? words[words.length - 1] : 0, areDoubles ? ~words.length : words.length);
  }

  private takeItems(items: readonly unknown[]): void {
    for (const item of items) this.take(item);
    this.mix(0, Kind.List);
  }

  private takeFields(fields: Record<string, unknown>): void {
    let lowSum = 0;
    let highSum = 0;
    for (const key in fields) {
      const field = fields[key];
      if (field === undefined) continue;
      this.low = wordOfKey(key);
      this.high = key.length;
      this.take(field);
      lowSum = (lowSum + this.low) | 0;
      highSum = (highSum + this.high) | 0;
    }
    this.low = lowSum;
    this.high = highSum;
    this.mix(0, Kind.Object);
  }
}
