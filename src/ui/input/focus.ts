/** Text is typed into these, so they keep every key however they were reached. */
const TEXT = 'input:not([type=range], [type=checkbox], [type=radio]), textarea';
const WORKS_A_CONTROL = /^(.|Enter|Home|End|Page.+)$/;

const needsKey = (control: HTMLElement, key: string): boolean =>
  control.matches('select') ||
  (control.matches('[type=range], [type=radio]') && /^(Arrow|Home|End|Page)/.test(key)) ||
  (control.matches('button, summary, [type=checkbox]') && (key === ' ' || key === 'Enter'));

export function focusWorld(): void {
  document.querySelector<HTMLElement>('#world')!.focus();
}

/**
 * Says whether a key is for the world or for the control that has the focus. One that was reached with the
 * keyboard keeps the keys that work it. One that was used with a pointer keeps none, unless it takes text.
 */
export class Focus {
  private byPointer = false;

  constructor() {
    addEventListener('pointerdown', () => (this.byPointer = true), { capture: true });
  }

  /** Call once for each key that goes down. Esc gives the keys back to the world, and does no more. */
  keeps(event: KeyboardEvent): boolean {
    const { target, key } = event;
    if (key === 'Tab') this.byPointer = false;
    // Not `target`, which is the body once the focused button of a dialog has been removed.
    if (event.defaultPrevented || document.querySelector('dialog[open]')) return true;
    if (!(target instanceof HTMLElement) || target.matches('body, #world')) return false;
    const typing = target.isContentEditable || target.matches(TEXT);
    if (!typing && this.byPointer) {
      // The control would still act on this one key. Shift may be the start of Shift+Tab.
      if (!event.ctrlKey && !event.metaKey && WORKS_A_CONTROL.test(key)) event.preventDefault();
      if (key !== 'Shift') focusWorld();
      return false;
    }
    const entered = key === 'Enter' && this.byPointer && target.matches('input:not(form *)');
    if (key !== 'Escape' && !entered) return typing || needsKey(target, key);
    focusWorld();
    return true;
  }
}
