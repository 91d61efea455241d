import { expect, test } from 'vitest';
import { assignmentOf, redealPlaces } from '../../../src/ai/formation/group/places.ts';
import { Mode, setMode } from '../../../src/ai/formation/member/mode.ts';
import { drill } from './drill.ts';

test('a host keeps half of a door, and does not go in single file, for a few who come toward it', () => {
  const { sim, of, run } = drill(
    {
      map: { size: [110, 60], obstacles: [{ rect: [44, 0, 2, 27] }, { rect: [44, 33, 2, 27] }] },
      units: [
        { name: 'host', count: 100, at: [30, 30] },
        { name: 'few', count: 6, at: [76, 34], speed: 1, team: 1 },
      ],
    },
    [
      { do: 'move', units: 'host', to: [95, 30], formation: { shape: 'line', width: 24 } },
      { do: 'move', units: 'few', to: [52, 34] },
    ],
  );
  // In single file they would take 29 s.
  expect(run(18, () => sim.tick % 6 === 0 && of('host').every(({ x }) => x > 46))).toBe(true);
});

test('two who lock each other in among strangers get out, and leave them where they stood', () => {
  const strangers = [
    [-1.07, -0.57],
    [1.07, -0.57],
    [-1.07, 0.57],
    [1.07, 0.57],
    [0, 0.63],
  ];
  const { run, arrive, heard, of } = drill(
    {
      units: [
        {
          name: 'pair',
          positions: [
            [-0.5, 0],
            [0.5, 0],
          ],
        },
        { name: 'strangers', positions: strangers, radius: 0.3, team: 1 },
      ],
    },
    [{ do: 'move', units: 'pair', to: [0, -15] }],
  );
  expect(arrive('pair', 45)).toBe(true);
  expect(heard()).not.toContain('blocked');
  run(10);
  of('strangers').forEach(({ x, y }, at) =>
    expect(Math.hypot(x - strangers[at][0], y - strangers[at][1])).toBeLessThan(0.1),
  );
});

// It takes a tick with no budget left between the request for a deal and the deal.
test('places are dealt on the march while a member waits for a plan of its own', () => {
  const { sim, run, arrive } = drill({ units: [{ count: 9, at: [0, 0] }] }, [
    { do: 'move', units: 'units', to: [30, 0] },
  ]);
  run(1);
  const { field } = sim.army;
  const [{ state, rows }] = [...field.groups.values()][0].cohorts;
  expect(state.kind).toBe('marching');
  setMode(field, rows[0], Mode.Await);
  redealPlaces(field, assignmentOf(state, undefined), rows);
  expect(arrive('units', 20)).toBe(true);
});

test('a file backs off from one that it has pressed into the corner of a tight bend', () => {
  const obstacles = [
    { rect: [0, 11.8, 15, 3] },
    { rect: [16.33, 0, 9, 15] },
    {
      polygon: [
        [11, 0],
        [16.33, 0],
        [16.33, 10.3],
        [11, 10.47],
      ],
    },
  ];
  const { sim, run, arrive } = drill(
    {
      map: { size: [25, 25], obstacles },
      units: [
        { name: 'first', positions: [[15.82, 10.83]], speed: 1 },
        {
          name: 'file',
          positions: [
            [15.5, 11.8],
            [15.82, 12.76],
            [15.5, 13.72],
            [15.82, 14.68],
          ],
        },
      ],
    },
    [{ do: 'move', units: 'file', to: [3, 6] }],
  );
  run(0.3);
  sim.issue({ do: 'move', units: 'first', to: [3, 3] });
  expect(arrive('file', 15)).toBe(true);
});
