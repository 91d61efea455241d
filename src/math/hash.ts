/** Spreads every bit of a 32-bit word over all the others (the MurmurHash3 finaliser). */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

const bits = new DataView(new ArrayBuffer(8));

/** A 64-bit digest of exact values. It tells runs apart; it is not cryptographic. */
export class Hasher {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  number(value: number): this {
    bits.setFloat64(0, value);
    this.low = scramble(this.low ^ bits.getInt32(0)) ^ this.high;
    this.high = (scramble(this.high ^ bits.getInt32(4)) + this.low) | 0;
    return this;
  }

  numbers(values: ArrayLike<number>, count: number = values.length): this {
    for (let index = 0; index < count; index++) this.number(values[index]);
    return this;
  }

  text(value: string): this {
    for (let index = 0; index < value.length; index++) this.number(value.charCodeAt(index));
    return this.number(value.length);
  }

  digest(): string {
    return [this.high, this.low].map((word) => (scramble(word) >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
