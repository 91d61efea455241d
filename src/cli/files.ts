import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { decodeText } from '../formats/text.ts';
import { InputError, within } from '../world/input-error.ts';

const MAX_FILE_BYTES = 128 * 1024 * 1024;

/** Turns the system's refusals (no such file, no permission, disk full) into input errors that name the file. */
export function atPath<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_INVALID_ARG_VALUE') throw new InputError(`${JSON.stringify(path)} is not a file name`);
    if (errno === undefined) throw error;
    const cause = code === 'EISDIR' ? 'is a folder, not a file' : getSystemErrorMap().get(errno)?.[1];
    throw new InputError(`${path}: ${cause ?? code}`);
  }
}

/** Errors name the file already, so call this outside `within(path, ...)`. */
export function readText(path: string, maxBytes: number = MAX_FILE_BYTES): string {
  return atPath(path, () => {
    const file = fs.openSync(path, 'r');
    try {
      // A pipe does not know its size, so the limit is also held while reading.
      const chunks: Buffer[] = [];
      const tooLarge = fs.fstatSync(file).size > maxBytes;
      for (let total = 0; total <= maxBytes && !tooLarge;) {
        const chunk = Buffer.allocUnsafe(1 << 16);
        const size = fs.readSync(file, chunk);
        if (size === 0) return within(path, () => decodeText(Buffer.concat(chunks)));
        chunks.push(chunk.subarray(0, size));
        total += size;
      }
      throw new InputError(`${path}: larger than the limit of ${maxBytes / 1024 / 1024} MB`);
    } finally {
      fs.closeSync(file);
    }
  });
}

/**
 * A file written piece by piece that appears whole on `commit`, or not at all. Open it before long work, so
 * that a bad path is refused at once. Devices and pipes, such as /dev/stdout, are written directly.
 */
export class OutputFile {
  private readonly file: number;
  private readonly pending?: { draft: string; target: string };
  private readonly discard = (): void => fs.rmSync(this.pending!.draft, { force: true });

  constructor(private readonly path: string) {
    const existing = atPath(path, () => fs.statSync(path, { throwIfNoEntry: false }));
    if (existing?.isFile() && path === '/dev/stdout') {
      // Opened afresh, it would have its own offset, and what is printed later would land on top of it.
      this.file = process.stdout.fd;
      return;
    }
    if (path === '' || (existing && !existing.isFile())) {
      this.file = atPath(path, () => fs.openSync(path, 'w'));
      return;
    }
    const target = existing ? fs.realpathSync(path) : path;
    const draft = join(
      dirname(target),
      `.${basename(target).slice(0, 50)}.${randomBytes(4).toString('hex')}`,
    );
    this.file = atPath(path, () => {
      if (!fs.existsSync(dirname(target))) fs.mkdirSync(dirname(target), { recursive: true });
      return fs.openSync(draft, 'wx', existing?.mode);
    });
    this.pending = { draft, target };
    process.setMaxListeners(0).on('exit', this.discard);
  }

  write(data: string | Uint8Array): void {
    atPath(this.path, () => fs.writeFileSync(this.file, data));
  }

  commit(): void {
    atPath(this.path, () => {
      if (this.file !== process.stdout.fd) fs.closeSync(this.file);
      if (this.pending) fs.renameSync(this.pending.draft, this.pending.target);
    });
    process.off('exit', this.discard);
  }

  /** Writes the last piece, and commits. */
  finish(text: string): void {
    this.write(text);
    this.commit();
  }
}

/** Replaces the file whole, or leaves it as it was. */
export function writeText(path: string, text: string): void {
  new OutputFile(path).finish(text);
}

/** A slip on the command line must not replace an input with a result, or one result with another. */
export function refuseToOverwrite(inputs: readonly string[], outputs: readonly (string | undefined)[]): void {
  const identify = (path: string): string => (fs.existsSync(path) ? fs.realpathSync(path) : resolve(path));
  const taken = new Set(inputs.map(identify));
  for (const output of outputs) {
    if (output === undefined || output.startsWith('/dev/')) continue;
    if (taken.has(identify(output)))
      throw new InputError(`${output}: this command already reads or writes that file`);
    taken.add(identify(output));
  }
}
