import { expect, test } from 'vitest';
import { drill } from './drill.ts';
import { createDice } from './play/dice.ts';

/** Two fields, with a passage one cell wide that winds through the rock between them. */
function windingPassage(dice) {
  const cells = Array.from({ length: 22 }, () => [...'.'.repeat(14), ...'@'.repeat(16), ...'.'.repeat(14)]);
  for (let x = 14, y = 4 + dice.below(14); x < 30;) {
    for (let run = 2 + dice.below(5); run > 0 && x < 30; run--) cells[y][x++] = '.';
    const next = Math.max(2, Math.min(19, y - 7 + dice.below(15)));
    for (; x < 29 && y !== next; y += Math.sign(next - y)) cells[y][x] = '.';
  }
  return cells.map((row) => row.join(''));
}

/** A squad in each corner, on its way to the opposite one. */
function crossing(dice, cellSize, radii) {
  const grid = windingPassage(dice);
  const corners = [
    [7, 6],
    [37, 6],
    [7, 16],
    [37, 16],
  ].map(([x, y]) => [x * cellSize, y * cellSize]);
  const units = corners.map((at, index) => ({
    name: `squad${index}`,
    at,
    count: 4 + dice.below(10),
    radius: dice.pick(radii),
    team: dice.below(2),
  }));
  const names = units.map(({ name }) => name);
  const { sim, run, arrive, heard } = drill(
    { map: { grid, cellSize }, units },
    names.map((name, index) => ({ do: 'move', units: name, to: corners[3 - index] })),
  );
  return {
    run,
    turnBack: (index) =>
      sim.issue({ do: 'move', units: names[index], to: [corners[index][0], 11 * cellSize] }),
    finish: () => ({ hasArrived: arrive(names, 100 * cellSize), isBlocked: heard().includes('blocked') }),
  };
}

test.each([
  ['one size', 1.5, [0.5]],
  ['several sizes', 2.2, [0.35, 0.5, 0.7, 0.9]],
])('squads of %s get through a winding passage from both ends', (_, cellSize, radii) => {
  for (let seed = 1; seed <= 13; seed++) {
    const { finish } = crossing(createDice(seed, 0), cellSize, radii);
    expect({ seed, ...finish() }).toEqual({ seed, hasArrived: true, isBlocked: false });
  }
});

test('squads that are turned back inside a winding passage get out, and the others get through', () => {
  // From 81 on, some are behind the start of their new corridor, among those who come the other way.
  for (const seed of [1, 2, 3, 9, 21, 27, 81, 88, 109, 114, 128, 134]) {
    const dice = createDice(seed, 0);
    const { run, turnBack, finish } = crossing(dice, 1.5, [0.5]);
    for (const index of [dice.pick([0, 2]), dice.pick([1, 3])]) {
      run(dice.between(5, 15));
      turnBack(index);
    }
    expect({ seed, ...finish() }).toEqual({ seed, hasArrived: true, isBlocked: false });
  }
});

test.each([8, 11, 13])(
  'two squads that are ordered against each other after %d s in a tunnel both get out',
  (seconds) => {
    const grid = Array.from(
      { length: 21 },
      (_, y) => '.'.repeat(14) + (y === 10 ? '.' : '@').repeat(30) + '.'.repeat(14),
    );
    const units = [
      { name: 'first', at: [10, 15.75], count: 5 },
      { name: 'second', at: [10, 5], count: 8 },
      { name: 'oncoming', at: [77, 15.75], count: 8 },
    ];
    const { sim, run, arrive, heard } = drill({ map: { grid, cellSize: 1.5 }, units });
    const send = (name, to, wait) => {
      sim.issue({ do: 'move', units: name, to });
      run(wait);
    };
    send('first', [77, 26], 2);
    send('second', [77, 5], 1);
    send('oncoming', [10, 26], seconds - 3);
    send('first', [10, 15], 1);
    send('second', [77, 7], 1);
    expect(arrive(['first', 'second', 'oncoming'], 120)).toBe(true);
    expect(heard()).not.toContain('blocked');
  },
);
