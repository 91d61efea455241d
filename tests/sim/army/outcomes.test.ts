import { describe, expect, test } from 'vitest';
import { UnitState } from '../../../src/world/unit-columns.ts';
import { apart, drill, span } from './drill.ts';

const block = (name, count, at, more = {}) => ({ name, count, at, ...more });
const move = (units, to, more = {}) => ({ do: 'move', units, to, ...more });
const DOOR = { size: [60, 30], obstacles: [{ rect: [29, 0, 2, 14] }, { rect: [29, 16, 2, 14] }] };
const SHUT = { size: [60, 30], obstacles: [{ rect: [29, 0, 2, 30] }] };

/** Runs on, and returns each event with the positions of its units at the time. */
function listen(field, seconds, each = undefined) {
  const heard = [];
  field.run(seconds, () => {
    for (const { type, units } of field.sim.events)
      heard.push({ type, units, time: field.sim.time, at: field.of(units) });
    each?.();
  });
  return heard;
}

test('a goal that was cut off when ordered does not stall the queue', () => {
  const field = drill({ map: SHUT, units: [block('a', 6, [10, 15])] }, [
    move('a', [50, 15]),
    move('a', [10, 5], { queue: true }),
  ]);
  expect(listen(field, 20).map(({ type }) => type)).toEqual(['blocked', 'arrived']);
  expect(apart(field.centre('a'), { x: 10, y: 5 })).toBeLessThan(0.2);
});

test('a gate that shuts on a group blocks those before it at once, and those beyond it arrive', () => {
  const field = drill({ map: DOOR, units: [block('a', 40, [20, 15])] }, [move('a', [50, 15])]);
  field.run(5);
  field.sim.issue({ do: 'addObstacle', rect: [29, 13, 2, 4] });
  const [blocked, ...rest] = listen(field, 30).filter(({ type }) => type !== 'goalAdjusted');
  expect(blocked.type).toBe('blocked');
  expect(blocked.time).toBeLessThan(5.5);
  expect(blocked.at.every(({ x }) => x < 29)).toBe(true);
  expect(rest.map(({ type }) => type)).toEqual(['arrived']);
  expect(rest[0].at.every((unit) => apart(unit, { x: 50, y: 15 }) < 5 && unit.speed === 0)).toBe(true);
  expect(blocked.units.length + rest[0].units.length).toBe(40);
});

test('members that cannot stand in the shape are measured from the shape, and the game is told first', () => {
  const map = { size: [60, 30], obstacles: [{ rect: [20, 0, 40, 13] }, { rect: [20, 17, 40, 13] }] };
  const field = drill({ map, units: [block('a', 20, [8, 15])] }, [
    move('a', [50, 15], { formation: { shape: 'line', width: 28, facing: [1, 0], style: 'ranked' } }),
  ]);
  expect(listen(field, 30).map(({ type }) => type)).toEqual(['goalAdjusted', 'arrived']);
  expect(field.sim.army.shapeQuality(field.sim.army.rowsOf('a')).distance).toBeGreaterThan(5);
});

test('an order repeated on every tick changes nothing, and is reported again once done', () => {
  const order = move('a', [50, 15], { formation: { shape: 'line', width: 10 } });
  const [once, repeated] = [0, 1].map(() => drill({ map: DOOR, units: [block('a', 20, [10, 15])] }, [order]));
  once.run(25);
  repeated.run(25, () => void repeated.sim.issue(order));
  expect(repeated.of('a')).toEqual(once.of('a'));
  once.sim.issue(order);
  expect(listen(once, 1).map(({ type }) => type)).toEqual(['arrived']);
});

test('a chaser keeps the distance that was asked', () => {
  const field = drill({ units: [block('hare', 1, [10, 0]), block('hound', 1, [0, 0], { speed: 5 })] }, [
    move('hare', [80, 20]),
    { do: 'follow', units: 'hound', target: 'hare', distance: 2 },
  ]);
  field.run(8);
  field.run(
    17,
    () => void expect(Math.abs(apart(field.centre('hare'), field.centre('hound')) - 2)).toBeLessThan(0.5),
  );
});

test('a follower that comes to rest on open ground is not told that its goal was adjusted', () => {
  const field = drill({ units: [block('hare', 1, [4, 0]), block('hound', 1, [0, 0], { speed: 5 })] }, [
    move('hare', [20, 3]),
    { do: 'follow', units: 'hound', target: 'hare', distance: 2 },
  ]);
  field.run(8);
  expect(new Set(field.heard())).toEqual(new Set(['arrived']));
});

