/** Work that can be spread over ticks. Each step yields what it cost, in rough microseconds. */
export type Sliced<Result> = Generator<number, Result>;

export const SLICE_WORK = 400;

export function* inSlices(count: number, workEach: number, visit: (index: number) => void): Sliced<void> {
  const size = Math.ceil(SLICE_WORK / workEach);
  for (let from = 0; from < count; from += size) {
    const to = Math.min(count, from + size);
    visitRange(from, to, visit);
    yield (to - from) * workEach;
  }
}

// Engines optimise a loop in a plain function sooner than one in a generator.
function visitRange(from: number, to: number, visit: (index: number) => void): void {
  for (let index = from; index < to; index++) visit(index);
}

export function finish<Result>(steps: Sliced<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Adds the cost of each step to the meter. */
export function* counted<Result>(steps: Sliced<Result>, meter: { work: number }): Sliced<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    meter.work += step.value;
    yield step.value;
  }
}
