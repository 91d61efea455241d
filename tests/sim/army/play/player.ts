// Plays as a person does: it sees where units are, and clicks.
import type { Dice } from './dice.ts';
import { anyFormation } from './formations.ts';
import { polygonAround } from './maps.ts';
import { apart, type Point, type Walls } from './walls.ts';

const TEAMS = 3;
const SQUADS = 15;

function openSpot({ between }: Dice, walls: Walls): Point {
  for (;;) {
    const spot = [between(0, walls.width), between(0, walls.height)];
    if (walls.clearance[walls.nodeAt(...spot)] > 1.5) return spot;
  }
}

/** One army of up to `largest`, and squads of 5 to 40. Those of large units are small. */
export function deploy(dice: Dice, walls: Walls, largest: number) {
  const { pick } = dice;
  return Array.from({ length: SQUADS }, (_, at) => {
    const radius = at === 0 ? 0.5 : pick([0.3, 0.5, 0.5, 0.5, 0.5, 0.8, 1.2]);
    const sizes = at === 0 ? [60, 100, 150, 300] : radius > 0.5 ? [5, 6, 8] : [5, 8, 12, 20, 40];
    return {
      name: `squad${at}`,
      team: at % TEAMS,
      count: Math.min(largest, pick(sizes)),
      at: openSpot(dice, walls),
      radius,
      speed: pick([2.5, 3.5, 3.5, 5, 7]),
      role: pick(['heavy', 'light', 'ranged']),
      jitter: 0.1,
    };
  });
}

/** Returns a function that gives the next command, and the seconds until the one after. With `landscape` it also changes the land, and mixes teams. */
export function createPlayer(dice: Dice, sim, walls: Walls, doors: readonly number[][], landscape?) {
  const { between, below, pick, chance } = dice;
  const { army } = sim;
  const read = (column: string, id: number): number => army.units[column][army.rowOf(id)];
  const where = (id: number): Point => [read('x', id), read('y', id)];
  const near = ([x, y]: Point, by: number): Point =>
    [x, y].map((middle) => between(middle - by, middle + by));
  const squads = sim.setup.units.map(({ name }) => army.rowsOf(name).map((row) => army.units.id[row]));
  const everyone = squads.flat();
  const isStill = (id: number) => read('vx', id) === 0 && read('vy', id) === 0;
  const buildings = [];
  let built = 0;
  let last = { ids: squads[0], to: openSpot(dice, walls) };

  /** Mostly those with nothing to do, so that many orders run to their end. */
  function select(): number[] {
    const idle = squads.filter((ids) => ids.every(isStill));
    if (chance(0.12) || (idle.length === 0 && chance(0.7))) return last.ids;
    const pool = idle.length > 0 && chance(0.9) ? idle : squads;
    const squad = pick(pool);
    const mixes = landscape && chance(0.3);
    const isFriend = (id: number) => mixes || read('team', id) === read('team', squad[0]);
    if (chance(landscape ? 0.4 : 0.15))
      return [...new Set([...squad, ...pick(pool.filter(([id]) => isFriend(id)))])];
    if (chance(0.75)) return squad;
    const centre = where(pick(squad));
    const friends = everyone.filter(isFriend).map((id) => ({ id, away: apart(where(id), centre) }));
    const count = Math.min(300, Math.max(5, Math.round(between(0.4, 1.6) * squad.length)));
    return friends
      .sort((a, b) => a.away - b.away)
      .slice(0, count)
      .map(({ id }) => id);
  }

  function goal(): Point {
    if (chance(0.15)) return last.to;
    if (chance(0.2)) return near(where(pick(pick(squads))), 1);
    if (chance(0.1)) return [between(-3, walls.width + 3), between(-3, walls.height + 3)];
    return openSpot(dice, walls);
  }

  function move(ids: number[], queue: boolean) {
    const side = 3 * Math.sqrt(ids.reduce((sum, id) => sum + read('radius', id) ** 2, 0));
    last = { ids, to: goal() };
    return {
      do: 'move',
      units: ids,
      to: last.to,
      ...(chance(0.7) && { formation: anyFormation(dice, side) }),
      ...(chance(0.2) && { pace: 'rush' }),
      ...(queue && { queue }),
    };
  }

  /** In a door, or ahead of a unit on the march, or on top of it. */
  function build() {
    const name = `building${built++}`;
    buildings.push(name);
    if (doors.length > 0 && chance(0.5)) return { do: 'addObstacle', name, rect: pick(doors) };
    const marching = everyone.filter((id) => !isStill(id));
    const id = pick(marching.length > 0 ? marching : everyone);
    const seconds = between(0, 4);
    const [x, y] = near(
      [read('x', id) + seconds * read('vx', id), read('y', id) + seconds * read('vy', id)],
      1,
    );
    const shape = chance(0.6)
      ? { rect: [x - 2, y - 2, between(2, 9), between(2, 9)] }
      : { polygon: polygonAround(x, y, between(2, 5), 4 + below(3), between(0, 3)) };
    return { do: 'addObstacle', name, ...shape };
  }

  function click() {
    if (landscape && chance(0.2)) {
      const id = pick(last.ids);
      return landscape([read('x', id) + 2 * read('vx', id), read('y', id) + 2 * read('vy', id)]);
    }
    if (chance(0.1)) return build();
    if (buildings.length > 0 && chance(0.07))
      return { do: 'removeObstacle', name: buildings.splice(below(buildings.length), 1)[0] };
    if (chance(0.1)) return chance(0.8) ? move(last.ids, true) : { do: 'hold', units: last.ids, queue: true };
    if (chance(0.08)) return { do: pick(['hold', 'hold', 'stop']), units: select() };
    return move(select(), false);
  }

  return () => ({ command: click(), pause: between(0.2, 3) });
}
