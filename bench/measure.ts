import { join } from 'node:path';

/**
 * Node's arguments to run a TypeScript file much as a user's built program runs. tsx would add 60 MB, and detach an
 * ArrayBuffer, after which V8 checks every use of a typed array in the process.
 */
export const LOADER = ['--expose-gc', join(import.meta.dirname, '../node_modules/jiti/lib/jiti-cli.mjs')];

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);
export const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** Milliseconds taken by each of `runs` calls. */
export function timeEach(runs: number, work: () => unknown): number[] {
  return Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
}

/** Prints a figure beside its target. A miss makes the run end with status 1. */
export function target(name: string, value: number, bound: { atLeast?: number; atMost?: number }): void {
  const met = value >= (bound.atLeast ?? -Infinity) && value <= (bound.atMost ?? Infinity);
  const wanted = bound.atLeast === undefined ? `≤ ${bound.atMost}` : `≥ ${bound.atLeast}`;
  console.log(`${met ? 'met   ' : 'MISSED'} ${name}: ${Number(value.toPrecision(4))} (target ${wanted})`);
  if (!met) process.exitCode = 1;
}

/** Milliseconds of work. On a busy machine the clock overstates it, and with helper threads the CPU time does. */
export function workOf(work: () => unknown): number {
  const [before, start] = [process.cpuUsage(), performance.now()];
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.min((user + system) / 1000, performance.now() - start);
}