test('those who are sent into a closed ring wait on its near side', () => {
  const positions = Array.from({ length: 36 }, (_, at) => (at * Math.PI) / 18).map((angle) => [
    70 + 7 * Math.cos(angle),
    30 + 7 * Math.sin(angle),
  ]);
  const field = drill({ units: [block('line', 8, [50, 30]), { team: 1, positions }] }, [
    move('line', [70, 30], { formation: { shape: 'line' } }),
  ]);
  field.run(10);
  expect(field.heard()).toEqual(['blocked']);
  expect(apart(field.centre('line'), { x: 62, y: 30 })).toBeLessThan(2.5);
});

test('an order queued behind a patrol starts after the present leg', () => {
  const field = drill({ units: [block('a', 4, [0, 0])] }, [{ do: 'patrol', units: 'a', points: [[20, 0]] }]);
  field.run(2);
  field.sim.issue(move('a', [20, 20], { queue: true }));
  const [first, second, ...more] = listen(field, 20);
  expect(first.at.every(({ x }) => x > 17)).toBe(true);
  expect([second.type, more]).toEqual(['arrived', []]);
  expect(apart(field.centre('a'), { x: 20, y: 20 })).toBeLessThan(0.1);
});

test('a group that can keep together has one path, and one on both sides of a wall has two and meets in one shape', () => {
  const line = { formation: { shape: 'line', width: 16.5, facing: [1, 0] } };
  const cohortsFor = (at) => {
    const field = drill({ map: DOOR, units: [block('a', 8, [24, 4]), block('a', 4, at)] }, [
      move('a', [50, 15], line),
    ]);
    field.run(0.5);
    const count = field.sim.army.groups[0].cohorts.length;
    expect(field.arrive('a', 25)).toBe(true);
    const files = field.of('a').map(({ y }) => Math.round(4 * y) / 4);
    expect(files.sort((a, b) => a - b)).toEqual(Array.from({ length: 12 }, (_, file) => 6.75 + 1.5 * file));
    return count;
  };
  expect([cohortsFor([18, 6]), cohortsFor([35, 3])]).toEqual([1, 2]);
});

test('strangers who plug the only door on the march are reported within 5 s', () => {
  const field = drill(
    {
      map: DOOR,
      units: [block('a', 9, [4, 15], { speed: 1.5 }), block('plug', 1, [40, 15], { team: 1, radius: 0.9 })],
    },
    [move('a', [50, 25]), move('plug', [30, 15])],
  );
  const [plugged, blocked] = listen(field, 10);
  expect([plugged.type, blocked.type]).toEqual(['arrived', 'blocked']);
  expect(blocked.time - plugged.time).toBeLessThan(5);
});

test('a ring that closes round a unit on its way lets it out, unless it holds', () => {
  const escapes = (more) => {
    const field = drill(
      {
        units: [
          block('a', 1, [0, 0], { speed: 0.5 }),
          block('ring', 20, [0, 0], { team: 1, spacing: 3, columns: 4 }),
        ],
      },
      [move('a', [12, 0]), move('ring', [0, 0], { formation: { shape: 'circle', radius: 5 } }), ...more],
    );
    return field.arrive('a', 45);
  };
  expect([escapes([]), escapes([{ do: 'hold', units: 'ring', queue: true }])]).toEqual([true, false]);
});

test('a crowd that forms up round a unit lets it out only if open ground is near', () => {
  const outcome = (radius) => {
    const field = drill(
      {
        units: [
          block('a', 1, [0, 0], { speed: 0.5 }),
          block('ring', 8 * radius, [0, 0], { team: 1, spacing: 2.5 }),
        ],
      },
      [move('a', [radius + 4, 0]), move('ring', [0, 0], { formation: { shape: 'circle', radius } })],
    );
    return listen(field, 30).find(({ units }) => units.includes(0))?.type;
  };
  expect([outcome(8), outcome(17)]).toEqual(['arrived', 'blocked']);
});

test('a gap between two who stand firm is not taken if it is a hair too narrow', () => {
  const giants = {
    name: 'giants',
    team: 1,
    radius: 1.2,
    positions: [
      [0, -1.695],
      [0, 1.695],
    ],
  };
  const field = drill({ units: [block('a', 1, [-0.14, 0], { speed: 1 }), giants] }, [move('a', [6, 0])]);
  expect(field.arrive('a', 20)).toBe(true);
});

