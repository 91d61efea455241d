import type { Vec2 } from '../../math/vector.ts';
import type { QuadMesh } from '../gfx/mesh.ts';

/** A pointer that moves less than this many pixels has clicked, and not dragged. */
export const CLICK_PIXELS = 6;

export interface Press {
  /** In the world. */
  at: Vec2;
  /** The right button. */
  secondary: boolean;
  shift: boolean;
  touch: boolean;
  double: boolean;
}

/** What happens between a press and its release. */
export interface Gesture {
  /** The pointer has moved over the world, or the world under the pointer. */
  move?(at: Vec2): void;
  /** While there is one, it takes the wheel from the camera. A step away from the user is 1. */
  readonly wheel?: (steps: number) => void;
  finish?(last: Press): void;
  cancel?(): void;
  /** `shift` is whether Shift is down now. */
  paint?(mesh: QuadMesh, shift: boolean): void;
}

export interface Tool {
  /** With no gesture, dragging pans the camera. */
  press(press: Press): Gesture | undefined;
  /** `pointer` is where it hovers in the world, if it does. */
  paint?(mesh: QuadMesh, pointer: Vec2 | undefined): void;
  /** What a click would do there, if that is more than usual. It shows at the pointer. */
  caption?(pointer: Vec2): string | undefined;
  /** The Delete key. */
  erase?(): void;
}
