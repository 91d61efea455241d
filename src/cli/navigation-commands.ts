import type { Command } from 'commander';
import { numberBetween, wholeNumber } from './options.ts';

export function addNavigationCommands(program: Command): void {
  program
    .command('path')
    .description('find paths on a map')
    .argument('<map>', 'a Moving AI .map file, or a scenario with a map')
    .requiredOption('--queries <file>', 'a .scen file, or a CSV with start_x,start_y,goal_x,goal_y')
    .option('--width <m>', 'keep half of this from every wall', numberBetween(0, 1e7), 0)
    .option(
      '--preferred-width <m>',
      "a formation's frontage: favour wide ways, and report the room",
      numberBetween(0, 1e7),
    )
    .option('--repeat <n>', 'time this many passes over the queries', wholeNumber(1, 100_000), 1)
    .option('--json', 'print the result as one JSON value')
    .action(async (map, options) => (await import('./path.ts')).pathCommand(map, options));
}
