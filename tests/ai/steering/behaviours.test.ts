import { expect, test } from 'vitest';
import {
  arrive,
  avoidance,
  blend,
  cohesion,
  createAgent,
  face,
  seek,
  separation,
  velocityMatching,
} from '../../../src/index.ts';
import { drill } from '../../sim/army/drill.ts';

const agentWith = (fields, ...neighbours) => ({
  ...createAgent(),
  ...fields,
  neighbourCount: neighbours.length,
  neighbours: neighbours.map((each) => ({
    vx: 0,
    vy: 0,
    radius: 0.5,
    kind: 'mate',
    distance: Math.hypot(each.dx, each.dy),
    ...each,
  })),
});
const velocityOf = (behaviour, agent) => {
  const out = { x: 0, y: 0 };
  behaviour(agent, out);
  return [out.x + 0, out.y + 0];
};

test('seek runs at a point to pass, and arrive slows for a place to stop', () => {
  const target = { x: 0, y: 0.25 };
  expect(velocityOf(seek, agentWith({ target, stopsAtTarget: false }))).toEqual([0, 3.5]);
  expect(velocityOf(arrive, agentWith({ target }))).toEqual([0, 1]);
  expect(velocityOf(arrive, agentWith({ targetVelocity: { x: 2, y: 0 } }))).toEqual([2, 0]);
});

test('the flocking terms push away, pull together and fall in step', () => {
  const agent = agentWith({}, { dx: 1.25, dy: 0, vy: 2 });
  expect(velocityOf(separation, agent)).toEqual([-1.75, 0]);
  expect(velocityOf(cohesion, agent)).toEqual([3.5, 0]);
  expect(velocityOf(velocityMatching, agent)).toEqual([0, 2]);
});

test('avoidance passes an oncoming unit on the right, and a stander on the open side', () => {
  const target = { x: 9, y: 0 };
  expect(
    velocityOf(avoidance, agentWith({ target }, { dx: 2, dy: 0, vx: -3, kind: 'traffic' }))[1],
  ).toBeGreaterThan(0);
  expect(velocityOf(avoidance, agentWith({ target }, { dx: 2, dy: 0.3, kind: 'firm' }))[1]).toBeLessThan(0);
});

test('face looks along the way, until the unit has all but stopped', () => {
  expect(face(createAgent(), { x: 0, y: 3 }, 1)).toBeCloseTo(Math.PI / 2);
  expect(face(createAgent(), { x: 0, y: 0.1 }, 1)).toBe(1);
});

test('a blend is the weighted sum, held to the top speed', () => {
  const term = (x, y, weight) => ({
    name: 'term',
    weight,
    behaviour: (_, out) => Object.assign(out, { x, y }),
  });
  const blended = (...terms) =>
    velocityOf((agent, out) => blend(terms, agent, out), agentWith({ stopsAtTarget: false }));
  expect(blended(term(1, 0, 2), term(0, 1, 0.5))).toEqual([2, 0.5]);
  expect(blended(term(7, 0, 1))).toEqual([3.5, 0]);
});

test("a user's behaviour bends the march by its weight, is explained, and does not stop the order ending", () => {
  const drift = (weight) => {
    const behaviours = { wind: (_, out) => void (out.y = 1) };
    const field = drill(
      { units: [{ positions: [[0, 0]] }] },
      [
        { do: 'setSteering', weights: { wind: weight } },
        { do: 'move', units: 0, to: [40, 0] },
      ],
      { behaviours },
    );
    field.run(3);
    expect(field.sim.army.explain(0)).toContainEqual({ name: 'wind', x: 0, y: weight });
    const { y } = field.centre(0);
    expect(field.arrive(0)).toBe(true);
    return y;
  };
  expect(drift(0)).toBe(0);
  expect(drift(1)).toBeGreaterThan(1.5);
});
