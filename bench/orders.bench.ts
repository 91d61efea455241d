// Orders that are repeated, and orders to follow. Simulated seconds, the same on every machine.
import { type CommandInput, type Formation, type SetupInput, Simulation } from '../dist/index.js';
import { mean, target } from './measure.ts';
import { apart, centreOf, timeToRest } from './positions.ts';

const GOAL = { x: 100, y: 40 };
type Obstacles = NonNullable<SetupInput['map']>['obstacles'];
const GROUNDS: Record<string, Obstacles> = {
  'in the open': [],
  'through a door': [{ rect: [59, 0, 2, 38] }, { rect: [59, 42, 2, 38] }],
  'round two walls': [{ rect: [45, 0, 2, 55] }, { rect: [72, 25, 2, 55] }],
};
const FORMATIONS: (Formation | undefined)[] = [
  undefined,
  { shape: 'line', width: 20 },
  { shape: 'circle' },
  { shape: 'wedge', style: 'ranked', facing: [0, 1] },
];

/** The time to rest if the order is repeated until the group is there, over that if it is given once. */
function costsOfRepeating(obstacles: Obstacles, formation: Formation | undefined): number[] {
  const setup = {
    map: { size: [130, 80] as const, obstacles },
    units: [{ count: 60, at: [20, 40] as const }],
  };
  const order: CommandInput = { do: 'move', units: 'units', to: [GOAL.x, GOAL.y], formation };
  const once = new Simulation(setup);
  once.issue(order);
  const seconds = timeToRest(once, 'units', GOAL);
  const end = centreOf(once, 'units');
  return [1, 20].map((everyTicks) => {
    const sim = new Simulation(setup);
    let isThere = false;
    const repeat = (): void => {
      isThere ||= apart(centreOf(sim, 'units'), end) < 1;
      if (!isThere && sim.tick % everyTicks === 0) sim.issue(order);
    };
    return timeToRest(sim, 'units', GOAL, repeat) / seconds;
  });
}

for (const [name, obstacles] of Object.entries(GROUNDS)) {
  const ratios = FORMATIONS.map((formation) => costsOfRepeating(obstacles, formation));
  ['every tick', '3 times a second'].forEach((rate, at) => {
    const worst = Math.max(...ratios.map((pair) => pair[at]));
    target(`an order repeated ${rate} ${name}, worst of 4 shapes: time over once`, worst, { atMost: 1.1 });
  });
}

/** The distance between centres, as the leader walks at 3.5 m/s and after it has stopped. */
function follow(count: number, distance: number, speed: number): Record<string, number> {
  const sim = new Simulation({
    units: [
      { name: 'leader', positions: [[0, 0]] },
      { name: 'escort', count, at: [-distance, 0], speed },
    ],
  });
  sim.issue({ do: 'move', units: 'leader', to: [140, 0] });
  sim.issue({ do: 'follow', units: 'escort', target: 'leader', distance });
  const eachSecond = Array.from({ length: 55 }, (_, second) => {
    while (sim.time < second + 1) sim.step();
    return apart(centreOf(sim, 'leader'), centreOf(sim, 'escort'));
  });
  return { walking: mean(eachSecond.slice(15, 35)), 'at rest': eachSecond.at(-1)! };
}

for (const [count, distance, speed] of [
  [1, 2, 5],
  [1, 6, 3.5],
  [8, 6, 5],
  [8, 6, 3.5],
  [40, 15, 5],
]) {
  // A follower that is no faster can never make up what it loses in starting.
  const leeway = speed > 3.5 ? 0.5 : 1.5;
  for (const [when, kept] of Object.entries(follow(count, distance, speed)))
    target(`${count} at ${speed} m/s follow at ${distance} m, ${when}: error, m`, Math.abs(kept - distance), {
      atMost: when === 'walking' ? leeway : 0.5,
    });
}
