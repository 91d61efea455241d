import type { Command } from 'commander';

export function addScenarioCommands(_program: Command): void {}
