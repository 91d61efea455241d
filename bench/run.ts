// Runs each benchmark in a process of its own, so that one does not warm or litter the next.
// `npm run bench -- crowd` runs those whose names contain "crowd".
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { LOADER } from './measure.ts';

const wanted = process.argv.slice(2);
const files = readdirSync(import.meta.dirname).filter(
  (file) => file.endsWith('.bench.ts') && (wanted.length === 0 || wanted.some((part) => file.includes(part))),
);
const run = (file: string): boolean =>
  spawnSync(process.execPath, [...LOADER, join(import.meta.dirname, file)], { stdio: 'inherit' }).status ===
  0;

if (files.length === 0) throw new Error(`No benchmark is named like ${wanted.join(' or ')}`);
if (!run('../scripts/build.ts')) process.exit(1);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const file of files) {
  console.log(`\n## ${file.replace('.bench.ts', '')}`);
  if (!run(file)) process.exitCode = 1;
}
