import type { Command } from 'commander';

export function addNavigationCommands(_program: Command): void {}
