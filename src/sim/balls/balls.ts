import type { Hasher } from '../../math/hash.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import type { BallCommand, BallEvent } from './schema.ts';
import type { Army } from '../army/army.ts';
import type { Ground } from '../ground/ground.ts';
import type { Race } from '../race/race.ts';

export class Balls implements Subsystem<BallCommand, null> {
  constructor(_context: Context<BallEvent>, _setup: Setup, _ground: Ground, _army: Army, _race: Race) {}
  apply(_command: BallCommand): void {}
  hash(_hasher: Hasher): void {}
  snapshot(): null {
    return null;
  }
  restore(_snapshot: null): void {}
}
