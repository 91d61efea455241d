import type { SceneDocument } from './document.ts';

/** Turns one text into another: so many characters stay at each end, and `middle` goes between them. */
interface Splice {
  start: number;
  end: number;
  middle: string;
}

/** Plain data. The last splice of each list applies to the present text. */
export interface Steps {
  past: readonly Splice[];
  future: readonly Splice[];
}

const MAX_STEPS = 1000;
const MAX_CHARACTERS = 50_000_000;

function spliceBetween(from: string, to: string): Splice {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from.charCodeAt(start) === to.charCodeAt(start)) start++;
  while (
    end < shorter - start &&
    from.charCodeAt(from.length - 1 - end) === to.charCodeAt(to.length - 1 - end)
  )
    end++;
  // A slice would keep the whole of its text in memory.
  return { start, end, middle: structuredClone(to.slice(start, to.length - end)) };
}

const apply = (text: string, { start, end, middle }: Splice): string =>
  text.slice(0, start) + middle + text.slice(text.length - end);

/** The documents before and after the present one, as the differences between their texts. */
export class History {
  private past: readonly Splice[];
  private future: readonly Splice[];
  /** The newest step, to which more of the same gesture may still be added. */
  private open?: { before: SceneDocument; gesture?: string };

  constructor({ past, future }: Steps = { past: [], future: [] }) {
    this.past = past;
    this.future = future;
  }

  get canUndo(): boolean {
    return this.open !== undefined || this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Notes that `before` has been changed. Changes in a row that name one gesture are one step. */
  record(before: SceneDocument, gesture?: string): void {
    if (gesture !== undefined && gesture === this.open?.gesture) return;
    this.past = this.steps(before).past;
    this.future = [];
    this.open = { before, gesture };
  }

  endGesture(): void {
    if (this.open) this.open.gesture = undefined;
  }

  undo(present: SceneDocument, show: (document: SceneDocument) => void): void {
    const { past, future } = this.steps(present);
    [this.past, this.future] = this.move(present, past, future, show);
  }

  redo(present: SceneDocument, show: (document: SceneDocument) => void): void {
    [this.future, this.past] = this.move(present, this.future, this.past, show);
  }

  steps(present: SceneDocument): Steps {
    const { open, future } = this;
    if (!open) return { past: this.past, future };
    const past = [...this.past, spliceBetween(present.text, open.before.text)];
    let size = past.reduce((sum, { middle }) => sum + middle.length, 0);
    while (past.length > MAX_STEPS || (size > MAX_CHARACTERS && past.length > 1))
      size -= past.shift()!.middle.length;
    return { past, future };
  }

  private move(
    present: SceneDocument,
    ahead: readonly Splice[],
    behind: readonly Splice[],
    show: (document: SceneDocument) => void,
  ): (readonly Splice[])[] {
    if (ahead.length === 0) return [ahead, behind];
    const { text } = present;
    const other = apply(text, ahead.at(-1)!);
    show(present.withText(other));
    this.open = undefined;
    return [ahead.slice(0, -1), [...behind, spliceBetween(other, text)]];
  }
}
