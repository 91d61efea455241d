import { ScenarioRun } from '../../scenario/run.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { timeOf } from '../../scenario/ticks.ts';
import type { CommandInput } from '../../sim/schema.ts';
import { DataError } from '../../sim/validate.ts';
import { SceneDocument, type WrittenCommand } from '../session/document.ts';
import { withRoomFor } from '../session/edits/duration.ts';

export interface EarlierInput {
  tick: number;
  command: CommandInput;
}

/** Version 0.1 kept a scenario, and the user's commands apart from it. This makes them one document. */
export function migrateWork(scenario: Scenario, inputs: readonly EarlierInput[]): SceneDocument {
  const given = inputs.map(({ tick, command }) => ({ time: timeOf(tick, scenario.tickRate), ...command }));
  const commands: WrittenCommand[] = [...scenario.commands, ...given];
  const opened = SceneDocument.of(scenario);
  if (given.length === 0) return opened;
  const { checkReferences } = new ScenarioRun(opened.scenario);
  for (;;) {
    const document = opened.with((source) => ({ ...withRoomFor(source, given.at(-1)!.time), commands }));
    try {
      checkReferences(document.scenario);
      return document;
    } catch (error) {
      // A scenario's command on a wall that the user had erased did nothing then, and is refused now.
      if (!(error instanceof DataError) || error.path[0] !== 'commands') throw error;
      commands.splice(error.path[1] as number, 1);
    }
  }
}
