import { apart, drill } from './drill.ts';

const BASE = [15, 20];
const MINE = [45, 20];

/** Each worker's round trips between a base and a mine, judged by where it goes. `by` is the order that it is given. */
export function tripsOf(count, by, { seconds = 90, solid = false, obstacles = [] } = {}) {
  const buildings = [
    { name: 'base', rect: [BASE[0] - 5, BASE[1] - 2, 4, 4] },
    { name: 'mine', rect: [MINE[0] + 1, MINE[1] - 2, 4, 4] },
  ];
  const { sim, run, of } = drill({
    map: { size: [60, 40], obstacles: [...buildings, ...obstacles] },
    units: [{ name: 'workers', count, at: [BASE[0] + 3, BASE[1]], spacing: 0.3, solid }],
  });
  const legs = Array(count).fill(0);
  const send = (id) =>
    sim.issue(
      by === 'approach'
        ? { do: 'approach', units: id, obstacle: legs[id] % 2 ? 'base' : 'mine', range: 0.2 }
        : { do: 'move', units: id, to: legs[id] % 2 ? BASE : MINE },
    );
  if (by === 'group patrol') sim.issue({ do: 'patrol', units: 'workers', points: [MINE, BASE] });
  else if (by === 'patrol')
    legs.forEach((_, id) => sim.issue({ do: 'patrol', units: id, points: [MINE, BASE] }));
  else legs.forEach((_, id) => send(id));
  run(seconds, () => {
    if (by.endsWith('patrol')) {
      for (const [id, worker] of of('workers').entries()) {
        const [x, y] = legs[id] % 2 ? BASE : MINE;
        if (apart(worker, { x, y }) < (by === 'patrol' ? 1 : 6)) legs[id]++;
      }
      return;
    }
    for (const id of sim.events.flatMap(({ type, units }) =>
      ['arrived', 'inRange'].includes(type) ? units : [],
    )) {
      legs[id]++;
      send(id);
    }
  });
  return legs.map((count) => count / 2);
}
