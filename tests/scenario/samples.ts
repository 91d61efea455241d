/** Six units that take about six seconds to reach a line 15 m away. */
export const march = (changes = {}) => ({
  version: 1,
  duration: 12,
  map: { size: [40, 20] },
  units: [{ name: 'blue', count: 6, at: [8, 10], jitter: 0.1 }],
  commands: [{ do: 'move', units: 'blue', to: [23, 10], formation: { shape: 'line', width: 8 } }],
  ...changes,
});

/** Every kind of body, a changing map and a trigger, in a few seconds. */
export const medley = () => ({
  version: 1,
  duration: 6,
  map: { size: [60, 30], obstacles: [{ name: 'rock', rect: [20, 10, 2, 8] }] },
  units: [
    { name: 'blue', count: 12, at: [10, 15], jitter: 0.2 },
    { name: 'scout', positions: [[40, 5]] },
  ],
  cars: [{ name: 'car', at: [30, 25], manual: true }],
  balls: [{ name: 'ball', positions: [[50, 15]], velocity: [-3, 0] }],
  commands: [
    { do: 'move', units: 'blue', to: [35, 15] },
    { do: 'move', units: 'scout', to: [42, 5] },
    { time: 0.5, do: 'drive', car: 'car', throttle: 0.3, steer: 0.2 },
    { time: 1, do: 'addObstacle', name: 'gate', rect: [20, 18, 2, 4] },
    { time: 2, do: 'spawn', name: 'late', count: 3, at: [5, 5] },
    { time: 3, do: 'kill', units: 2 },
    { time: 4, do: 'removeObstacle', name: 'rock' },
    { when: { event: 'arrived', of: 'scout', delay: 1 }, do: 'move', units: 'scout', to: [40, 5] },
  ],
  expect: [
    { metric: 'events', event: 'arrived', of: 'scout', atLeast: 1 },
    { metric: 'displacement', of: 'late', atMost: 1, always: true },
    { metric: 'speedRatio', atMost: 1.05, always: true },
  ],
});

/** Every key and command of ground and of battles, all within a third of a second. */
export const crossing = () => ({
  version: 1,
  duration: 1,
  map: {
    size: [40, 20],
    obstacles: [
      { name: 'gate', rect: [20, 0, 1, 8], openTo: [0, 'key'] },
      {
        name: 'tower',
        polygon: [
          [30, 14],
          [33, 14],
          [31, 17],
        ],
      },
    ],
    patches: [{ name: 'river', surface: 'water', rect: [19, 8, 3, 12] }],
    surfaces: { water: 0 },
    links: [{ name: 'ferry', from: [18, 12], to: [23, 12], seconds: 0.1, oneWay: true }],
  },
  units: [
    { name: 'blue', count: 4, at: [16, 12], range: 1, surfaces: { water: 0.5 } },
    { name: 'red', count: 3, at: [26, 12], team: 1, turnRadius: 1.5 },
    { name: 'bird', positions: [[5, 5]], flies: true, solid: false },
  ],
  commands: [
    { do: 'move', units: 'blue', to: [35, 10], engage: { sight: 9, range: 2 } },
    { do: 'approach', units: 'red', target: 'blue', range: 3 },
    { do: 'patrol', units: 'bird', points: [[9, 9]], engage: { sight: 30 } },
    { time: 0.05, do: 'addPatch', name: 'bog', surface: 'mud', factor: 0.3, rect: [14, 9, 4, 4] },
    { time: 0.05, do: 'addLink', name: 'hole', from: [15, 11], to: [34, 4] },
    { time: 0.1, do: 'setGate', name: 'gate', openTo: [1] },
    { time: 0.1, do: 'approach', units: [0, 1], obstacle: ['tower'] },
    { time: 0.1, do: 'tuneUnits', units: 'red', radius: 0.8, speed: 2, team: 2, surfaces: { mud: 0 } },
    { time: 0.15, do: 'knock', units: 'blue', by: [2, 1] },
    { time: 0.15, do: 'face', units: 'red', toward: [0, 0], queue: true },
    { time: 0.2, do: 'moveObstacle', name: 'tower', by: [-4, -3] },
    { time: 0.2, do: 'removeLink', name: 'ferry' },
    { time: 0.2, do: 'removePatch', name: 'river' },
    { time: 0.25, do: 'hold', units: 2 },
    { time: 0.25, do: 'setMap', size: [38, 20], origin: [1, 0], surfaces: { mud: 2 } },
  ],
  expect: [{ metric: 'inRange', of: 'red', target: 'blue', range: 3, atLeast: 0 }],
});