test('nor is such a gap between walls, when holders shut the door beside it', () => {
  const obstacles = [
    { rect: [0, 9, 3, 2] },
    {
      polygon: [
        [5, 9],
        [9.013, 10],
        [5, 11],
      ],
    },
  ];
  const field = drill(
    { map: { size: [10, 20], obstacles }, units: [block('a', 1, [4, 4]), block('guard', 1, [4, 10])] },
    [{ do: 'hold', units: 'guard' }, move('a', [4, 16])],
  );
  field.run(5);
  expect(field.heard()).toEqual(['blocked']);
});

test('those whom a crowd on the goal parts from the shape gather where their own way ends', () => {
  const map = { size: [40, 60], obstacles: [{ rect: [0, 0, 15, 26] }, { rect: [25, 0, 15, 26] }] };
  const units = [
    block('south', 30, [20, 32], { columns: 6 }),
    block('north', 12, [20, 4], { columns: 6 }),
    block('crowd', 84, [20, 18], { team: 1, columns: 7, spacing: 1.4 }),
  ];
  const field = drill({ map, units }, [move(['south', 'north'], [20, 18])]);
  expect(field.arrive(['south', 'north'], 7)).toBe(true);
  for (const side of ['south', 'north']) expect(span(field.of(side).map(({ x }) => x))).toBeLessThan(12);
});

test('those who wait in the shape are blocked, and do not arrive, if a wall parts them from the goal', () => {
  const field = drill(
    { map: { size: [60, 30] }, units: [block('a', 12, [45, 15]), block('a', 1, [58, 28], { speed: 1 })] },
    [move('a', [22, 15], { formation: { shape: 'circle', radius: 5 }, pace: 'rush' })],
  );
  field.run(14);
  field.sim.issue({ do: 'addObstacle', rect: [20, 0, 0.5, 30] });
  const heard = listen(field, 50).filter(({ type }) => type !== 'goalAdjusted');
  expect(heard.map(({ type }) => type)).toEqual(['blocked', 'arrived']);
  expect(heard[0].time).toBeLessThan(15);
  expect(heard.map(({ at }) => [...new Set(at.map(({ x }) => x > 20))])).toEqual([[false], [true]]);
});

test('a wide line files round a wall that is dropped before it, and a narrow one wheels', () => {
  const march = (count, rect) => {
    const field = drill({ map: { size: [160, 100] }, units: [block('a', count, [40, 50])] }, [
      move('a', [110, 50], { formation: { shape: 'line' } }),
    ]);
    const rear = () => Math.min(...field.of('a').map(({ x }) => x));
    field.run(6);
    field.sim.issue({ do: 'addObstacle', rect });
    const [start, seen] = [rear(), { backed: 0, across: Infinity }];
    field.run(40, () => {
      const [xs, ys] = ['x', 'y'].map((axis) => field.of('a').map((unit) => unit[axis]));
      seen.backed = Math.max(seen.backed, start - rear());
      seen.across = Math.min(seen.across, Math.hypot(span(xs), span(ys)));
      return field.hasArrived('a');
    });
    return { ...seen, seconds: field.sim.time };
  };
  const wide = march(60, [66, 32, 2, 36]);
  expect(wide.backed).toBeLessThan(3);
  expect(wide.seconds).toBeLessThan(38);
  expect(march(8, [75, 42, 2, 16]).across).toBeGreaterThan(8);
});

describe('a group behind one who hardly moves in the only door', () => {
  const obstacles = [{ rect: [10, 0, 4, 4.4] }, { rect: [10, 5.6, 4, 4.4] }];
  const SENTRY = 3;
  const plugged = (count, ...more) =>
    drill(
      {
        tickRate: 20,
        map: { size: [24, 10], obstacles },
        units: [
          block('a', count, [5, 5]),
          block('snail', 1, [11, 5], { speed: 0.001 }),
          block('sentry', 1, [22, 9]),
        ],
      },
      [move('a', [18, 5]), move('snail', [16, 9]), ...more],
    );

  test.each([
    ['a quiet', []],
    ['a busy', [{ do: 'patrol', units: 'sentry', points: [[22, 1]] }]],
  ])('says so once in %s game, and goes on when the door is clear', (_, more) => {
    const field = plugged(2, ...more);
    const heard = listen(field, 190).filter(({ units }) => !units.includes(SENTRY));
    expect(heard.filter(({ type }) => type !== 'blocked')).toEqual([]);
    expect(heard.flatMap(({ units }) => units).toSorted()).toEqual([0, 1]);
    field.sim.issue({ do: 'kill', units: 'snail' });
    expect(field.arrive('a', 30)).toBe(true);
  });

  test('does not arrive on the near side', () => {
    const field = plugged(12);
    field.run(200);
    expect(new Set(field.heard())).toEqual(new Set(['blocked']));
  });
});

