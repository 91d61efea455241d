// Gives the orders of a war game: attacks of every kind, with escorts, patrols, deaths and buildings in between.
import type { Dice } from '../play/dice.ts';
import { anyFormation } from '../play/formations.ts';
import type { Walls } from '../play/walls.ts';

/** Returns a function that gives the next command. Units are named by id, and targets in every way. */
export function createCommander(dice: Dice, sim, walls: Walls) {
  const { between, pick, chance } = dice;
  const { army } = sim;
  const idsOf = (name: string): number[] => army.rowsOf(name).map((row) => army.units.id[row]);
  const spot = () => [between(2, walls.width - 2), between(2, walls.height - 2)];
  const range = () => pick([0.2, 0.2, 0.2, 1, 6]);
  const engage = () => ({ sight: pick([6, 8, 14]), range: range() });
  const buildings: string[] = [];
  let built = 0;

  return () => {
    const living = sim.setup.units.filter(({ name }) => idsOf(name).length > 0);
    const squad = pick(living);
    const enemy = pick(living.filter(({ team }) => team !== squad.team)) ?? squad;
    const friend = pick(living.filter(({ team }) => team === squad.team));
    const own = idsOf(squad.name);
    const units = chance(0.15)
      ? [...new Set([...own, ...idsOf(friend.name)])]
      : own.filter((_, at) => at === 0 || chance(0.97));
    const manner = {
      queue: chance(0.12),
      formation: chance(0.4) ? anyFormation(dice, units.length) : undefined,
    };
    const approach = { do: 'approach', units, range: range(), queue: manner.queue };
    const roll = between(0, 1);
    if (roll < 0.22 && enemy !== squad) return { ...approach, target: enemy.name };
    if (roll < 0.32 && enemy !== squad) return { ...approach, target: pick(idsOf(enemy.name)) };
    if (roll < 0.42 && buildings.length > 0) return { ...approach, obstacle: pick(buildings) };
    if (roll < 0.5) {
      buildings.push(`building${built++}`);
      return { do: 'addObstacle', name: buildings.at(-1), rect: [...spot(), between(2, 7), between(2, 7)] };
    }
    if (roll < 0.53 && buildings.length > 0) return { do: 'removeObstacle', name: buildings.shift() };
    if (roll < 0.68) return { do: 'move', units, to: spot(), engage: engage(), ...manner };
    if (roll < 0.73)
      return {
        do: 'patrol',
        units,
        points: [spot(), spot()],
        engage: chance(0.7) ? engage() : undefined,
        ...manner,
      };
    if (roll < 0.77 && enemy !== squad) return { do: 'follow', units, target: enemy.name, ...manner };
    if (roll < 0.84) return { do: 'move', units, to: spot(), ...manner };
    if (roll < 0.87) return { do: pick(['hold', 'stop']), units };
    const fighting = army.rowsOf(living.map(({ name }) => name)).flatMap((row) => {
      const target = army.targetOf(row);
      return target?.inRange && target.unit !== undefined && chance(0.6) ? target.unit : [];
    });
    return { do: 'kill', units: [...new Set(fighting)] };
  };
}
