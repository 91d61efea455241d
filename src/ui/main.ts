import { Camera } from './gfx/camera.ts';
import { Mesh } from './gfx/mesh.ts';
import { PALETTE } from './gfx/palette.ts';
import { createEngine, runShow } from './gfx/stage.ts';

const engine = createEngine(document.querySelector('canvas')!);
const ground = new Mesh();
ground.box({ minX: -400, minY: -250, maxX: 400, maxY: 250 }, PALETTE.grass);
if (engine) await runShow(engine, new Camera(), { update: () => {}, paint: () => [ground] });
document.body.dataset.ready = '';
