import { clamp, lerp } from '../../math/scalar.ts';
import type { Box, Vec2 } from '../../math/vector.ts';

/** Screen pixels that panels cover, which a fitted view keeps clear. */
export interface ScreenMargins {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const GLIDE_SECONDS = 0.14;
const MOST_ZOOM_OUT = 4;
const MOST_ZOOM_IN = 400;

/** Maps the world to the screen, in CSS pixels. */
export class Camera {
  /** The world point in the middle of the screen. */
  x = 0;
  y = 0;
  /** Pixels to a metre. */
  zoom = 1;
  width = 1;
  height = 1;
  /** Called when the user moves the view. */
  onPan = (): void => {};
  onZoom = (): void => {};

  /** The zoom that shows the whole scene. The limits follow it, so that any scale of world works. */
  private wholeZoom = 1;
  private goal?: { x: number; y: number; zoom: number };

  /** The size of a screen pixel in the world. */
  get pixel(): number {
    return 1 / this.zoom;
  }

  get visible(): Box {
    const [min, max] = [this.toWorld({ x: 0, y: 0 }), this.toWorld({ x: this.width, y: this.height })];
    return { minX: min.x, minY: min.y, maxX: max.x, maxY: max.y };
  }

  toWorld({ x, y }: Vec2): Vec2 {
    return { x: this.x + (x - this.width / 2) / this.zoom, y: this.y + (y - this.height / 2) / this.zoom };
  }

  toScreen({ x, y }: Vec2): Vec2 {
    return { x: (x - this.x) * this.zoom + this.width / 2, y: (y - this.y) * this.zoom + this.height / 2 };
  }

  /** Moves the view by screen pixels. */
  pan(right: number, down: number): void {
    this.goal = undefined;
    this.x += right / this.zoom;
    this.y += down / this.zoom;
    this.onPan();
  }

  /** Zooms, and keeps what is under the screen point there. */
  zoomAt(point: Vec2, factor: number): void {
    const before = this.toWorld(point);
    this.goal = undefined;
    this.zoom = clamp(this.zoom * factor, this.wholeZoom / MOST_ZOOM_OUT, this.wholeZoom * MOST_ZOOM_IN);
    const after = this.toWorld(point);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
    this.onZoom();
  }

  glideTo({ x, y }: Vec2, zoom: number = this.goal?.zoom ?? this.zoom): void {
    this.goal = { x, y, zoom };
  }

  /** Glides until the box fills the screen within the margins. */
  fit(box: Box, { left, top, right, bottom }: ScreenMargins): void {
    const zoom = Math.min(
      Math.max(100, this.width - left - right) / (box.maxX - box.minX),
      Math.max(100, this.height - top - bottom) / (box.maxY - box.minY),
    );
    const x = (box.minX + box.maxX + (right - left) / zoom) / 2;
    const y = (box.minY + box.maxY + (bottom - top) / zoom) / 2;
    this.glideTo({ x, y }, zoom);
  }

  /** Starts on a new scene, with all of it in view. */
  reset(whole: Box, margins: ScreenMargins): void {
    this.fit(whole, margins);
    this.update(Infinity);
    this.wholeZoom = this.zoom;
  }

  update(seconds: number): void {
    if (!this.goal) return;
    const { x, y, zoom } = this.goal;
    const pixelsLeft =
      Math.hypot(x - this.x, y - this.y) * zoom + Math.abs(zoom / this.zoom - 1) * this.width;
    const share = 1 - Math.exp(-seconds / GLIDE_SECONDS);
    if (pixelsLeft < 0.5 || share === 1) return void Object.assign(this, this.goal);
    this.x = lerp(this.x, x, share);
    this.y = lerp(this.y, y, share);
    this.zoom *= (zoom / this.zoom) ** share;
  }
}
