// Plays seeds against the source, with no build: npx tsx tests/sim/army/play/replay.ts 1-20 37
import { writeFileSync } from 'node:fs';
import { program } from 'commander';
import { Simulation } from '../../../../src/index.ts';
import { play } from './play.ts';
import { faultLines, slowLines, summarise } from './report.ts';

const options = program
  .argument('<seeds...>', 'seeds, or ranges such as 1-20')
  .option('--seconds <seconds>', 'how long the player clicks', Number)
  .option('--largest <units>', 'the size of the largest squad', Number)
  .option('--country', 'play among surfaces, gates and links, with boats and flyers')
  .option('--motley', 'play with vehicles and units that are not solid, and tune and turn units')
  .option('--write <file>', 'write the last game as a scenario, in which order N is command N')
  .option('--until <seconds>', 'end that scenario early', Number)
  .parse()
  .opts();

const seeds = program.args.flatMap((range) => {
  const [first, last = first] = range.split('-').map(Number);
  if (!/^\d+(-\d+)?$/.test(range) || last < first) program.error(`"${range}" is not a seed or a range`);
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
});
const games = seeds.map((seed) => {
  const game = play(Simulation, seed, options);
  for (const line of [...faultLines(game), ...slowLines(game)]) console.log(line);
  return game;
});
console.log(summarise(games).lines.join('\n'));

if (options.write) {
  const { scenario } = games.at(-1);
  const duration = options.until ?? scenario.duration;
  const commands = scenario.commands.filter(({ time }) => time < duration);
  writeFileSync(options.write, JSON.stringify({ ...scenario, duration, commands }));
}
process.exitCode = games.some(({ faults }) => faults.length > 0) ? 1 : 0;
