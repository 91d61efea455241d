import { type Remote, wrap } from 'comlink';
import { InputError } from '../../world/input-error.ts';
import type { Jobs } from './worker.ts';

/** A worker with its own copy of the engine, which is fetched when the first is made. */
export class Background {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly jobs = wrap<Jobs>(this.worker);
  private readonly failed = new Promise<never>((_, reject) => {
    this.worker.onerror = () =>
      reject(
        new InputError(
          'The part of the page that works in the background did not load. Reload, and try again.',
        ),
      );
  });

  run<Result>(job: (jobs: Remote<Jobs>) => Promise<Result>): Promise<Result> {
    return Promise.race([job(this.jobs), this.failed]);
  }

  /** Jobs under way never answer. */
  close(): void {
    this.worker.terminate();
  }
}
