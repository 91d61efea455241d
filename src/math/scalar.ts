export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function square(value: number): number {
  return value * value;
}

/** `Math.hypot` is slow and may round differently between engines; `sqrt` is exact everywhere. */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
