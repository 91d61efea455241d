import { between, distance, type Vec2 } from '../../math/vector.ts';
import type { Camera } from '../gfx/camera.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { CLICK_PIXELS, type Gesture, type Press, type Tool } from './gesture.ts';

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
const DOUBLE_CLICK_MS = 400;
/** A wheel's notch scrolls at least this far at once, and a trackpad starts with less. */
const NOTCH_PIXELS = 40;
/** Scroll events closer together than this come from one device. */
const SCROLL_GAP_MS = 200;

/** Sends mouse, pen and touch to the current tool, and what is left over to the camera. */
export class Pointers {
  private gesture?: Gesture;
  /** Where the pointer is on the screen, while it is over the world. */
  private screen?: Vec2;
  private readonly down = new Map<number, Vec2>();
  /** Where in the world the gesture was last told that the pointer is. */
  private at?: Vec2;
  private panning = false;
  private shift = false;
  private lastPress = { time: -Infinity, button: 0, screen: { x: 0, y: 0 } };
  private scroll = { time: -Infinity, trackpad: false, steps: 0 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly tool: () => Tool,
  ) {
    canvas.addEventListener('pointerdown', (event) => this.onDown(event));
    canvas.addEventListener('pointermove', (event) => this.onMove(event));
    canvas.addEventListener('pointerup', (event) => this.onUp(event));
    canvas.addEventListener('pointercancel', (event) => {
      this.down.delete(event.pointerId);
      this.cancel();
    });
    canvas.addEventListener('pointerleave', () => (this.screen = undefined));
    for (const type of ['keydown', 'keyup', 'pointerdown'] as const)
      addEventListener(type, ({ shiftKey }) => (this.shift = shiftKey));
    // Chromium takes a quick stroke for a fling, and would spend the next tap on stopping it.
    canvas.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
  }

  /** Call each frame, since the camera can move under a pointer that is still. */
  update(): void {
    const [screen] = this.down.values();
    if (!this.gesture || !screen) return;
    const at = this.camera.toWorld(screen);
    if (this.at && distance(this.at, at) === 0) return;
    this.gesture.move?.((this.at = at));
  }

  /** Gives up the gesture under way, and says whether there was one. */
  cancel(): boolean {
    const { gesture } = this;
    this.gesture = undefined;
    gesture?.cancel?.();
    return gesture !== undefined;
  }

  /** Differs whenever `paint` might, which during a gesture is always. */
  get appearance(): unknown {
    return this.gesture ? {} : this.screen;
  }

  /** Returns the tool's caption, and where it goes. */
  paint(mesh: QuadMesh): { at: Vec2; text: string } | undefined {
    const at = this.gesture ? undefined : this.screen && this.camera.toWorld(this.screen);
    const text = at && this.tool().caption?.(at);
    this.canvas.style.cursor = text ? 'crosshair' : '';
    this.tool().paint?.(mesh, at);
    this.gesture?.paint?.(mesh, this.shift);
    return text ? { at, text } : undefined;
  }

  private onDown(event: PointerEvent): void {
    const screen = (this.screen = { x: event.clientX, y: event.clientY });
    const { time, button, screen: before } = this.lastPress;
    const double =
      event.timeStamp - time < DOUBLE_CLICK_MS &&
      button === event.button &&
      distance(before, screen) < CLICK_PIXELS;
    this.lastPress = { time: event.timeStamp, button: event.button, screen };
    this.canvas.setPointerCapture(event.pointerId);
    this.canvas.focus();
    this.down.set(event.pointerId, screen);
    this.cancel();
    this.at = this.camera.toWorld(screen);
    const forCamera = this.down.size > 1 || event.button === MIDDLE_BUTTON || event.altKey;
    if (!forCamera) this.gesture = this.tool().press({ ...this.read(event), double });
    this.panning = !this.gesture;
    // Some browsers start to scroll on the middle button.
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
  }

  private onMove(event: PointerEvent): void {
    const screen = (this.screen = { x: event.clientX, y: event.clientY });
    const before = this.down.get(event.pointerId);
    if (!before) return;
    this.down.set(event.pointerId, screen);
    if (!this.panning) return this.update();
    this.camera.pan((before.x - screen.x) / this.down.size, (before.y - screen.y) / this.down.size);
    const other = [...this.down.values()].find((point) => point !== screen);
    if (other && distance(before, other) > CLICK_PIXELS) {
      this.camera.zoomAt(between(screen, other, 0.5), distance(screen, other) / distance(before, other));
    }
  }

  private onUp(event: PointerEvent): void {
    const { gesture } = this;
    this.down.delete(event.pointerId);
    this.gesture = undefined;
    const last = this.read(event);
    gesture?.move?.(last.at);
    gesture?.finish?.(last);
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { scroll } = this;
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const [right, down] = [event.deltaX, event.deltaY].map((delta) => delta * (inPixels ? 1 : NOTCH_PIXELS));
    if (event.timeStamp - scroll.time > SCROLL_GAP_MS) {
      scroll.trackpad =
        inPixels && (right !== 0 || (Math.abs(down) < NOTCH_PIXELS && Number.isInteger(down)));
      scroll.steps = 0;
    }
    scroll.time = event.timeStamp;
    const screen = { x: event.clientX, y: event.clientY };
    if (this.gesture?.wheel) {
      // With Shift held, browsers turn the wheel sideways.
      scroll.steps -= Math.max(-1, Math.min(1, (down || right) / NOTCH_PIXELS));
      if (Math.abs(scroll.steps) < 1) return;
      this.gesture.wheel(Math.sign(scroll.steps));
      scroll.steps = 0;
    } else if (scroll.trackpad && !event.ctrlKey) this.camera.pan(right, down);
    else {
      // A pinch arrives as small steps with Ctrl set.
      const rate = Math.abs(down) < NOTCH_PIXELS ? 0.01 : 0.002;
      this.camera.zoomAt(screen, Math.exp(-down * rate));
    }
  }

  private read(event: PointerEvent): Press {
    return {
      at: this.camera.toWorld({ x: event.clientX, y: event.clientY }),
      secondary: event.button === RIGHT_BUTTON || event.ctrlKey,
      shift: event.shiftKey,
      touch: event.pointerType === 'touch',
      double: false,
    };
  }
}