test('a group goes round a friend who is wedged in the near door', () => {
  const obstacles = [{ rect: [29, 0, 2, 14.4] }, { rect: [29, 15.6, 2, 9.4] }, { rect: [31, 13, 3, 1.2] }];
  const cage = [
    { rect: [27, 13.4, 0.4, 1] },
    { rect: [27, 15.6, 0.4, 1] },
    { rect: [27, 12.4, 2, 1.3] },
    { rect: [27, 16.3, 2, 1.3] },
  ];
  const field = drill(
    {
      map: { size: [60, 30], obstacles: [...obstacles, ...cage] },
      units: [block('stuck', 1, [28.2, 15], { radius: 0.85 }), block('a', 4, [15, 15])],
    },
    [move('a', [45, 15])],
  );
  expect(field.arrive('a', 45)).toBe(true);
  expect(apart(field.centre('stuck'), { x: 28.2, y: 15 })).toBeLessThan(1);
});

test('a line sent into a building stops short of it in line, and never turns back', () => {
  const map = { size: [80, 60], obstacles: [{ rect: [50, 10, 20, 40] }] };
  const field = drill({ map, units: [block('a', 48, [12, 30])] }, [
    move('a', [58, 30], { formation: { shape: 'line', width: 18 } }),
  ]);
  let furthest = 0;
  const heard = listen(field, 16, () => (furthest = Math.max(furthest, field.centre('a').x)));
  expect(heard.map(({ type }) => type)).toEqual(['goalAdjusted', 'arrived']);
  expect(furthest - field.centre('a').x).toBeLessThan(0.3);
  expect(span(field.of('a').map(({ y }) => y))).toBeGreaterThan(17);
});

test('a ring round a goal that is shut in has arrived', () => {
  const fence = [
    [37, 27, 6, 1],
    [37, 32, 6, 1],
    [37, 27, 1, 6],
    [42, 27, 1, 6],
  ].map((rect) => ({ rect }));
  const field = drill({ map: { size: [80, 60], obstacles: fence }, units: [block('a', 24, [12, 30])] }, [
    move('a', [40, 30], { formation: { shape: 'circle', radius: 8 } }),
  ]);
  expect(listen(field, 30).map(({ type }) => type)).toEqual(['arrived']);
  for (const unit of field.of('a')) expect(apart(unit, { x: 40, y: 30 })).toBeCloseTo(8, 0);
});

test('a follower is blocked by a wall with no way through, however near its target is to it', () => {
  const field = drill({ map: SHUT, units: [block('hare', 1, [50, 15]), block('hound', 1, [10, 15])] }, [
    { do: 'follow', units: 'hound', target: 'hare', distance: 2 },
  ]);
  expect(listen(field, 10).map(({ type }) => type)).toEqual(['blocked']);
});

test('followers whose target dies stop, and have not arrived', () => {
  const field = drill({ units: [block('hare', 1, [50, 15]), block('a', 4, [10, 15])] }, [
    { do: 'follow', units: 'a', target: 'hare', distance: 2 },
  ]);
  field.run(2);
  field.sim.issue({ do: 'kill', units: 'hare' });
  expect(listen(field, 5)).toEqual([]);
  expect(field.of('a').every(({ x, speed }) => x < 22 && speed === 0)).toBe(true);
});

test('a blocked unit that is carried over the wall resumes, though its order is repeated meanwhile', () => {
  const order = move('a', [50, 15]);
  const field = drill({ map: SHUT, units: [block('a', 1, [20, 15])] }, [order]);
  field.run(5);
  field.sim.issue({ do: 'teleport', units: 'a', to: [35, 15] });
  field.sim.issue(order);
  expect(listen(field, 8).map(({ type }) => type)).toEqual(['resumed', 'arrived']);
});

test('a patrol with no way to any point waits, and goes on when one opens', () => {
  const map = { size: [60, 30], obstacles: [{ name: 'wall', rect: [29, 0, 2, 30] }] };
  const field = drill({ map, units: [block('a', 4, [20, 15])] }, [
    {
      do: 'patrol',
      units: 'a',
      points: [
        [40, 5],
        [40, 25],
      ],
    },
  ]);
  field.run(15);
  field.run(5, () => void expect(field.of('a').every(({ speed }) => speed === 0)).toBe(true));
  field.sim.issue({ do: 'removeObstacle', name: 'wall' });
  expect(field.run(10, () => field.centre('a').x > 38)).toBe(true);
});

