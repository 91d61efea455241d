import type { Hasher } from '../../math/hash.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import type { GroundCommand, GroundEvent } from './schema.ts';

export class Ground implements Subsystem<GroundCommand, null> {
  constructor(_context: Context<GroundEvent>, _setup: Setup) {}
  apply(_command: GroundCommand): void {}
  hash(_hasher: Hasher): void {}
  snapshot(): null {
    return null;
  }
  restore(_snapshot: null): void {}
}
