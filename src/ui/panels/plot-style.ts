import type UPlot from 'uplot';
import { type Colour, css, faded } from '../gfx/colour.ts';
import { PALETTE } from '../gfx/palette.ts';

export const axis = (size: number): UPlot.Axis => ({
  size,
  gap: 2,
  space: 22,
  font: '10px sans-serif',
  stroke: css(faded(PALETTE.chalk, 0.6)),
  ticks: { show: false },
  grid: { stroke: css(faded(PALETTE.chalk, 0.14)), width: 1 },
});

export const area = (colour: Colour): UPlot.Series => ({
  stroke: css(colour),
  fill: css(faded(colour, 0.15)),
  width: 1.5,
  points: { show: false },
});

/** With no legend and no cursor. */
export const QUIET = {
  legend: { show: false },
  cursor: { show: false },
  padding: [6, 4, 6, 0] as UPlot.Padding,
};
