import { fixtureOf } from '../../../scenario/fixture-names.ts';
import { tickAt, timeOf } from '../../../scenario/ticks.ts';
import type { CommandInput } from '../../../sim/schema.ts';
import type { Edit, WrittenCommand } from '../document.ts';
import type { Session } from '../session.ts';
import { bodiesAdded, referenceTo } from './commands.ts';
import { withRoomFor } from './duration.ts';
import { survivorsOf } from './future.ts';
import { withFixturesNamed } from './ground-names.ts';
import { firingsOf, idsAfter, renumbered, withRoomForIds } from './ids.ts';

/** A command as it should be written: whole sets of units go by their names, and absent keys are left out. */
export function asWritten(command: CommandInput, { sim, run }: Session): CommandInput {
  const written = JSON.parse(JSON.stringify(command));
  for (const key of ['units', 'target']) {
    const ids = written[key];
    const areIds = Array.isArray(ids) && ids.every((id) => typeof id === 'number' && sim.army.rowOf(id) >= 0);
    if (areIds) written[key] = referenceTo(ids, run.observer.bodies);
  }
  return written;
}

/** Adds a command as the last of the present tick. */
export function addCommand(command: CommandInput, { run, sim, present, scenario }: Session): Edit {
  const tickOf = ({ time = 0 }: WrittenCommand): number => tickAt(time, scenario.tickRate);
  const isLater = (other: WrittenCommand): boolean => !other.when && tickOf(other) > present;
  const time = timeOf(present, scenario.tickRate);
  return (written) => {
    const fixture = fixtureOf(command);
    const source = fixture ? withFixturesNamed(written, fixture, scenario.tickRate) : written;
    const added = bodiesAdded(command);
    const onTheWay = (added > 0 ? (source.commands ?? []) : [])
      .filter((other) => !other.when && tickOf(other) > sim.tick && !isLater(other))
      .reduce((sum, other) => sum + bodiesAdded(other), 0);
    const shifted = withRoomForIds(source, sim.nextId + onTheWay, added);

    const survivor = survivorsOf(command, run);
    const commands: WrittenCommand[] = [];
    let place = 0;
    for (const other of shifted.commands ?? []) {
      const left = isLater(other) ? survivor(other) : other;
      if (left) commands.push(left);
      if (!isLater(other)) place = commands.length;
    }
    commands.splice(place, 0, { time, ...command });
    return { ...withRoomFor(shifted, time), commands };
  };
}

/** Moves some commands by so many ticks. They keep their places in the text, and ids their meaning. */
export function shiftCommands(indices: readonly number[], ticks: number, session: Session): Edit {
  const { tickRate } = session.scenario;
  return (written) => {
    let source = written;
    for (const fixture of new Set(indices.map((index) => fixtureOf(written.commands![index]))))
      if (fixture) source = withFixturesNamed(source, fixture, tickRate);
    const commands = [...source.commands!];
    let last = 0;
    for (const index of indices) {
      const time = timeOf(tickAt(commands[index].time ?? 0, tickRate) + ticks, tickRate);
      commands[index] = Object.assign({ time }, commands[index], { time });
      last = Math.max(last, time);
    }
    const shifted = { ...withRoomFor(source, last), commands };
    const idAfter = idsAfter(source, shifted, tickRate, firingsOf(session));
    return renumbered(shifted, (id) => idAfter(id)!);
  };
}