test('an army whose goal changes on every tick still marches', () => {
  const field = drill({ units: [block('a', 2500, [0, 0])] });
  field.run(1.5, () => void field.sim.issue(move('a', [300 + field.sim.tick, 0])));
  expect(field.centre('a').x).toBeGreaterThan(1);
});

test('a rank stands still while it is losing members, and closes up afterwards', () => {
  const field = drill({ units: [block('a', 12, [0, 0])] }, [
    move('a', [10, 0], { formation: { shape: 'line', width: 22, facing: [1, 0] } }),
  ]);
  field.arrive('a');
  for (const id of [3, 4, 5, 6]) {
    field.sim.issue({ do: 'kill', units: [id] });
    field.run(1, () => void expect(field.of('a').every(({ speed }) => speed === 0)).toBe(true));
  }
  field.run(10);
  const files = field
    .of('a')
    .map(({ y }) => y)
    .sort((a, b) => a - b);
  expect(span(files.slice(1).map((y, at) => y - files[at]))).toBeLessThan(0.3);
});

test('a unit that is pinched between a stranger and a wall walks out, and is not blocked', () => {
  const { arrive, run, heard } = drill(
    {
      map: { size: [20, 12] },
      units: [
        { name: 'blue', radius: 0.3, positions: [[10, 0.3]] },
        { team: 1, radius: 0.8, positions: [[10, 1.37]] },
      ],
    },
    [{ do: 'move', units: 'blue', to: [10, 10] }],
  );
  expect(arrive('blue', 8)).toBe(true);
  run(0.5);
  expect(heard()).toEqual(['arrived']);
});

test('a shallow line files through a door ahead, and does not go far round to a wide gap', () => {
  const obstacles = [{ rect: [79, 0, 2, 57.5] }, { rect: [79, 62.5, 2, 27] }, { rect: [79, 100.5, 2, 20] }];
  const { arrive } = drill(
    { map: { size: [160, 120], obstacles }, units: [{ count: 30, at: [40, 60], columns: 3 }] },
    [{ do: 'move', units: 'units', to: [120, 60], formation: { shape: 'line', width: 20, facing: [1, 0] } }],
  );
  expect(arrive('units', 28)).toBe(true);
});

test('a shape that is moved again, after the game was told where it would stand, says so again', () => {
  const field = drill({ map: { size: [60, 30] }, units: [block('a', 40, [10, 15], { radius: 0.3 })] }, [
    move('a', [60.3, 15], { formation: { shape: 'box', width: 7 } }),
  ]);
  field.run(2);
  field.sim.issue({ do: 'spawn', ...block('strangers', 9, [58, 16], { team: 1, spacing: 1.1 }) });
  const told = [];
  field.run(25, () => void told.push(...field.sim.events.filter(({ to }) => to)));
  expect(field.heard()).toEqual(['goalAdjusted', 'goalAdjusted', 'arrived']);
  const [x, y] = told.at(-1).to;
  expect(apart(field.centre('a'), { x, y })).toBeLessThan(1);
});

test('those who are near the goal do not walk back to join a route that bends round to them', () => {
  const map = { size: [100, 60], obstacles: [{ rect: [20, 29, 80, 2] }] };
  const field = drill(
    { map, units: [block('far', 6, [60, 24], { radius: 1.2 }), block('near', 8, [80, 36])] },
    [move(['far', 'near'], [82, 42], { pace: 'rush' })],
  );
  expect(field.run(8, () => field.centre('near').x < 78)).toBe(false);
  expect(apart(field.centre('near'), { x: 82, y: 42 })).toBeLessThan(2);
});

test('a crowd that is stopped while it presses at a door is at rest within moments', () => {
  const field = drill({ map: DOOR, units: [block('a', 40, [20, 15])] }, [move('a', [50, 15])]);
  field.run(5);
  field.sim.issue({ do: 'stop', units: 'a' });
  field.run(1.5);
  expect(field.run(3, () => field.of('a').some(({ speed }) => speed > 0))).toBe(false);
});

