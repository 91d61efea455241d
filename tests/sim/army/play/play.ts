import { countryOf, createLandscaper, withKinds } from './country.ts';
import { createDice } from './dice.ts';
import { type Fault, Judge } from './judge.ts';
import { Land } from './land.ts';
import { mapOf } from './maps.ts';
import { withBodies, withTuning } from './motley.ts';
import { createPlayer, deploy } from './player.ts';
import { Walls } from './walls.ts';

/** Seconds for the last orders to end in. The longest way through a maze takes under half of it. */
const PATIENCE = 400;

/** Plays and judges one seeded game: `seconds` of clicking, and then the wait for all to end. */
export function play(
  Simulation,
  seed: number,
  { seconds = 60, largest = 300, country = false, motley = false } = {},
) {
  const {
    name = 'country',
    map,
    doors = [],
    shores,
  } = country ? countryOf(createDice(seed, 1)) : mapOf(seed, createDice(seed, 1));
  const walls = Walls.of(map);
  const plain = deploy(createDice(seed, 2), walls, largest);
  const squads = motley ? withBodies(createDice(seed, 6), plain) : plain;
  const setup = { seed, map, units: country ? withKinds(createDice(seed, 4), squads) : squads };
  const commands = [];
  const faults: Fault[] = [];
  let sim, judge;
  try {
    sim = new Simulation(setup);
    judge = new Judge(sim, new Land(map, shores));
    const landscape = createLandscaper(createDice(seed, 5));
    const player = createPlayer(
      createDice(seed, 3),
      sim,
      walls,
      doors,
      country && ((ahead) => landscape(judge.land, ahead)),
    );
    const click = motley ? withTuning(createDice(seed, 7), sim, player) : player;
    for (let due = 0; sim.time < seconds + PATIENCE;) {
      if (sim.time >= due && sim.time < seconds) {
        const { command, pause } = click();
        commands.push({ time: sim.time, ...command });
        sim.issue(command);
        judge.hear(command);
        due = sim.time + pause;
      }
      sim.step();
      judge.watch();
      if (sim.time > seconds + 1 && sim.tick % 60 === 0 && judge.isOver) break;
    }
    judge.finish();
  } catch (error) {
    // One game that throws must not hide the rest of a long run.
    faults.push({ kind: 'threw', time: sim?.time ?? 0, ids: [], places: [], cause: error.stack });
  }
  const duration = Math.ceil(sim?.time ?? 0) + 1;
  return {
    seed,
    name,
    scenario: { version: 1, name: `Play ${seed}, ${name}`, duration, ...setup, commands },
    orders: judge?.book.orders ?? [],
    faults: [...(judge?.faults ?? []), ...faults],
    timings: judge?.timings ?? [],
  };
}

export type Game = ReturnType<typeof play>;
