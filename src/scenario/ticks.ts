/** The nearest tick, so that a time such as 1.1 s does not slip a tick through rounding. */
export function tickAt(time: number, tickRate: number): number {
  return Math.round(time * tickRate);
}
