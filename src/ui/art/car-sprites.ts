import { circlePath, defineSprite, fillPath, type Sprite, stroke, tint } from '../gfx/atlas.ts';

/** Cars fill this share of their sprite's length and width, and are stretched to their real size. */
export const CAR_FILL = { length: 0.94, width: 0.42 };

const DARK = '#12171d';
const GLASS = '#1d3340';

/** Draws `half` and its mirror image across the car's long axis. */
function mirrored(pen: CanvasRenderingContext2D, half: () => void): void {
  half();
  pen.scale(1, -1);
  half();
  pen.scale(1, -1);
}

const SHELL =
  'M.94 0C.94 .24 .88 .36 .66 .385L.36 .38Q0 .35 -.3 .385L-.76 .39Q-.92 .36 -.92 .2V-.2Q-.92 -.36 -.76 -.39L-.3 -.385Q0 -.35 .36 -.38L.66 -.385C.88 -.36 .94 -.24 .94 0Z';

export const COUPE = defineSprite((pen) => {
  mirrored(pen, () => fillPath(pen, 'M-.72 .3h.34v.15h-.34Z', DARK));
  stroke(pen, SHELL, DARK, 0.05);
  fillPath(pen, SHELL, tint(0.8));
  fillPath(pen, 'M.88 0Q.88 .28 .6 .29H-.86V-.29H.6Q.88 -.28 .88 0Z', tint());
  mirrored(pen, () => {
    fillPath(pen, 'M.92 .025H-.9v.07H.91Z', '#fffdf5');
    fillPath(pen, 'M.88 .19Q.84 .32 .7 .34L.72 .22Z', '#fff3b8');
    fillPath(pen, 'M.22 .35l.06 .01l-.04 .11h-.06Z', tint(0.7));
  });
  fillPath(pen, 'M.3 -.29Q.5 0 .3 .29L-.46 .27Q-.68 0 -.46 -.27Z', GLASS);
  stroke(pen, 'M.29 -.17Q.33 -.08 .33 .02', '#7fb2c9', 0.035);
  fillPath(pen, 'M.12 -.22Q.2 0 .12 .22H-.36Q-.42 0 -.36 -.22Z', tint(1, 0.12));
  fillPath(pen, circlePath(-0.11, 0, 0.14), '#fffdf5');
  fillPath(pen, 'M-.95 -.41h.15v.82h-.15Z', DARK);
  mirrored(pen, () => fillPath(pen, 'M-.95 .33h.15v.08h-.15Z', tint()));
});

export const CAR_SHADOW = defineSprite((pen) => fillPath(pen, SHELL, tint()));

export const TYRE = defineSprite((pen) => stroke(pen, 'M-.55 0H.55', DARK, 0.85));

const PIXEL_CAR = [
  '..ooo.....ooo...',
  '.odddddddddddoo.',
  'orbbgbbbbggbbbyo',
  'odbggllllgggbbbo',
  'odwggwwwwgggwwwo',
  'odbggllllgggbbbo',
  'orbbgbbbbggbbbyo',
  '.odddddddddddoo.',
  '..ooo.....ooo...',
];
const PIXEL_COLOURS: Record<string, string> = {
  o: DARK,
  d: tint(0.62),
  b: tint(),
  l: tint(1, 0.3),
  g: GLASS,
  w: '#fffdf5',
  y: '#fff3b8',
  r: '#ff4b2e',
};
const PIXELS_ACROSS = 20;

/** The share of a pixel-art sprite's width that the car's length takes. */
export const PIXEL_CAR_FILL = PIXEL_CAR[0].length / PIXELS_ACROSS;

/** The four directions of one quarter turn, each on the upright pixel grid. Quarter turns give the other twelve. */
export const PIXEL_CARS: Sprite[] = [0, 1, 2, 3].map((step) =>
  defineSprite((pen) => {
    const [cos, sin] = [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8)];
    const side = 2 / PIXELS_ACROSS;
    for (let y = -PIXELS_ACROSS / 2; y < PIXELS_ACROSS / 2; y++) {
      for (let x = -PIXELS_ACROSS / 2; x < PIXELS_ACROSS / 2; x++) {
        const along = (x + 0.5) * cos + y * sin + PIXEL_CAR[0].length / 2;
        const across = y * cos - (x + 0.5) * sin + PIXEL_CAR.length / 2;
        const style = PIXEL_COLOURS[PIXEL_CAR[Math.floor(across)]?.[Math.floor(along)]];
        if (!style) continue;
        pen.fillStyle = style;
        // The overlap hides seams between the pixels.
        pen.fillRect(x * side, y * side, side * 1.1, side * 1.1);
      }
    }
  }),
);
