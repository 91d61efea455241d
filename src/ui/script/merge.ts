import { diff } from '@codemirror/merge';
import { ChangeSet } from '@codemirror/state';

/** Beyond this, a difference is found roughly and not exactly, so that it stays quick. */
const SCAN_LIMIT = 5000;

function changesBetween(from: string, to: string): ChangeSet {
  const changes = diff(from, to, { scanLimit: SCAN_LIMIT }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: to.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, from.length);
}

/** The changes that turned `base` into `next`, as they apply to `typed`, which also began as `base`. */
export function changesUnder(typed: string, base: string, next: string): ChangeSet {
  return changesBetween(base, next).map(changesBetween(base, typed));
}
