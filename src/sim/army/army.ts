import type { Hasher } from '../../math/hash.ts';
import { createUnitColumns } from '../../world/unit-columns.ts';
import type { Ground } from '../ground/ground.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import type { ArmyCommand, ArmyEvent } from './schema.ts';

export interface ArmyExtensions {}

export class Army implements Subsystem<ArmyCommand, null> {
  units = createUnitColumns(0);

  constructor(_context: Context<ArmyEvent>, _setup: Setup, _ground: Ground, _extensions: ArmyExtensions) {}
  apply(_command: ArmyCommand): void {}
  hash(_hasher: Hasher): void {}
  snapshot(): null {
    return null;
  }
  restore(_snapshot: null): void {}
}
