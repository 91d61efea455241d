import type { Hasher } from '../../math/hash.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import type { RaceCommand, RaceEvent } from './schema.ts';
import type { Army } from '../army/army.ts';
import type { Ground } from '../ground/ground.ts';

export interface RaceExtensions {}

export class Race implements Subsystem<RaceCommand, null> {
  constructor(
    _context: Context<RaceEvent>,
    _setup: Setup,
    _ground: Ground,
    _army: Army,
    _extensions: RaceExtensions,
  ) {}
  apply(_command: RaceCommand): void {}
  hash(_hasher: Hasher): void {}
  snapshot(): null {
    return null;
  }
  restore(_snapshot: null): void {}
}
