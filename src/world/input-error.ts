/** Bad input, as opposed to a fault of ours. The message names the place and the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Runs `work`, and puts `place` (a file, a line, a key) in front of any input error that it raises. */
export function within<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
