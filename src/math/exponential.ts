// Repeatable stand-ins for the native functions, as in trig.ts.

export function exp(x: number): number {
  if (x < -746) return 0;
  if (x > 710) return Infinity;
  const doublings = Math.floor(x / Math.LN2 + 0.5);
  const rest = x - doublings * Math.LN2;
  let value = 1;
  for (let term = 13; term > 0; term--) value = 1 + (value * rest) / term;
  const factor = doublings > 0 ? 2 : 0.5;
  for (let left = Math.abs(doublings); left > 0; left--) value *= factor;
  return value;
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  let doublings = 0;
  let rest = x;
  for (; rest > Math.SQRT2; doublings++) rest /= 2;
  for (; rest < Math.SQRT1_2; doublings--) rest *= 2;
  const ratio = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let term = 21; term > 0; term -= 2) sum = 1 / term + sum * ratio * ratio;
  return doublings * Math.LN2 + 2 * ratio * sum;
}

/** For a base of zero or more. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  return exponent === 1 ? base : exp(exponent * log(base));
}
