import type { WorkContent, Bookmark } from '../session/work.ts';
import type { WorkLock } from './saved-work.ts';

/** What one tab was showing as it was left. It is written at once, where the database may be too late. */
export interface TabMemory {
  address: string;
  place: Bookmark;
  /** Absent for a scene that nobody has changed. */
  own?: { claim: WorkLock; content: WorkContent; isKept: boolean };
}

const KEY = 'echelon';

export function remember(memory: TabMemory): void {
  try {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // It is too large, or storage is forbidden. What the database holds has to do.
  }
}

/** The memory is taken away, so that a copy of this tab does not share its claim. */
export function recall(): TabMemory | undefined {
  try {
    const memory: TabMemory | null = JSON.parse(sessionStorage.getItem(KEY) ?? 'null');
    sessionStorage.removeItem(KEY);
    const [{ type }] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const isReturn = type === 'reload' || (type === 'back_forward' && memory?.address === location.href);
    return (isReturn && memory) || undefined;
  } catch {
    // Storage is forbidden.
    return undefined;
  }
}
