import { readFileSync } from 'node:fs';
import { parseScenario, ScenarioRun } from 'echelon-sandbox';
import extensions from './extensions.ts';

const scenario = parseScenario(readFileSync(new URL('spiral.json', import.meta.url), 'utf8'));
const run = new ScenarioRun(scenario, { extensions }).finish();
for (const { status, description, message } of run.results)
  console.log(`${status}: ${description}: ${message}`);
if (!run.passed) throw new Error('The spiral did not form');
