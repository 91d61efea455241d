import type { Workbench } from '../workbench.ts';
import type { Shortcut } from './shortcuts.ts';
import { Wheelman } from './wheelman.ts';

const PAN_PIXELS_A_SECOND = 700;
const DOUBLE_TAP_MS = 400;

/** Whether the focused control needs this key itself. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement) || target.closest('dialog[open]')) return true;
  if (key === 'Escape') return false;
  if (target.matches('[type=range], [type=checkbox]'))
    return /^(Arrow|Home|End|Page)/.test(key) || (key === ' ' && target.matches('[type=checkbox]'));
  if (target.matches('input, select, .tune *')) return true;
  return target.matches('button, summary') && (key === ' ' || key === 'Enter');
}

/** Shortcuts, control groups, and the keys that are held to pan and to drive. */
export class Keyboard {
  private readonly held = new Set<string>();
  private readonly wheelman: Wheelman;
  private lastGroup = { number: -1, time: 0 };

  constructor(
    private readonly bench: Workbench,
    private readonly shortcuts: readonly Shortcut[],
  ) {
    this.wheelman = new Wheelman(bench, this.held);
    addEventListener('keydown', (event) => belongsToControl(event) || this.onDown(event));
    addEventListener('keyup', ({ code }) => {
      this.held.delete(code);
      this.wheelman.update();
    });
    addEventListener('blur', () => this.held.clear());
  }

  update(seconds: number): void {
    const axis = (letter: string, arrow: string): number =>
      Number(this.held.has(letter) || (this.held.has(arrow) && !this.wheelman.hasCar));
    const right = axis('KeyD', 'ArrowRight') - axis('KeyA', 'ArrowLeft');
    const down = axis('KeyS', 'ArrowDown') - axis('KeyW', 'ArrowUp');
    const pixels = PAN_PIXELS_A_SECOND * Math.min(seconds, 0.1);
    if (right || down) this.bench.camera.pan(right * pixels, down * pixels);
    this.wheelman.update();
  }

  private onDown(event: KeyboardEvent): void {
    const control = event.ctrlKey || event.metaKey;
    const key = `${control ? 'Ctrl+' : ''}${control && event.shiftKey ? 'Shift+' : ''}${event.key.length === 1 ? event.key.toUpperCase() : event.key}`;
    const shortcut = this.shortcuts.find(({ keys }) => keys.includes(key));
    const digit = /^Digit([1-9])$/.exec(event.code);
    if (event.altKey && !shortcut) return;
    if (!control && /^(Key[WASD]|Arrow)/.test(event.code)) {
      this.held.add(event.code);
      this.wheelman.update();
    } else if (shortcut) {
      if (!event.repeat || shortcut.repeats) shortcut.run();
    } else if (digit) {
      if (!event.repeat) this.useGroup(Number(digit[1]), control || event.shiftKey, event.timeStamp);
    } else return;
    event.preventDefault();
  }

  private useGroup(number: number, assign: boolean, time: number): void {
    const { bench, lastGroup } = this;
    if (assign) {
      bench.controlGroups.set(number, bench.selectedIds);
      return bench.say(
        `Group ${number} is these ${bench.selectedIds.length} units. Press ${number} to select it.`,
      );
    }
    bench.selected = new Set(bench.controlGroups.get(number));
    this.lastGroup = { number, time };
    const [first] = bench.selectedIds;
    if (first === undefined || lastGroup.number !== number || time - lastGroup.time > DOUBLE_TAP_MS) return;
    const { army } = bench.sim;
    bench.director.lookAt({ x: army.units.x[army.rowOf(first)], y: army.units.y[army.rowOf(first)] });
  }
}
