import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Host } from '../../src/cli/serve-host.ts';
import { jsonProtocol } from '../../src/formats/protocols/json.ts';
import { scrProtocol } from '../../src/formats/protocols/scr.ts';
import { Simulation } from '../../src/index.ts';
import { parseScr } from './scr-bot.ts';

const JOIN = { type: 'join' };

function hosting(protocol, { lockstep = true, cars = [{}] } = {}) {
  const clock = { now: 0 };
  const host = new Host({
    protocol,
    lockstep,
    timeoutMs: 10_000,
    log() {},
    onFinish() {},
    begin: (seed) =>
      new Simulation({
        seed,
        track: 'meadow',
        tickRate: protocol.tickRate,
        cars: cars.map((car) => ({ model: 'bicycle', manual: true, ...car })),
      }),
  });
  const client = (address, slot) => {
    const inbox = [];
    const peer = { address, slot, send: (text) => inbox.push(text) };
    const send = (message) =>
      host.receive(
        Buffer.from(typeof message === 'string' ? message : JSON.stringify(message)),
        peer,
        clock.now,
      );
    return { inbox, send, last: () => (protocol === jsonProtocol ? JSON.parse : parseScr)(inbox.at(-1)) };
  };
  return { host, clock, client, controls: (car = 0) => host.sim.race.cars[car].manual };
}

describe('json', () => {
  test('lockstep starts when every car has a client, and waits for each answer', () => {
    const { host, client, controls } = hosting(jsonProtocol, { cars: [{}, {}] });
    const [a, b] = [client('a'), client('b')];
    a.send(JOIN);
    expect(a.inbox).toEqual([]);
    b.send(JOIN);
    a.send({ throttle: 1, wheel: 360, aim: { front: 99 } });
    expect(host.sim.tick).toBe(0);
    b.send({ brake: 0.5, direction: 'reverse' });
    expect([a.last(), b.last()]).toMatchObject([
      { car: 0, tick: 1 },
      { car: 1, tick: 1 },
    ]);
    expect([controls(0), controls(1)]).toMatchObject([
      { throttle: 1, steer: 0.5 },
      { brake: 0.5, reverse: true },
    ]);
    expect(a.last().lidars.front.angles[0]).toBeCloseTo(-Math.PI / 12, 3);
  });

  test('bad datagrams are counted, and move nothing', () => {
    const { host, client } = hosting(jsonProtocol);
    const driver = client('a');
    for (const message of [JOIN, { tick: 0 }]) driver.send(message);
    const hash = host.sim.hash();
    for (const message of [
      '',
      '{',
      '[]',
      '{"throttle":1e999}',
      { throttle: '1' },
      { gas: 1 },
      { throttle: 1, aim: { roof: 1 } },
    ])
      driver.send(message);
    driver.send(' '.repeat(3000));
    for (const tick of [0, 2]) driver.send({ throttle: 1, tick });
    for (const message of [{ throttle: 1 }, { type: 'reset' }, { type: 'quit' }]) client('b').send(message);
    expect(host.dropped).toEqual({ malformed: 7, oversized: 1, late: 2, foreign: 3, flood: 0 });
    expect(host.sim.hash()).toBe(hash);
  });

  test('a flood is cut off for the rest of its second, but lockstep may run at any rate', () => {
    const { host, clock, client } = hosting(jsonProtocol, { cars: [{ sensors: { lidars: {} } }] });
    const driver = client('a');
    for (let sent = 0; sent <= 2500; sent++) driver.send({});
    expect([host.sim.tick, host.dropped.flood]).toEqual([2500, 0]);
    for (let sent = 0; sent < 2500; sent++) driver.send('?');
    expect(host.dropped.flood).toBeGreaterThan(499);
    clock.now += 1000;
    driver.send({});
    expect(host.sim.tick).toBe(2501);
  });

  test('in real time a silent client keeps its controls, then brakes, then loses its car', () => {
    const { host, clock, client, controls } = hosting(jsonProtocol, { lockstep: false });
    client('a').send({ throttle: 1 });
    host.advance((clock.now = 900));
    expect(controls()).toMatchObject({ throttle: 1 });
    host.advance((clock.now = 1100));
    client('b').send({ throttle: 0.5 });
    expect(controls()).toMatchObject({ throttle: 0, brake: 1 });
    host.advance((clock.now = 10_100));
    expect(host.sim.tick).toBe(2);
    client('b').send({ throttle: 0.5 });
    expect(controls()).toMatchObject({ throttle: 0.5 });
  });

  test('lockstep goes on without a silent client, which can come back', () => {
    const { host, clock, client, controls } = hosting(jsonProtocol, { cars: [{}, {}] });
    const [a, b] = [client('a'), client('b')];
    for (const each of [a, b]) each.send(JOIN);
    a.send({});
    host.advance((clock.now = 10_001));
    a.send({});
    expect([host.sim.tick, controls(1).brake]).toEqual([2, 1]);
    b.send({ tick: 0 });
    a.send({});
    expect([host.sim.tick, b.last().tick]).toEqual([2, 2]);
    b.send({ tick: 2, throttle: 1 });
    expect([host.sim.tick, controls(1).throttle]).toEqual([3, 1]);
  });

  test("only the first car's client can reset, and quitting frees a car at once", () => {
    const { host, client } = hosting(jsonProtocol, { cars: [{}, {}] });
    const [a, b, c] = [client('a'), client('b'), client('c')];
    for (const each of [a, b, a, b]) each.send({});
    b.send({ type: 'reset' });
    expect(host.sim.tick).toBe(1);
    a.send({ type: 'reset', seed: 9 });
    expect([host.sim.setup.seed, a.last().tick, b.last().tick]).toEqual([9, 0, 0]);
    b.send({ type: 'quit' });
    c.send(JOIN);
    expect(c.last()).toMatchObject({ car: 1, tick: 0 });
  });
});

