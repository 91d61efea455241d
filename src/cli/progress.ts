import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 100;
const FIRST_LOG_MS = 2000;
const LOG_EVERY_MS = 10_000;

/** Names come from files, and must not be able to send control codes to a terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

/** A line on standard error: rewritten in place on a terminal, and repeated now and then in a log. */
export class ProgressLine {
  private logAt = performance.now() + FIRST_LOG_MS;

  constructor(private readonly label: string) {}

  show(share: number): void {
    const line = `${printable(this.label)} ${Math.floor(share * 100)}%`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line.slice(-(process.stderr.columns - 1))}\x1b[K`);
    else if (performance.now() > this.logAt) {
      this.logAt = performance.now() + LOG_EVERY_MS;
      console.error(line);
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

/** Calls `stop` with the usual exit status on Ctrl-C or a polite kill. Returns a way to stop listening. */
export function onInterrupt(stop: (status: number) => void): () => void {
  const listener = (signal: NodeJS.Signals): void => stop(128 + constants.signals[signal]);
  process.on('SIGINT', listener).on('SIGTERM', listener);
  return () => void process.off('SIGINT', listener).off('SIGTERM', listener);
}

/**
 * Calls `step` until the share of the work done, which it returns, reaches 1. It pauses now and then so that
 * Ctrl-C is heard and unfinished output files are cleared away.
 */
export async function withProgress(label: string, step: () => number): Promise<void> {
  const progress = new ProgressLine(label);
  const stopListening = onInterrupt((status) => process.exit(status));
  try {
    for (let share = 0; ;) {
      const pauseAt = performance.now() + SLICE_MS;
      while (share < 1 && performance.now() < pauseAt) share = step();
      if (share >= 1) return;
      progress.show(share);
      await setImmediate();
    }
  } finally {
    stopListening();
    progress.clear();
  }
}
