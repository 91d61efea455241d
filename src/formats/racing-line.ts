import type { RacingLine } from '../ai/racing/line/racing-line.ts';
import { hashData } from '../world/hash-data.ts';
import { square } from '../math/scalar.ts';
import { atan2, TAU } from '../math/trig.ts';

/** How the tools that share these columns differ. Each takes a direction with y up, and gives its heading. */
const DIALECTS = {
  f1tenth: { separator: ';', heading: (x: number, y: number): number => (atan2(y, x) + TAU) % TAU },
  tum: { separator: '; ', heading: (x: number, y: number): number => atan2(-x, y) },
};

export type LineFormat = 'csv' | keyof typeof DIALECTS;

const written = (rows: readonly number[][], separator: string): string =>
  rows.map((row) => `${row.map((value) => value.toFixed(7)).join(separator)}\n`).join('');

/** Rows of distance, x, y, heading, curvature, speed and acceleration. */
function rowsOf({ course, speed }: RacingLine, heading: (x: number, y: number) => number): number[][] {
  const { x, y, alongX, alongY, curvature, step, count } = course;
  return Array.from(speed, (here, index) => [
    index * step,
    x[index],
    -y[index],
    heading(alongX[index], -alongY[index]),
    -curvature[index],
    here,
    (square(speed[(index + 1) % count]) - square(here)) / (2 * step),
  ]);
}

/** Their loaders skip or read two lines above the header: a UUID, and a digest of 40 digits. Ours follow from the rows. */
function identifiers(table: string): string {
  const digits = [1, 2, 3, 4, 5].map((part) => hashData([table, part])).join('');
  return digits.replace(/(.{8})(.{4})(.{3})(.{3})(.{12})(.{40}).*/, '# $1-$2-8$3-8$4-$5\n# $6\n');
}

/** A table in the frame of track files, which have y up: angles and curvature are positive to the left. */
export function formatRacingLine(line: RacingLine, format: LineFormat): string {
  if (format === 'csv') {
    const rows = rowsOf(line, (x, y) => atan2(y, x)).map(([distance, x, y, ...rest]) => [
      x,
      y,
      distance,
      ...rest,
    ]);
    return `# x_m,y_m,s_m,psi_rad,kappa_radpm,vx_mps,ax_mps2\n${written(rows, ',')}`;
  }
  const { separator, heading } = DIALECTS[format];
  const rows = rowsOf(line, heading);
  const table = written([...rows, rows[0].with(0, line.course.length)], separator);
  return `${identifiers(table)}# s_m; x_m; y_m; psi_rad; kappa_radpm; vx_mps; ax_mps2\n${table}`;
}
