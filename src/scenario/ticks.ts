/** The nearest tick, so that a time such as 1.1 s does not slip a tick through rounding. */
export function tickAt(time: number, tickRate: number): number {
  return Math.round(time * tickRate);
}

/** Four decimals are easy to read, and still name one tick at the highest tick rate. */
export function timeOf(tick: number, tickRate: number): number {
  return Math.round((tick / tickRate) * 1e4) / 1e4;
}
