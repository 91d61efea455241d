import { spawnSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { on, once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { edgesOf, leastClearance, readRows } from '../../bench/yardstick.ts';
import { ring } from '../world/track/invariants.ts';
import { execute, workspace } from './echelon.ts';
import { parseScr, scrAction } from './scr-bot.ts';

/** An anticlockwise oval that lies wholly above the x axis, and is wider on the left. */
const OVAL = Array.from({ length: 150 }, (_, index) => [
  160 * Math.cos((index * Math.PI) / 75),
  200 + 80 * Math.sin((index * Math.PI) / 75),
  4,
  7,
]);
const files = { 'oval.csv': `# x_m,y_m,w_tr_right_m,w_tr_left_m\n${OVAL.join('\n')}\n` };

async function serve(echelon, ...args) {
  const done = echelon('serve', '--port', '0', '--json', ...args);
  let said = '';
  for await (const [text] of on(done.child.stderr, 'data')) {
    if ((said += text).includes(args.includes('--watch') ? '?watch' : '\n')) break;
  }
  const [, port] = said.match(/udp:\/\/127\.0\.0\.1:(\d+)/);
  const socket = createSocket('udp4');
  onTestFinished(() => void socket.close());
  const send = (text) => socket.send(text, Number(port), '127.0.0.1');
  return { done, port, said, socket, send, result: async () => JSON.parse((await done).stdout) };
}

test("race reports each car's laps, and its trace and recording agree with it", async () => {
  const { echelon, read } = workspace(files);
  const { stdout } = await echelon(
    ...'race oval.csv --cars 3 --laps 2 --json --trace t.csv --trace-every 60 --record r.json'.split(' '),
  );
  const { cars, ticks, hash } = JSON.parse(stdout);
  expect(cars.map(({ id, laps, wallHits }) => [id, laps.length, wallHits])).toEqual([
    [0, 2, 0],
    [1, 2, 0],
    [2, 2, 0],
  ]);
  expect(cars.map(({ position }) => position).sort()).toEqual([1, 2, 3]);
  expect(read('t.csv').trim().split('\n').length).toBe(1 + 3 * (1 + Math.floor(ticks / 60)));
  expect(JSON.parse((await echelon('run', 'r.json', '--json')).stdout).hash).toBe(hash);
});

test("race loads a user's TypeScript driver, stops at its time limit, and explains a bad one", async () => {
  const { echelon } = workspace({
    'idle.ts': 'export default { drive: (): object => ({}) };',
    'empty.ts': 'export default {};',
    'faulty.ts': 'export default { drive() { throw new Error("oops"); } };',
  });
  const drivers = `${resolve('examples/drivers/centre-line.ts')},idle.ts`;
  const { status, stdout, stderr } = await echelon(
    'race',
    'meadow',
    '--driver',
    drivers,
    ...'--cars 2 --laps 1 --time-limit 60 --json'.split(' '),
  );
  expect(JSON.parse(stdout)).toMatchObject({
    finished: false,
    cars: [
      { driver: 'centre-line', laps: [expect.any(Number)] },
      { driver: 'idle', laps: [] },
    ],
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('time limit')]);
  expect((await echelon(...'race meadow --driver line,parked --cars 2 --laps 1'.split(' '))).status).toBe(0);
  for (const [driver, cause] of [
    ['empty.ts', 'drive function'],
    ['faulty.ts', 'faulty.ts:1'],
    ['fast', 'choose from flags'],
  ]) {
    expect(await echelon('race', 'meadow', '--driver', driver)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  }
});

test("line writes in the track file's frame, and a failure leaves the old file", async () => {
  const { echelon, folder, read } = workspace(files);
  expect((await echelon('line', 'oval.csv', '--width', '2', '--out', 'line.csv')).status).toBe(0);
  const rows = readRows(`${folder}/line.csv`);
  expect(leastClearance(rows, edgesOf(OVAL))).toBeCloseTo(1, 1);
  expect(rows.every(([, , , , curvature, speed]) => curvature > -0.002 && speed > 20)).toBe(true);
  expect(rows.at(-1).slice(0, 2)).not.toEqual(rows[0].slice(0, 2));
  const before = read('line.csv');
  expect(await echelon('line', 'oval.csv', '--width', '12', '--out', 'line.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('does not fit'),
  });
  expect((await echelon('line', 'oval.csv', '--out', 'oval.csv')).status).toBe(2);
  expect([read('line.csv'), read('oval.csv')]).toEqual([before, files['oval.csv']]);
});

test.each([
  ['f1tenth', ';', 0, [0, 2 * Math.PI]],
  ['tum', '; ', Math.PI / 2, [-Math.PI, Math.PI]],
])('line writes the %s format', async (format, separator, zero, [least, most]) => {
  const { echelon, read } = workspace(files);
  await echelon('line', 'oval.csv', '--format', format, '--out', 'line.csv');
  const [id, digest, header, ...lines] = read('line.csv').trimEnd().split('\n');
  expect(`${id}${digest}`).toMatch(/^# [\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}# [\da-f]{40}$/);
  expect(header).toBe('# s_m; x_m; y_m; psi_rad; kappa_radpm; vx_mps; ax_mps2');
  expect(
    lines.flatMap((line) => line.split(separator)).filter((cell) => !/^-?\d+\.\d{7}$/.test(cell)),
  ).toEqual([]);
  const rows = lines.map((line) => line.split(separator).map(Number));
  expect(rows.at(-1).slice(1)).toEqual(rows[0].slice(1));
  rows.slice(1).forEach(([s, x, y, psi, , speed], index) => {
    const [lastS, lastX, lastY, lastPsi, kappa, lastSpeed, gain] = rows[index];
    expect(psi >= least && psi <= most).toBe(true);
    expect(x - lastX).toBeCloseTo((s - lastS) * Math.cos(psi + zero), 1);
    expect(y - lastY).toBeCloseTo((s - lastS) * Math.sin(psi + zero), 1);
    expect(Math.sin(psi - lastPsi)).toBeCloseTo(kappa * (s - lastS), 2);
    expect(speed ** 2 - lastSpeed ** 2).toBeCloseTo(2 * gain * (s - lastS), 3);
  });
});

test('a learner finishes its lap over a socket, resets with a large seed, and is truncated', async () => {
  const { socket, send, result } = await serve(
    workspace({ 'ring.json': { centre: ring(30, 40), width: 12 } }).echelon,
    ...'ring.json --lockstep --laps 1 --time-limit 20 --rays 1'.split(' '),
  );
  const ask = async (message) => {
    send(JSON.stringify(message));
    return JSON.parse((await once(socket, 'message'))[0]);
  };
  const episode = async (seed, policy) => {
    let [told, total] = [await ask({ type: 'reset', seed }), 0];
    while (!told.terminated && !told.truncated) total += (told = await ask(policy(told))).reward;
    return { ...told, total };
  };
  const lap = await episode(1, ({ speed }) => ({ throttle: 13 - speed, wheel: -105 }));
  expect(lap).toMatchObject({ terminated: true, finished: true, total: expect.closeTo(193, 0) });
  expect(await episode(2 ** 32 - 1, () => ({}))).toMatchObject({ truncated: true, tick: 1200, total: 0 });
  send('{"type":"quit"}');
  expect((await result()).ticks).toBe(1200);
});

test.for([
  ['TypeScript', process.execPath, '--import', 'tsx', 'examples/clients/client.ts'],
  ['Python', 'python3', 'examples/clients/client.py'],
])(
  'the %s client laps over a socket against a CPU car, and the recording replays',
  async ([, program, ...args], { skip }) => {
    skip(spawnSync(program, ['--version']).status !== 0, `${program} is not installed`);
    const { echelon } = workspace(files);
    const { port, result } = await serve(
      echelon,
      ...'oval.csv --lockstep --laps 1 --cpu 1 --noise some --record r.json'.split(' '),
    );
    expect(await execute(program, [...args, port])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('lap 1'),
    });
    const { cars, hash } = await result();
    expect(cars[0]).toMatchObject({ driver: 'outside', laps: [expect.any(Number)], wallHits: 0 });
    expect(JSON.parse((await echelon('run', 'r.json', '--json')).stdout).hash).toBe(hash);
  },
);

test('an SCR bot laps over a socket at 50 messages to the second', async () => {
  const { socket, send, result } = await serve(
    workspace().echelon,
    ...'meadow --protocol scr --lockstep --laps 1'.split(' '),
  );
  send('SCR(init -90 -75 -60 -45 -30 -20 -15 -10 -5 0 5 10 15 20 30 45 60 75 90)');
  const seen = [];
  for await (const [datagram] of on(socket, 'message')) {
    if (datagram.includes('***shutdown***')) break;
    if (datagram.includes('***identified***')) continue;
    expect(datagram.length).toBeLessThan(1000);
    seen.push(parseScr(datagram.toString()));
    send(scrAction(seen.at(-1)));
  }
  expect(seen[50].curLapTime).toBe(1);
  expect(Math.max(...seen.map(({ gear }) => gear))).toBeGreaterThan(1);
  expect((await result()).cars[0]).toMatchObject({
    laps: [expect.closeTo(seen.at(-1).lastLapTime, 3)],
    wallHits: 0,
  });
});

test('in real time the race runs unasked, is streamed to the page, and ends politely', async () => {
  const { done, said, socket, send, port, result } = await serve(workspace().echelon, 'meadow', '--watch');
  expect(await workspace().echelon('serve', 'meadow', '--port', port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already in use'),
  });
  const stream = await fetch(new URL('watch', said.match(/http:\S+/)[0]));
  const start = performance.now();
  for (const text of ['{"throttle":1}', 'hello']) send(text);
  while (JSON.parse((await once(socket, 'message'))[0]).tick < 30);
  await setTimeout(20);
  done.child.kill('SIGINT');
  const { ticks, dropped } = await result();
  expect(ticks).toBeLessThan(2 + ((performance.now() - start) * 60) / 1000);
  expect(dropped.malformed).toBe(1);
  expect(await stream.text()).toMatch(/^event: setup\n.*\n\nevent: ticks\n.*"do":"drive"/);
});
