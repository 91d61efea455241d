#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../world/input-error.ts';
import { addNavigationCommands } from './navigation-commands.ts';
import { addRacingCommands } from './racing-commands.ts';
import { addScenarioCommands } from './scenario-commands.ts';

const BAD_INPUT = 2;

const program = new Command('echelon')
  .description('Formation and racing AI sandbox')
  .version(version)
  .exitOverride();
addScenarioCommands(program);
addRacingCommands(program);
addNavigationCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else if (error instanceof InputError) {
    console.error(`error: ${error.message}`);
    process.exitCode = BAD_INPUT;
  } else throw error;
}
