import { type Command, Option } from 'commander';
import { MAX_CARS } from '../sim/race/limits.ts';
import { JSON_OPTION, numberBetween, parseSeed, wholeNumber } from './options.ts';
import { addTraceOptions } from './trace.ts';

const TRACK = ['<track>', 'a circuit or tile track file, or the name of a shipped track'] as const;
const MOST_OUTSIDE_CARS = 64;
const MOST_LAPS = 100_000;

const modelOption = (about: string): Option =>
  new Option('--model <model>', about).choices(['arcade', 'bicycle']);

function addFieldOptions(command: Command): Command {
  return command
    .option(
      '--driver <drivers>',
      'flags, line, lidar or the path of a module; a list with commas takes turns',
    )
    .option('--skill <0..1>', 'of every CPU driver; drawn from the seed by default', numberBetween(0, 1))
    .option(
      '--pace <0.5..1>',
      'of every CPU driver, whose lap takes its usual time over this',
      numberBetween(0.5, 1),
    )
    .option('--seed <n>', 'sets skill, aggression and noise', parseSeed, 1)
    .addOption(new Option('--noise <level>', 'of the sensors').choices(['none', 'some', 'race']))
    .addOption(new Option('--walls <mode>', 'what a barrier does to a car').choices(['bounce', 'stop']))
    .option('--record <file.json>', 'write a recording that "echelon replay" can check')
    .option(...JSON_OPTION);
}

export function addRacingCommands(program: Command): void {
  const race = program
    .command('race')
    .description('race CPU cars round a track')
    .argument(...TRACK)
    .option('--cars <n>', 'in the field', wholeNumber(1, MAX_CARS), 6)
    .option('--laps <n>', 'in the race', wholeNumber(1, MOST_LAPS), 3)
    .addOption(modelOption('arcade on tile tracks and bicycle on circuits by default'))
    .option('--time-limit <seconds>', 'of race time; ample by default', numberBetween(0.1, 1e7))
    .action(async (track, options) => (await import('./race.ts')).raceCommand(track, options));
  addTraceOptions(addFieldOptions(race));

  program
    .command('line')
    .description('work out the racing line and its speeds')
    .argument(...TRACK)
    .requiredOption('--out <file.csv>', 'where to write it')
    .addOption(
      new Option('--format <format>', 'of the file').choices(['csv', 'f1tenth', 'tum']).default('csv'),
    )
    .option('--width <m>', "of the car; 1.5 by default, times the track's scale", numberBetween(0, 1e7))
    .option(
      '--turn-radius <m>',
      'the tightest that the car can turn; no limit by default',
      numberBetween(0, 1e7),
    )
    .option('--grip <m/s2>', 'the radius of the friction circle; 12 by default', numberBetween(1e-3, 1e7))
    .option('--drive <m/s2>', 'the most that the motor gives; 6 by default', numberBetween(1e-3, 1e7))
    .option('--top-speed <m/s>', '70 by default', numberBetween(1e-3, 1e7))
    .addOption(
      modelOption("take the width, lock and limits of this model's car").conflicts([
        'grip',
        'drive',
        'topSpeed',
      ]),
    )
    .option('--quick', 'stop at the line of least curvature')
    .option(...JSON_OPTION)
    .action(async (track, options) => (await import('./line.ts')).lineCommand(track, options));

  const serve = program
    .command('serve')
    .description('let outside programs drive over UDP')
    .argument(...TRACK)
    .addOption(
      new Option('--protocol <protocol>', 'what clients speak').choices(['json', 'scr']).default('json'),
    )
    .option(
      '--port <port>',
      'with scr, that of the first car; 0 takes any free port',
      wholeNumber(0, 65_535),
      3001,
    )
    .option('--host <address>', 'to listen on', '127.0.0.1')
    .option('--lockstep', 'wait for each answer, and so run as fast as the clients do')
    .option('--outside <n>', 'cars for clients', wholeNumber(1, MOST_OUTSIDE_CARS), 1)
    .option('--cpu <n>', 'cars for CPU drivers', wholeNumber(0, MAX_CARS - MOST_OUTSIDE_CARS), 0)
    .option('--laps <n>', 'no limit by default', wholeNumber(1, MOST_LAPS))
    .option(
      '--time-limit <seconds>',
      'of race time, after which an episode is truncated',
      numberBetween(0.1, 1e7),
    )
    .option('--end-on-hit', "terminate a car's episode when it hits a wall or a car")
    .addOption(modelOption('of every car').default('bicycle'))
    .option('--fov <degrees>', 'of each of the three LIDARs; 90 by default', numberBetween(20, 120))
    .option('--rays <n>', 'in each of the three LIDARs; 20 by default', wholeNumber(1, 400))
    .option('--tick-rate <hz>', '60 for json and 50 for scr by default', wholeNumber(10, 1000))
    .option(
      '--timeout <seconds>',
      "of silence, after which a client's car is free",
      numberBetween(0.05, 1e6),
      10,
    )
    .option('--watch [port]', 'show the race in the page', wholeNumber(0, 65_535))
    .action(async (track, options) => (await import('./serve.ts')).serveCommand(track, options));
  addFieldOptions(serve);
}
