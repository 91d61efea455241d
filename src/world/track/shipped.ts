import { roundCorners } from './fillet.ts';
import type { TrackShape } from './shape.ts';

// prettier-ignore
export const SHIPPED_TRACKS = {
  meadow: (): TrackShape => ({
    name: 'Meadow Ring',
    width: 14,
    centre: roundCorners([[420, 40, 60], [420, 230, 45], [250, 170, 80], [40, 250, 45], [40, 40, 55]]),
  }),
  quarry: (): TrackShape => ({
    name: 'Quarry Run',
    width: 12,
    centre: roundCorners([
      [620, 40, 30], [640, 170, 40], [500, 150, 25], [470, 260, 45], [620, 330, 30], [560, 440, 50],
      [340, 420, 70], [350, 160, 24], [270, 150, 24], [240, 330, 40], [150, 400, 35], [40, 340, 45],
      [110, 200, 60], [30, 40, 28],
    ]),
  }),
  estuary: (): TrackShape => ({
    name: 'Estuary Grand Prix',
    width: 14,
    centre: roundCorners([
      [980, 60, 45], [1000, 260, 70], [820, 240, 60], [720, 320, 70], [600, 260, 80], [440, 330, 120],
      [300, 660, 60], [100, 640, 45], [70, 470, 55], [300, 440, 160], [640, 620, 110], [930, 600, 28],
      [930, 510, 28], [640, 470, 90], [330, 210, 70], [150, 270, 45], [50, 190, 50], [110, 60, 55],
    ]),
  }),
  pretzel: (): TrackShape => ({
    name: 'Pretzel',
    tiles: [
      0.31, 2, -6, 0,
      0, 3, 0,  2, 1, 0,  0, 3, 0,  2, 1, 0,  0, 1, 0,  -2, 1, 0,  0, 1, 1.5,  0, 1, 1.5,  0, 3, 0,
      -2, 1, 0,  0, 1, -1.5,  -2, 1, 0,  0, 1, -1.5,  -2, 1, 0,  0, 6, 0,  2, 1, 0,  0, 7, 0,  2, 1, 0,  0, 3, 0,
    ],
  }),
  switchback: (): TrackShape => ({
    name: 'Switchback',
    tiles: [
      0.57, 1, -7, 0,
      0, 5, 0,  2, 1, 0,  0, 9, 0,  2, 2, 0,  0, 3, 1,  0, 3, 0,  -2, 2, 0,  0, 7, 0,  2, 1, 0,  0, 1, 0,
      2, 1, 0,  0, 5, 0,  -2, 1, 0,  0, 2, -1.5,  -2, 1, 0,  0, 1, 0,  -2, 1, 0,  0, 3, 0,  2, 1, 0,  0, 4, 0,
      2, 1, 0,  0, 5, 0,  2, 1, 0,  0, 11, 0,  2, 1, 0,  0, 3, 0,
    ],
  }),
  cloverleaf: (): TrackShape => ({
    name: 'Cloverleaf',
    tiles: [
      0.83, 5, -8, 0,
      ...[0, 1, 2, 3].flatMap(() => [
        0, 4, 0,  -2, 1, 0,  0, 2, 1,  -2, 1, 0,  0, 2, 0.5,  -2, 1, 0,  0, 4, 0,  0, 3, -1,
      ]),
    ],
  }),
};

export type TrackName = keyof typeof SHIPPED_TRACKS;
export const TRACK_NAMES = Object.keys(SHIPPED_TRACKS) as TrackName[];
