import { Color, DisplayMode, Engine, ExcaliburGraphicsContextWebGL, PointerScope } from 'excalibur';
import type { Camera } from './camera.ts';
import type { Colour } from './colour.ts';
import { MeshRenderer } from './mesh-renderer.ts';
import type { QuadMesh } from './mesh.ts';

export interface Show {
  update(seconds: number): void;
  backdrop(): Colour;
  /** All that the picture depends on. While none of it changes, nothing is drawn. */
  appearance(): readonly unknown[];
  /** The meshes to draw, from the bottom up. */
  paint(): readonly QuadMesh[];
}

/** The Excalibur engine that runs the frames, or nothing when the browser has no WebGL 2. */
export function createEngine(canvas: HTMLCanvasElement, camera: Camera): Engine | undefined {
  const engine = new Engine({
    canvasElement: canvas,
    displayMode: DisplayMode.FillContainer,
    antialiasing: {
      multiSampleAntialiasing: false,
      nativeContextAntialiasing: false,
      canvasImageRendering: 'auto',
    },
    enableCanvasTransparency: false,
    pointerScope: PointerScope.Canvas,
    useDrawSorting: false,
    physics: false,
    grabWindowFocus: false,
    suppressConsoleBootMessage: true,
    suppressMinimumBrowserFeatureDetection: true,
    suppressPlayButton: true,
  });
  if (!(engine.graphicsContext instanceof ExcaliburGraphicsContextWebGL)) return undefined;
  engine.graphicsContext.lazyRegister(MeshRenderer.TYPE, () => new MeshRenderer());
  // The page reads pointers itself, since it needs capture, pinches and the keys held with a click.
  engine.input.pointers.detach();
  const measure = (): void => void Object.assign(camera, engine.screen.resolution);
  engine.screen.events.on('resize', measure);
  measure();
  return engine;
}

export function runShow(engine: Engine, camera: Camera, show: Show): Promise<void> {
  // Excalibur reports any frame over 200 ms as 1 ms, which would stop time on a slow machine.
  let last = performance.now();
  let drawn: readonly unknown[] = [];
  const update = (): void => {
    const now = performance.now();
    show.update((now - last) / 1000);
    last = now;
  };
  const hasChanged = (): boolean => show.appearance().some((part, index) => part !== drawn[index]);
  // A running engine redraws the whole canvas each frame, so under a still picture it is stopped.
  const doze = (): void => {
    if (engine.clock.isRunning) return;
    update();
    if (hasChanged()) engine.clock.start();
    else requestAnimationFrame(doze);
  };

  engine.on('preupdate', () => {
    update();
    const backdrop = show.backdrop();
    engine.backgroundColor = new Color(backdrop & 255, (backdrop >> 8) & 255, (backdrop >> 16) & 255);
  });
  engine.on('postdraw', ({ ctx }) => {
    (ctx as ExcaliburGraphicsContextWebGL).draw<MeshRenderer>(MeshRenderer.TYPE, show.paint(), camera);
    if (!hasChanged()) {
      engine.clock.stop();
      requestAnimationFrame(doze);
    }
    drawn = show.appearance();
  });
  // Resizing wipes the canvas.
  for (const event of ['resize', 'pixelratio'] as const) engine.screen.events.on(event, () => (drawn = []));
  return engine.start();
}
