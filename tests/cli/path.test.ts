import { expect, test } from 'vitest';
import { workspace } from './echelon.ts';

const files = {
  'wall.map': 'type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n',
  'wall.scen': 'version 1\n0\twall.map\t5\t3\t0\t0\t4\t0\t6\n0\twall.map\t5\t3\t0\t0\t2\t0\t0\n',
  'trip.csv': 'start_x,start_y,goal_x,goal_y\n1,1,4,1\n',
  'open.json': { version: 1, duration: 1, map: { size: [5, 3] } },
};

test('answers a .scen file between cell centres', async () => {
  const { status, stdout } = await workspace(files).echelon(
    'path',
    'wall.map',
    '--queries',
    'wall.scen',
    '--repeat',
    '3',
    '--json',
  );
  const { buildMs, queryMs, paths } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(Math.min(buildMs, queryMs)).toBeGreaterThan(0);
  expect(paths).toMatchObject([
    {
      status: 'found',
      points: [
        [0.5, 0.5],
        [2, 2],
        [3, 2],
        [4.5, 0.5],
      ],
    },
    { status: 'goalInWall' },
  ]);
});

test('takes surfaces, a team and a speed, and reports costs and links', async () => {
  const map = {
    size: [5, 3],
    obstacles: [{ rect: [2, 0, 1, 3], openTo: [1] }],
    links: [{ name: 'tunnel', from: [1, 2], to: [4, 2], seconds: 10 }],
  };
  const { echelon } = workspace({ ...files, 'gate.json': { version: 1, duration: 1, map } });
  const ask = (...options) => echelon('path', 'gate.json', '--queries', 'trip.csv', '--json', ...options);
  const pathWith = async (...options) => JSON.parse((await ask(...options)).stdout).paths[0];
  expect(await pathWith('--speed', '2')).toMatchObject({ cost: 11, links: [{ index: 1, name: 'tunnel' }] });
  expect(await pathWith('--team', '1', '--surfaces', 'ground=0.5')).toMatchObject({ length: 3, cost: 6 });
  const { stdout, stderr } = await ask('--team', '1', '--surfaces', 'ground=1; Ground=1');
  expect([JSON.parse(stdout).paths[0].cost, stderr]).toEqual([3, '']);
  expect(await ask('--surfaces', 'mud')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/NAME=FACTOR/),
  });
});

test('takes a width, and the map of a scenario', async () => {
  const { echelon } = workspace(files);
  expect((await echelon('path', 'wall.map', '--queries', 'trip.csv', '--width', '1.5')).stdout).toContain(
    'cutOff',
  );
  expect((await echelon('path', 'open.json', '--queries', 'trip.csv', '--width', '1.5')).stdout).toContain(
    '1 of 1 found',
  );
});

test('bad input gives status 2 and names the place', async () => {
  const { echelon } = workspace({ ...files, 'bad.map': files['wall.map'].replace('@', '?') });
  expect(await echelon('path', 'bad.map', '--queries', 'trip.csv', '--json')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('bad.map: line 5: unknown cell "?" in column 3'),
  });
  expect((await echelon('path', 'wall.map', '--queries', 'trip.csv', '--width', '-1')).status).toBe(2);
});
