import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.js');

/** Resolves to the exit status and output. The promise's `child` is the running process. */
export function execute(program, args, options) {
  let child;
  const done = new Promise((finish) => {
    child = execFile(program, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      finish({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return Object.assign(done, { child });
}

/** A scratch folder with these files in it, and a way to run the built command line there. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'echelon-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isData = typeof content !== 'string' && !Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isData ? JSON.stringify(content, null, 2) : content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    folder,
    write,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    echelon: (...args) => execute(process.execPath, [CLI, ...args], { cwd: folder }),
  };
}
