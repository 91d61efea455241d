import { scramble } from './hash.ts';

/** Plain data, so that a snapshot copies it with everything else. */
export interface Random {
  state: number;
}

/** Each `stream` of one seed is its own sequence, so one user of chance does not disturb another. */
export function createRandom(seed: number, stream: number = 0): Random {
  return { state: scramble(scramble(seed | 0) + stream) };
}

/** From 0 up to, but not including, 1. */
export function nextFloat(random: Random): number {
  random.state = (random.state + 0x9e3779b9) | 0;
  return (scramble(random.state) >>> 0) / 0x100000000;
}

export function nextBetween(random: Random, low: number, high: number): number {
  return low + (high - low) * nextFloat(random);
}
