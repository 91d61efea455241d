import { createRandom, nextBetween } from '../../../../src/math/random.ts';

export function createDice(seed: number, stream: number) {
  const random = createRandom(seed, stream);
  /** In hundredths, so that a game is easy to read as a scenario. */
  const between = (low: number, high: number) => Math.round(100 * nextBetween(random, low, high)) / 100;
  const below = (count: number) => Math.floor(nextBetween(random, 0, count));
  const pick = <Choice>(choices: readonly Choice[]) => choices[below(choices.length)];
  const chance = (share: number) => nextBetween(random, 0, 1) < share;
  return { between, below, pick, chance };
}

export type Dice = ReturnType<typeof createDice>;
