import { circlePath, defineSprite, fillPath, stroke, tint } from '../gfx/atlas.ts';

function lobes(count: number, reach: number, radius: number, shift: number): string {
  const around = Array.from({ length: count }, (_, index) => {
    const angle = (index * 2 * Math.PI) / count + reach;
    return circlePath(Math.cos(angle) * reach + shift, Math.sin(angle) * reach + shift, radius);
  });
  return around.join('') + circlePath(shift, shift, reach);
}

export const TREE = defineSprite((pen) => {
  fillPath(pen, lobes(7, 0.5, 0.3, 0.16), '#0b1c1e48');
  fillPath(pen, lobes(7, 0.5, 0.3, -0.06), tint(0.72));
  fillPath(pen, lobes(6, 0.38, 0.26, -0.13), tint());
  fillPath(pen, lobes(4, 0.17, 0.17, -0.24), tint(1, 0.13));
});

export const ROCK = defineSprite((pen) => {
  fillPath(pen, 'M-.5 .1L0 -.5L.75 -.1L.85 .5L.3 .85L-.35 .7Z', '#0b1c1e48');
  fillPath(pen, 'M-.75 -.1L-.25 -.7L.5 -.5L.7 .2L.2 .65L-.5 .5Z', tint(0.66));
  fillPath(pen, 'M-.75 -.1L-.25 -.7L.5 -.5L.3 .1L-.25 .25Z', tint(0.9));
});

export const POND = defineSprite((pen) => {
  const shore = 'M-.85 0C-.85 -.6 -.3 -.75 .1 -.55S.88 -.5 .85 .1S.3 .6 -.1 .68S-.85 .5 -.85 0Z';
  stroke(pen, shore, '#9aa77a', 0.16);
  fillPath(pen, shore, tint());
  stroke(pen, 'M-.45 -.1h.3M.05 .2h.35', tint(1, 0.35), 0.05);
});

export const TUFT = defineSprite((pen) =>
  stroke(pen, 'M-.3 .5Q-.35 0 -.7 -.25M0 .5Q.05 -.1 -.08 -.6M.3 .5Q.4 .05 .72 -.15', tint(), 0.2),
);

export const RIPPLE = defineSprite((pen) =>
  stroke(pen, 'M-.9 -.1q.22 -.25 .45 0t.45 0t.45 0M-.3 .35q.22 -.25 .45 0t.45 0', tint(), 0.1),
);

export const SPECKS = defineSprite((pen) =>
  fillPath(
    pen,
    circlePath(-0.5, 0.2, 0.13) + circlePath(0.1, -0.4, 0.09) + circlePath(0.5, 0.35, 0.11),
    tint(),
  ),
);

/** The end of a link. */
export const PORTAL = defineSprite((pen) => {
  fillPath(pen, circlePath(0, 0, 0.98), '#ff00ff40');
  fillPath(pen, circlePath(0, 0, 0.8), tint(0.3));
  stroke(pen, circlePath(0, 0, 0.8), tint(), 0.14);
  stroke(
    pen,
    'M0 0a.1 .1 0 0 1 .2 0a.24 .24 0 0 1-.48 0a.38 .38 0 0 1 .76 0a.5 .5 0 0 1-.7 .46',
    tint(1, 0.4),
    0.08,
  );
});

export const BALL = defineSprite((pen) => {
  const shade = pen.createRadialGradient(-0.3, -0.35, 0.1, 0, 0, 1);
  shade.addColorStop(0, tint(1, 0.25));
  shade.addColorStop(0.55, tint());
  shade.addColorStop(1, tint(0.55));
  fillPath(pen, circlePath(0, 0, 0.99), shade);
  fillPath(pen, circlePath(-0.36, -0.4, 0.16), '#ffffffd0');
});
