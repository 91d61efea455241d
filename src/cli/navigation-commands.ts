import { type Command, InvalidArgumentError } from 'commander';
import { numberBetween, wholeNumber } from './options.ts';

/** The option may be given more than once. */
function surfaceFactors(text: string, before: Record<string, number> = {}): Record<string, number> {
  const entries = text.split(/[,;]/).map((entry) => {
    const [, name, factor] = /^\s*(\S.*?)\s*[=:]([^=:]+)$/.exec(entry) ?? [];
    if (!name) throw new InvalidArgumentError(`Expected NAME=FACTOR, such as mud=0.3, not "${entry}".`);
    return [name, numberBetween(0, 1000)(factor)];
  });
  return { ...before, ...Object.fromEntries(entries) };
}

export function addNavigationCommands(program: Command): void {
  program
    .command('path')
    .description('find paths on a map')
    .argument('<map>', 'a Moving AI .map file, a Tiled .tmx or .tmj file, or a scenario with a map')
    .requiredOption('--queries <file>', 'a .scen file, or a CSV with start_x,start_y,goal_x,goal_y')
    .option('--cell-size <m>', "the width of a cell or tile of a map's file", numberBetween(1e-3, 1e7))
    .option('--width <m>', 'keep half of this from every wall', numberBetween(0, 1e7), 0)
    .option(
      '--preferred-width <m>',
      "a formation's frontage: favour wide ways, and report the room",
      numberBetween(0, 1e7),
    )
    .option('--surfaces <list>', "factors on the body's speed, such as mud=0.3,water=0", surfaceFactors)
    .option('--team <n>', 'pass through the obstacles that are open to this team', wholeNumber(0, 255))
    .option('--flies', 'ignore all but the bounds of the map')
    .option(
      '--speed <m/s>',
      'the speed for which costs are given and links are weighed',
      numberBetween(1e-6, 1e7),
      1,
    )
    .option('--repeat <n>', 'time this many passes over the queries', wholeNumber(1, 100_000), 1)
    .option('--json', 'print the result as one JSON value')
    .action(async (map, options) => (await import('./path.ts')).pathCommand(map, options));
}
