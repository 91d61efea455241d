export interface Edit {
  undo(): void;
  redo(): void;
}

const MAX_EDITS = 200;

/** Undo and redo. An edit that throws is dropped, so that it cannot block those behind it. */
export class History {
  private done: Edit[] = [];
  private undone: Edit[] = [];

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  perform(edit: Edit): void {
    edit.redo();
    this.done = [...this.done.slice(1 - MAX_EDITS), edit];
    this.undone = [];
  }

  undo(): void {
    const edit = this.done.pop();
    if (!edit) return;
    edit.undo();
    this.undone.push(edit);
  }

  redo(): void {
    const edit = this.undone.pop();
    if (!edit) return;
    edit.redo();
    this.done.push(edit);
  }

  clear(): void {
    this.done = [];
    this.undone = [];
  }
}
