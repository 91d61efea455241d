import { type Artwork, circlePath, defineSprite, fillPath, type Sprite, stroke, tint } from '../gfx/atlas.ts';

/** A unit's sprite is this many radii from its centre to its edge, to hold its point and its shadow. */
export const UNIT_SPRITE_REACH = 1.4;

const OUTLINE = '#14202a';
const BRIGHT = '#fffdf5';
const BODY = circlePath(0, 0, 0.66);
const PROW = 'M.95 0L.36 .55A.66 .66 0 1 1 .36 -.55Z';

function body(pen: CanvasRenderingContext2D, path: string): void {
  fillPath(pen, circlePath(0, 0, 0.82), '#0b1c1e38');
  stroke(pen, path, OUTLINE, 0.15);
  fillPath(pen, path, tint(0.82));
  fillPath(pen, circlePath(0.02, 0, 0.5), tint());
}

const heavy: Artwork = (pen) => {
  const shield = 'M.42 -.6Q.98 0 .42 .6';
  body(pen, BODY);
  stroke(pen, shield, OUTLINE, 0.44);
  stroke(pen, shield, BRIGHT, 0.29);
};

const light: Artwork = (pen) => {
  body(pen, PROW);
  fillPath(pen, 'M.92 0L.3 .52L.42 0L.3 -.52Z', BRIGHT);
};

const ranged: Artwork = (pen) => {
  const bow = 'M.3 -.68Q.86 0 .3 .68M.25 0H.88';
  body(pen, circlePath(-0.04, 0, 0.58));
  stroke(pen, bow, OUTLINE, 0.24);
  stroke(pen, bow, BRIGHT, 0.13);
};

const EMBLEMS: Artwork[] = [
  (pen) => fillPath(pen, circlePath(-0.1, 0, 0.2), tint(1, 0.6)),
  (pen) => stroke(pen, 'M-.3 -.22L.14 .22M-.3 .22L.14 -.22', OUTLINE, 0.16),
  (pen) => stroke(pen, 'M-.12 -.34V.34', BRIGHT, 0.2),
  (pen) => stroke(pen, circlePath(-0.1, 0, 0.24), OUTLINE, 0.13),
  (pen) => fillPath(pen, 'M.2 0L-.34 .3V-.3Z', OUTLINE),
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

const TANKS = EMBLEMS.map((emblem) =>
  defineSprite((pen) => {
    const [hull, barrel] = ['M-.56 -.3H.44L.6 -.16V.16L.44 .3H-.56Z', 'M.1 0H.88'];
    fillPath(pen, circlePath(0, 0, 0.76), '#0b1c1e38');
    fillPath(pen, 'M-.56 -.52H.54V.52H-.56Z', OUTLINE);
    stroke(pen, [-0.4, -0.2, 0, 0.2, 0.4].map((x) => `M${x} -.45V.45`).join(''), '#7c878f', 0.07);
    stroke(pen, hull, OUTLINE, 0.1);
    fillPath(pen, hull, tint(0.78));
    stroke(pen, barrel, OUTLINE, 0.2);
    stroke(pen, barrel, BRIGHT, 0.1);
    stroke(pen, circlePath(-0.07, 0, 0.27), OUTLINE, 0.09);
    fillPath(pen, circlePath(-0.07, 0, 0.27), tint());
    pen.scale(0.65, 0.65);
    emblem(pen);
  }),
);

export function tankSprite(team: number): Sprite {
  return TANKS[team % EMBLEMS.length];
}

/** Each is drawn under the body, and a little larger. */
export const GEAR_REACH = 1.55;

const SPAN = 'M.4 0L.1 .92L-.42 .95L-.2 .3L-.78 .22L-.6 0L-.78 -.22L-.2 -.3L-.42 -.95L.1 -.92Z';

export const WINGS = defineSprite((pen) => {
  stroke(pen, SPAN, OUTLINE, 0.1);
  fillPath(pen, SPAN, tint(1, 0.6));
});

export const WING_SHADOW = defineSprite((pen) => fillPath(pen, SPAN, tint()));

export const HULL = defineSprite((pen) => {
  const hull = 'M.96 0C.6 .72 -.3 .68 -.88 .42V-.42C-.3 -.68 .6 -.72 .96 0Z';
  stroke(pen, hull, OUTLINE, 0.1);
  fillPath(pen, hull, '#c08a52');
  stroke(pen, 'M-.72 -.4V.4', '#7d5330', 0.08);
});

export const PICK = defineSprite((pen) => {
  const [handle, head] = ['M-.2 .5L.72 .3', 'M.56 -.08Q.86 .26 .72 .68'];
  for (const part of [handle, head]) stroke(pen, part, OUTLINE, 0.24);
  stroke(pen, handle, '#c08a52', 0.12);
  stroke(pen, head, BRIGHT, 0.13);
});

export const FLIPPERS = defineSprite((pen) => {
  const feet =
    'M.1 .3L.62 .56L.3 .84ZM.1 -.3L.62 -.56L.3 -.84ZM-.2 .2L-.45 .8L-.82 .46ZM-.2 -.2L-.45 -.8L-.82 -.46Z';
  stroke(pen, feet, OUTLINE, 0.14);
  fillPath(pen, feet, '#a6dd4a');
});

/** Where a unit will stand. */
export const GHOST = defineSprite((pen) => {
  fillPath(pen, PROW, '#ff00ff55');
  stroke(pen, PROW, tint(), 0.12);
});
