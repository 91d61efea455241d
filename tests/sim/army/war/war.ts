import { UnitState } from '../../../../src/world/unit-columns.ts';
import { Bodies } from '../play/bodies.ts';
import { createDice } from '../play/dice.ts';
import { Land } from '../play/land.ts';
import { mapOf } from '../play/maps.ts';
import { deploy } from '../play/player.ts';
import { cornersOf, Walls } from '../play/walls.ts';
import { createCommander } from './commander.ts';
import { Referee } from './referee.ts';

/** Seconds for the last orders to end in, and of stillness that show that they have. */
const PATIENCE = 200;
const QUIET = 6;

/** Plays and judges one seeded war game: `seconds` of orders, and then the wait for all to come to rest. */
export function war(Simulation, seed: number, { seconds = 60, largest = 150 } = {}) {
  const { name, map } = mapOf(seed, createDice(seed, 1));
  const walls = Walls.of(map);
  const setup = { seed, map, units: deploy(createDice(seed, 2), walls, largest) };
  const sim = new Simulation(setup);
  const { army } = sim;
  const everyone = Array.from({ length: sim.nextId }, (_, id) => id);
  const isLiving = (id: number) => army.rowOf(id) >= 0;
  const faults = new Map<string, { ids: number[]; line: string }>();
  const complain = (kind: string, ids: readonly number[], cause: string) => {
    // The dead lie where they fell, and others walk over them.
    if (ids.length === 0 || !ids.every(isLiving)) return;
    const at = [army.units.x, army.units.y].map((axis) => axis[army.rowOf(ids[0])].toFixed(1));
    const line = `seed ${seed} (${name}), ${sim.time.toFixed(1)} s: ${kind}: unit ${ids[0]} at ${at}: ${cause}`;
    if (!faults.get(kind)?.ids.push(...ids)) faults.set(kind, { ids: [...ids], line });
  };
  const [radius, speed, team] = ['radius', 'speed', 'team'].map((column) =>
    everyone.map((id) => army.units[column][id]),
  );
  const kinds = [0, 1, 2].map((number) => ({ team: number }));
  const bodies = new Bodies(
    army,
    { ids: everyone, radius, speed, kind: team.map((number) => kinds[number]) },
    complain,
  );
  const referee = new Referee(sim, complain);
  const dice = createDice(seed, 3);
  const next = createCommander(dice, sim, walls);
  const commands = [];
  let land = new Land(map);
  const issue = (command) => {
    commands.push({ time: sim.time, ...command });
    referee.hear(command);
    sim.issue(command);
    if (!command.units) land = land.after(command);
    if (command.rect) bodies.excuse(cornersOf(command), sim.time);
  };

  // One that is held fast is still, and yet has not finished.
  const isOver = () =>
    Math.max(...bodies.movedAt) < sim.time - QUIET && !army.units.state.includes(UnitState.Moving);

  for (let due = 0; sim.time < seconds + PATIENCE;) {
    if (sim.time >= due && sim.time < seconds) {
      issue(next());
      due = sim.time + dice.between(0.2, 1.5);
    } else if (sim.time >= seconds && sim.tick % 600 === 0) {
      // These go on for ever.
      const units = everyone.filter(
        (id) => isLiving(id) && ['patrol', 'follow'].includes(army.orderOf(army.rowOf(id))?.do),
      );
      if (units.length > 0) issue({ do: 'stop', units });
    }
    sim.step();
    bodies.watch(land, sim.events, sim.time, sim.dt);
    referee.watch(sim.events, land);
    if (sim.time > seconds + 11 && sim.tick % 60 === 0 && isOver()) break;
  }
  const living = everyone.filter(isLiving);
  complain(
    'never at rest',
    living.filter(
      (id) => bodies.movedAt[id] > sim.time - QUIET || army.units.state[army.rowOf(id)] === UnitState.Moving,
    ),
    'still moving, or trying to, at the end',
  );
  if (!faults.has('never at rest')) referee.finish(living, land);
  return {
    sim,
    scenario: { version: 1, name: `War ${seed}, ${name}`, duration: Math.ceil(sim.time), ...setup, commands },
    attacks: commands.filter((command) => command.do === 'approach' || command.engage).length,
    faults: [...faults].map(([kind, { ids, line }]) => ({
      kind,
      ids,
      line: `${line} (${ids.length} in all)`,
    })),
  };
}
