import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { ServedRace } from '../../src/cli/serve-host.ts';
import { jsonProtocol } from '../../src/formats/protocols/json.ts';
import { scrProtocol } from '../../src/formats/protocols/scr.ts';
import { RaceEnvironment, Simulation } from '../../src/index.ts';
import { parseScr } from './scr-bot.ts';

const JOIN = { type: 'join' };

function hosting(protocol, { lockstep = true, cars = [{}], ...rules } = {}) {
  const clock = { now: 0 };
  const onFinish = vi.fn();
  const host = new ServedRace({
    protocol,
    lockstep,
    timeoutMs: 10_000,
    log() {},
    onFinish,
    ...rules,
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
  return { host, clock, client, onFinish, controls: (car = 0) => host.sim.race.cars[car].manual };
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

describe('a learner over json', () => {
  const playOut = (learner, action = { throttle: 1 }) => {
    const told = [];
    do {
      learner.send(action);
      told.push(learner.last());
    } while (!told.at(-1).terminated && !told.at(-1).truncated);
    return told;
  };

  test.each([
    [{ seconds: 1 }, { truncated: true, terminated: false, tick: 60 }],
    [{ endOnHit: true }, { truncated: false, terminated: true, wallHits: 1 }],
  ])('is told what the library tells it, under %j', (rules, ending) => {
    const learner = hosting(jsonProtocol, rules).client('a');
    const race = new RaceEnvironment({ track: 'meadow' }, rules);
    const action = { throttle: 1, wheel: 90 };
    for (const seed of [0xffffffff, 0x80000000, -5]) {
      learner.send({ type: 'reset', seed });
      race.reset(seed);
      expect(learner.last()).toMatchObject({ tick: 0, reward: 0, terminated: false, truncated: false });
      const told = playOut(learner, action);
      const feedback = ({ reward, terminated, truncated }) => [reward, terminated, truncated];
      expect(told.map(feedback)).toEqual(told.map(() => feedback(race.step(action))));
      expect(told.at(-1)).toMatchObject(ending);
    }
  });

  test('may think for as long as it likes between episodes, and ends the server by quitting', () => {
    const { host, clock, client, onFinish } = hosting(jsonProtocol, { seconds: 0.1 });
    const learner = client('a');
    learner.send({ type: 'reset' });
    playOut(learner);
    host.advance((clock.now = 1e6));
    learner.send({ type: 'reset' });
    expect(playOut(learner)).toHaveLength(6);
    expect(onFinish).not.toHaveBeenCalled();
    learner.send({ type: 'quit' });
    expect(onFinish).toHaveBeenCalled();
  });

  test.each([
    ['drives on', ({ driver }) => driver.send({ throttle: 0.5 })],
    ['falls silent, having never reset', ({ host }) => host.advance(10_000)],
  ])('the server ends if the client %s', (_, act) => {
    const { host, client, onFinish } = hosting(jsonProtocol, { seconds: 0.1 });
    const driver = client('a');
    playOut(driver);
    const hash = host.sim.hash();
    expect(onFinish).not.toHaveBeenCalled();
    act({ host, driver });
    expect(onFinish).toHaveBeenCalled();
    expect(host.sim.hash()).toBe(hash);
  });

  test.each([
    ['join', 17],
    ['reset', 5000],
  ])(
    'after a %s, an action that crossed with the end in real time allows a reset %i ms later',
    (type, ms) => {
      const { host, clock, client, onFinish } = hosting(jsonProtocol, { seconds: 0.1, lockstep: false });
      const learner = client('a');
      learner.send(JOIN);
      learner.send({ type });
      while (!learner.last().truncated) host.advance((clock.now += 17));
      learner.send({ throttle: 1 });
      host.advance((clock.now += ms));
      learner.send({ type: 'reset' });
      host.advance((clock.now += 2000));
      expect([learner.last().tick, onFinish.mock.calls]).toEqual([1, []]);
    },
  );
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

  const hold = (bot, action, seconds) =>
    Array.from({ length: seconds * 50 }, () => (bot.send(action), bot.last()));

  test.each(['(gear 0)', '(gear 1)(clutch 1)'])(
    'with %s the engine revs to the limiter, and falls back',
    (free) => {
      const { bot } = joined();
      const revs = hold(bot, `(accel 1)${free}`, 1).map(({ rpm }) => rpm);
      expect(revs).toEqual(revs.toSorted((a, b) => a - b));
      expect([revs[0] < 2000, revs.at(-1), bot.last().speedX]).toEqual([true, 9150, 0]);
      expect(hold(bot, free, 2).at(-1).rpm).toBe(1000);
    },
  );

  test.each([1, 0.1])('at scale %f the limiter holds the speed in a low gear, until a change up', (scale) => {
    const { bot } = joined([{ scale }]);
    const first = hold(bot, '(accel 1)(gear 1)', 3);
    expect(Math.min(...first.map(({ rpm }) => rpm))).toBeGreaterThan(3000);
    expect(first.at(-1).rpm).toBeGreaterThan(9000);
    expect(first.at(-1).speedX / Math.sqrt(scale)).toBeCloseTo(86, -0.5);
    expect(hold(bot, '(accel 1)(gear 2)', 1).at(-1).speedX / Math.sqrt(scale)).toBeGreaterThan(110);
  });

  test('the limiter works between the answers of a slow bot', () => {
    const { host, clock, client } = hosting(scrProtocol, { lockstep: false, cars: [{ speed: 22 }] });
    const bot = client('a', 0);
    for (const message of ['SCR(init)', '(accel 1)']) bot.send(message);
    for (let tick = 0; tick < 45; tick++) host.advance((clock.now += 20));
    expect(bot.last().speedX).toBeCloseTo(86, -0.5);
  });

  test('a car that touches a barrier reads as off the road, which ends an episode of gym_torcs', () => {
    const { bot } = joined();
    const seen = hold(bot, '(accel .5)(steer .3)', 3);
    const crash = seen.findIndex(({ damage }) => damage > 0);
    expect(seen.findIndex(({ track }) => Math.min(...track) < 0)).toBe(crash);
    expect(seen[crash].track).toEqual(Array(19).fill(-1));
    expect(seen[crash].trackPos).toBeGreaterThan(1);
    hold(bot, '(brake 1)', 1);
    expect(Math.min(...hold(bot, '(accel .3)(gear -1)', 1).at(-1).track)).toBeGreaterThan(0);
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

test('a late scr answer moves nothing', () => {
  const { host, client, controls } = hosting(scrProtocol, { cars: [{}, {}] });
  const [first, second] = [client('a', 0), client('b', 1)];
  for (const bot of [first, second]) bot.send('SCR(init)');
  first.send('(accel .5)(gear 1)');
  first.send('(accel 1)(gear -1)(steer 1)');
  second.send('(accel 0)');
  expect([host.sim.tick, host.dropped.late, first.last().gear]).toEqual([1, 1, 1]);
  expect(controls()).toMatchObject({ throttle: 0.5, steer: 0, reverse: false });
});
