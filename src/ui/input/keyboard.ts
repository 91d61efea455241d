import type { Workbench } from '../workbench.ts';
import { assignGroup, recallGroup } from './control-groups.ts';
import { Focus } from './focus.ts';
import { meaningOf } from './keys.ts';
import type { Shortcut } from './shortcuts.ts';
import { letGo, DrivingInput } from './driving-input.ts';

const PAN_PIXELS_A_SECOND = 700;
const DOUBLE_TAP_MS = 400;

/** Shortcuts, control groups, and the keys that are held to pan and to drive. */
export class Keyboard {
  private readonly held = new Set<string>();
  private readonly focus = new Focus();
  private readonly drivingInput: DrivingInput;
  private lastGroup = { number: -1, time: 0 };

  constructor(
    private readonly bench: Workbench,
    private readonly shortcuts: readonly Shortcut[],
  ) {
    this.drivingInput = new DrivingInput(bench, this.held);
    addEventListener('keydown', (event) => {
      if (!this.focus.keeps(event) && this.use(event)) event.preventDefault();
    });
    addEventListener('keyup', ({ code, key }) => {
      // A Mac reports no key that is let go while Command is down.
      if (key === 'Meta') this.held.clear();
      this.held.delete(code);
      this.drivingInput.update();
    });
    // The timeline can go back from under a held pedal, as the keys that rewind can.
    const onTimeline = ({ target }: Event): unknown =>
      (target as Element).closest('.timeline') && letGo(bench);
    addEventListener('pointerdown', onTimeline, { capture: true });
    addEventListener('blur', () => this.held.clear());
  }

  update(seconds: number): void {
    const axis = (letter: string, arrow: string): number =>
      Number(this.held.has(letter) || (this.held.has(arrow) && !this.drivingInput.hasCar));
    const right = axis('KeyD', 'ArrowRight') - axis('KeyA', 'ArrowLeft');
    const down = axis('KeyS', 'ArrowDown') - axis('KeyW', 'ArrowUp');
    const pixels = PAN_PIXELS_A_SECOND * Math.min(seconds, 0.1);
    if (right || down) this.bench.camera.pan(right * pixels, down * pixels);
    this.drivingInput.update();
  }

  /** Acts on a key, and says whether it meant anything. */
  private use(event: KeyboardEvent): boolean {
    const { key, code, ctrlKey, metaKey, shiftKey, altKey, repeat } = event;
    const altGraph = event.getModifierState('AltGraph');
    const meaning = meaningOf({ key, code, ctrlKey, metaKey, shiftKey, altKey, altGraph });
    if (meaning.kind === 'held') {
      this.held.add(code);
      this.drivingInput.update();
    } else if (meaning.kind === 'group') {
      if (!repeat) this.useGroup(meaning.number, meaning.assign, event.timeStamp);
    } else {
      const [shortcut] = meaning.names.flatMap((name) =>
        this.shortcuts.filter(({ keys }) => keys.includes(name)),
      );
      if (!shortcut) return false;
      if (!repeat || shortcut.repeats) shortcut.run();
    }
    return true;
  }

  private useGroup(number: number, assign: boolean, time: number): void {
    if (assign) return assignGroup(this.bench, number);
    const again = this.lastGroup.number === number && time - this.lastGroup.time <= DOUBLE_TAP_MS;
    this.lastGroup = { number, time };
    recallGroup(this.bench, number, again);
  }
}
