import type { RacingLine } from '../ai/racing/line/racing-line.ts';
import { square } from '../math/scalar.ts';
import { atan2 } from '../math/trig.ts';

/** A CSV in the frame of track files, which have y up: angles and curvature are positive to the left. */
export function formatRacingLine({ course, speed }: RacingLine): string {
  const { x, y, alongX, alongY, curvature, step, count } = course;
  const rows = Array.from(speed, (here, index) => {
    const gain = (square(speed[(index + 1) % count]) - square(here)) / (2 * step);
    const values = [
      x[index],
      -y[index],
      index * step,
      atan2(-alongY[index], alongX[index]),
      -curvature[index],
      here,
      gain,
    ];
    return `${values.map((value) => value.toFixed(7)).join(',')}\n`;
  });
  return `# x_m,y_m,s_m,psi_rad,kappa_radpm,vx_mps,ax_mps2\n${rows.join('')}`;
}
