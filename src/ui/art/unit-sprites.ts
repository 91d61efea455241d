import { type Artwork, circle, defineSprite, fill, type Sprite, stroke, tint } from '../gfx/atlas.ts';

/** A unit's sprite is this many radii from its centre to its edge, to hold its point and its shadow. */
export const UNIT_SPRITE_REACH = 1.4;

const OUTLINE = '#14202a';
const BRIGHT = '#fffdf5';
const BODY = circle(0, 0, 0.66);
const PROW = 'M.95 0L.36 .55A.66 .66 0 1 1 .36 -.55Z';

function body(pen: CanvasRenderingContext2D, path: string): void {
  fill(pen, circle(0, 0, 0.82), '#0b1c1e38');
  stroke(pen, path, OUTLINE, 0.15);
  fill(pen, path, tint(0.82));
  fill(pen, circle(0.02, 0, 0.5), tint());
}

const heavy: Artwork = (pen) => {
  const shield = 'M.42 -.6Q.98 0 .42 .6';
  body(pen, BODY);
  stroke(pen, shield, OUTLINE, 0.44);
  stroke(pen, shield, BRIGHT, 0.29);
};

const light: Artwork = (pen) => {
  body(pen, PROW);
  fill(pen, 'M.92 0L.3 .52L.42 0L.3 -.52Z', BRIGHT);
};

const ranged: Artwork = (pen) => {
  const bow = 'M.3 -.68Q.86 0 .3 .68M.25 0H.88';
  body(pen, circle(-0.04, 0, 0.58));
  stroke(pen, bow, OUTLINE, 0.24);
  stroke(pen, bow, BRIGHT, 0.13);
};

const EMBLEMS: Artwork[] = [
  (pen) => fill(pen, circle(-0.1, 0, 0.2), tint(1, 0.6)),
  (pen) => stroke(pen, 'M-.3 -.22L.14 .22M-.3 .22L.14 -.22', OUTLINE, 0.16),
  (pen) => stroke(pen, 'M-.12 -.34V.34', BRIGHT, 0.2),
  (pen) => stroke(pen, circle(-0.1, 0, 0.24), OUTLINE, 0.13),
  (pen) => fill(pen, 'M.2 0L-.34 .3V-.3Z', OUTLINE),
];

const SPRITES = [heavy, light, ranged].map((role) =>
  EMBLEMS.map((emblem) =>
    defineSprite((pen) => {
      role(pen);
      emblem(pen);
    }),
  ),
);

export function unitSprite(role: number, team: number): Sprite {
  return SPRITES[role][team % EMBLEMS.length];
}

/** Where a unit will stand. */
export const GHOST = defineSprite((pen) => {
  fill(pen, PROW, '#ff00ff55');
  stroke(pen, PROW, tint(), 0.12);
});
