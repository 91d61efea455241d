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