test('an idler on its way back to its spot is not carried off by a friend who comes from there', () => {
  const field = drill({
    units: [block('idler', 1, [0, 0], { radius: 1.2 }), block('friend', 1, [7, -2.25])],
  });
  const { members, units } = field.sim.army.field;
  field.sim.issue({ do: 'teleport', units: 'idler', to: [10, -2] });
  field.run(0.02);
  // As if a crowd had left it there.
  members.spotX[0] = members.spotY[0] = 0;
  units.state[0] = UnitState.Moving;
  field.sim.issue(move('friend', [60, -2]));
  expect(field.run(8, () => field.centre('idler').x > 12)).toBe(false);
  expect(apart(field.centre('idler'), { x: 0, y: 0 })).toBeLessThan(0.1);
});

test('a blocked group waits in the same places, whatever is spawned after its leader has died', () => {
  const [afterWalker, afterFlyer] = [false, true].map((flies) => {
    const field = drill({ map: SHUT, units: [block('a', 21, [10, 15])] }, [move('a', [50, 15])]);
    field.run(1);
    const [{ cohorts }] = field.sim.army.field.groups.values();
    field.sim.issue({ do: 'kill', units: [cohorts[0].state.plan.leader] });
    field.sim.issue({ do: 'spawn', positions: [[4, 3]], flies });
    field.run(8);
    return field.of('a');
  });
  expect(afterFlyer).toEqual(afterWalker);
});

test('of a group that stands partly in the chinks of a crowd, those shut in far from the goal are blocked', () => {
  const goal = { x: -3, y: 6 };
  const field = drill({ units: [block('crowd', 100, [0, 0], { team: 1 }), block('a', 40, [3, 3])] }, [
    move('a', [goal.x, goal.y]),
  ]);
  const heard = listen(field, 15);
  const placesOf = (outcome) => heard.flatMap(({ type, at }) => (type === outcome ? at : []));
  const isInside = ({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < 6.7;
  expect(placesOf('arrived').length + placesOf('blocked').length).toBe(40);
  expect(placesOf('arrived').filter((place) => isInside(place) && apart(place, goal) > 6)).toEqual([]);
  expect(placesOf('blocked').every(isInside)).toBe(true);
});

test.each([
  [0.995, 'blocked'],
  [1, 'arrived'],
])('a way round a stranger takes a gap of %s widths only if any other way would: %s', (gap, outcome) => {
  const tip = {
    polygon: [
      [15, gap],
      [17, 4],
      [13, 4],
    ],
  };
  const map = { size: [30, 20], obstacles: [tip, { rect: [14, 4, 2, 5.3] }, { rect: [14, 10.7, 2, 9.3] }] };
  const field = drill({ map, units: [block('a', 5, [5, 8]), block('plug', 1, [15, 10], { team: 1 })] }, [
    move('a', [25, 8]),
  ]);
  field.run(12);
  expect(field.heard()).toEqual([outcome]);
});

test.each([
  ['an edge', [37, 15]],
  ['a corner', [35, 25]],
])('a ring that has no room at %s flattens against it, and stays hollow', (_, to) => {
  const field = drill({ map: { size: [40, 30] }, units: [block('a', 20, [10, 10])] }, [
    move('a', to, { formation: { shape: 'circle', radius: 8 } }),
  ]);
  expect(field.arrive('a', 30)).toBe(true);
  const goal = { x: to[0], y: to[1] };
  const isOnRing = (unit) => Math.abs(apart(unit, goal) - 8) < 0.5;
  const isByWall = (unit) => apart(unit, goal) < 8 && (unit.x > 37.5 || unit.y > 27.5);
  expect(field.of('a').filter((unit) => !isOnRing(unit) && !isByWall(unit))).toEqual([]);
});

const posts = Array.from({ length: 27 }, (_, at) => ({ rect: [40, 1.5 * at, 0.4, 0.8] }));
const guards = { team: 1, positions: Array.from({ length: 39 }, (_, at) => [40, 0.6 + 1.02 * at]) };
test.each([
  ['a fence', posts, []],
  ['a line of enemies', [], [guards]],
])('a ring stays on its side of %s, where its ghosts were', (_, obstacles, others) => {
  const field = drill(
    { map: { size: [80, 40], obstacles }, units: [block('a', 60, [10, 20]), ...others] },
    [],
  );
  field.run(1);
  const order = { units: 'a', to: [37, 20], formation: { shape: 'circle', radius: 18 } };
  const { places } = field.sim.army.preview(order);
  expect(places.filter(({ x }) => x > 40)).toEqual([]);
  field.sim.issue({ do: 'move', ...order });
  expect(field.arrive('a', 20)).toBe(true);
  expect(places.filter((place) => field.of('a').every((unit) => apart(unit, place) > 1))).toEqual([]);
});
