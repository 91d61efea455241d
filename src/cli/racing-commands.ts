import type { Command } from 'commander';

export function addRacingCommands(_program: Command): void {}
