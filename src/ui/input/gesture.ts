import type { Vec2 } from '../../math/vector.ts';
import type { Mesh } from '../gfx/mesh.ts';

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
  move?(at: Vec2): void;
  /** Takes the wheel from the camera. A step away from the user is 1. */
  wheel?(steps: number): void;
  finish?(last: Press): void;
  cancel?(): void;
  paint?(mesh: Mesh): void;
}

export interface Tool {
  /** With no gesture, dragging pans the camera. */
  press(press: Press): Gesture | undefined;
  /** `pointer` is where it hovers in the world, if it does. */
  paint?(mesh: Mesh, pointer: Vec2 | undefined): void;
  /** The Delete key. */
  erase?(): void;
}