describe('scr', () => {
  const joined = (cars) => {
    const made = hosting(scrProtocol, { cars });
    const bot = made.client('a', 0);
    bot.send(`SCR(init ${[-90, 90, ...Array(17).fill(0)].join(' ')})`);
    return { ...made, bot };
  };

  test('the handshake and the message have the form that bots expect', () => {
    const { bot } = joined();
    bot.send('SCR(init)');
    expect(bot.inbox.length).toBe(2);
    expect(bot.inbox[0]).toBe('***identified***\0');
    expect(bot.inbox[1].at(-1)).toBe('\0');
    expect(bot.inbox[1].slice(0, -1)).toMatch(/^(\(\w+( -?[\d.]+)+\))+$/);
    expect(Object.keys(bot.last()).join(' ')).toBe(
      'angle curLapTime damage distFromStart distRaced fuel gear lastLapTime opponents racePos rpm speedX speedY speedZ track trackPos wheelSpinVel z focus',
    );
    expect(['opponents', 'track', 'wheelSpinVel', 'focus'].map((name) => bot.last()[name].length)).toEqual([
      36, 19, 4, 5,
    ]);
  });

  test('left is positive, but rangefinders and sectors run clockwise', () => {
    const rival = { manual: false, driver: 'parked', distance: 60, offset: 2 };
    const { bot, host } = joined([{ distance: 40, offset: -2, turned: 0.2, speed: 10 }, rival]);
    const { angle, trackPos, track, opponents, speedX } = bot.last();
    expect(angle).toBeCloseTo(0.2, 2);
    expect(trackPos).toBeCloseTo(2 / (host.sim.race.track.width / 2), 1);
    expect(track[1] - track[0]).toBeCloseTo(4 / Math.cos(0.2), 1);
    expect(opponents.findIndex((range) => range < 200)).toBe(17);
    expect(speedX).toBeCloseTo(36);
    bot.send('(steer .5)');
    expect(host.sim.race.cars[0].steerAngle).toBeCloseTo(-0.5 * 0.366519, 6);
  });

  test('gears, focus and restarts', () => {
    const { bot, controls, host } = joined();
    bot.send('(accel 1)(focus 0)');
    expect([controls().throttle, bot.last().gear, bot.last().focus[2]]).toEqual([1, 1, bot.last().track[2]]);
    bot.send('(accel 1)(gear 0)\0');
    expect([controls().throttle, bot.last().focus[2]]).toEqual([0, -1]);
    bot.send('(accel 1) (gear -1.000) (steer -.5)');
    expect(controls().reverse).toBe(true);
    for (const message of ['(meta 1)', '(accel 1)']) bot.send(message);
    expect([bot.inbox.at(-1), host.sim.tick, host.dropped.foreign]).toEqual(['***restart***\0', 0, 1]);
  });
});

test.each([
  [
    'json',
    jsonProtocol,
    undefined,
    [
      '{',
      '}',
      '"throttle":',
      '"aim":',
      '"__proto__":',
      '"front":',
      '"tick":',
      '"type":',
      '"join"',
      'null',
      '1',
      '-1e308',
      ',',
    ],
  ],
  [
    'scr',
    scrProtocol,
    0,
    ['(', ')', '(accel', '(steer', '(gear', '(focus', '(init', ' 1', ' -.5', ' 1e308', ' nan', ' 1)', '\0'],
  ],
])('no text upsets a %s race', (_, protocol, slot, words) => {
  const { host, client } = hosting(protocol);
  const driver = client('a', slot);
  driver.send(protocol === jsonProtocol ? JOIN : 'SCR(init)');
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...words), maxLength: 6 }),
  );
  for (const text of fc.sample(texts, { seed: 1, numRuns: 1900 }))
    driver.send(protocol === jsonProtocol && text.length % 2 === 0 ? `{${text}}` : text);
  expect(host.sim.tick).toBeGreaterThan(0);
  expect(driver.inbox.join()).not.toMatch(/NaN|Infinity|null/);
});
