import type { Command } from 'commander';
import { EXTENSIONS_OPTION } from './extensions.ts';
import { JSON_OPTION, parseSeed, wholeNumber } from './options.ts';
import { replayCommand } from './replay.ts';
import { runCommand } from './run.ts';
import { catalogue, loadScenario } from './scenario-files.ts';
import { parseParameter, parseSeeds, parseShard } from './sweep-plan.ts';
import { addTraceOptions } from './trace.ts';

export function addScenarioCommands(program: Command): void {
  addTraceOptions(
    program
      .command('run')
      .description('run scenarios and check their expectations')
      .argument('<scenario...>', 'files, folders or built-in names')
      .option('--seed <n>', "in place of the scenario's seed", parseSeed)
      .option(...JSON_OPTION),
  )
    .option('--svg <file.svg>', 'draw the trails')
    .option('--record <file.json>', 'write a recording that "echelon replay" can check')
    .option('--junit <file.xml>', 'write a JUnit report')
    .option(
      '--failures <folder>',
      'for each failure, write its trails and a recording that opens at its tick',
    )
    .option(...EXTENSIONS_OPTION)
    .action(runCommand);

  program
    .command('sweep')
    .description('run a scenario over seeds and parameter ranges, on all cores')
    .argument('<scenario>', 'a file or a built-in name')
    .option('--seeds <seeds>', 'a count (20), a range (5..9) or a list (1,4,7)', parseSeeds)
    .option('--set <path=values>', 'such as units[0].count=10..50:10; may be repeated', parseParameter)
    .option('--shard <i/n>', 'run only the i-th of n equal shares', parseShard)
    .option('--jobs <n>', 'threads; one for each core by default', wholeNumber(1, 256))
    .option('--out <file.csv>', 'write one row for each run')
    .option(...JSON_OPTION)
    .option(...EXTENSIONS_OPTION)
    .action(async (scenario, options) => (await import('./sweep.ts')).sweepCommand(scenario, options));

  program
    .command('replay')
    .description('play a recording again, and name the first tick that differs')
    .argument('<recording>')
    .option(...JSON_OPTION)
    .option(...EXTENSIONS_OPTION)
    .action(replayCommand);

  program
    .command('open')
    .description('serve the sandbox page on this machine')
    .argument('[file]', 'a scenario, recording, map or track, or a built-in name')
    .option('--port <port>', '0 takes any free port', wholeNumber(0, 65_535))
    .option('--tick <n>', 'open paused at this tick', wholeNumber(0))
    .action(async (file, options) => (await import('./open.ts')).openCommand(file, options));

  program
    .command('list')
    .description('name the built-in scenarios')
    .action(() => {
      for (const [name, file] of catalogue())
        console.log(`${name.padEnd(32)} ${loadScenario(file).name ?? ''}`);
    });
}
