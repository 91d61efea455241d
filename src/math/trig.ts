// Engines round the native functions differently. These use arithmetic and sqrt alone, so they repeat
// bit for bit, and are good to about 1e-15.

export const TAU = 2 * Math.PI;
const HALF_PI = Math.PI / 2;
// π/2 in two parts, so that taking away whole quarter turns loses no digits.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_LOW = 6.077100506506192e-11;

function sinSeries(x: number): number {
  const z = x * x;
  const tail = 1 / 362880 + z * (-1 / 39916800 + z * (1 / 6227020800 - z / 1307674368000));
  return x + x * z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * tail)));
}

function cosSeries(x: number): number {
  const z = x * x;
  const tail = -1 / 3628800 + z * (1 / 479001600 + z * (-1 / 87178291200 + z / 20922789888000));
  return 1 + z * (-1 / 2 + z * (1 / 24 + z * (-1 / 720 + z * (1 / 40320 + z * tail))));
}

function shiftedSin(angle: number, quarterTurns: number): number {
  const quarters = Math.floor(angle / HALF_PI + 0.5);
  const rest = angle - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW;
  const quadrant = (quarters + quarterTurns) & 3;
  const value = quadrant & 1 ? cosSeries(rest) : sinSeries(rest);
  return quadrant & 2 ? -value : value;
}

export function sin(angle: number): number {
  return shiftedSin(angle, 0);
}

export function cos(angle: number): number {
  return shiftedSin(angle, 1);
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

/** Converges to full precision for |x| up to 1/8. */
function atanSeries(x: number): number {
  const z = x * x;
  const tail = 1 / 9 + z * (-1 / 11 + z * (1 / 13 - z / 15));
  return x + x * z * (-1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * tail)));
}

const ATAN_OF_QUARTERS = [0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, Math.PI / 4];

function atanUpToOne(x: number): number {
  const quarters = (x * 4 + 0.5) | 0;
  const near = quarters / 4;
  return ATAN_OF_QUARTERS[quarters] + atanSeries((x - near) / (1 + x * near));
}

export function atan2(y: number, x: number): number {
  const across = Math.abs(y);
  const along = Math.abs(x);
  if (across === 0 && along === 0) return 0;
  const acute = across > along ? HALF_PI - atanUpToOne(along / across) : atanUpToOne(across / along);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

export function atan(x: number): number {
  return atan2(x, 1);
}

/** The same direction, from -π to π. */
export function wrapAngle(angle: number): number {
  return angle - TAU * Math.floor(angle / TAU + 0.5);
}

/** Turns the short way round, and never past the target. */
export function turnToward(angle: number, target: number, maxStep: number): number {
  const gap = wrapAngle(target - angle);
  return Math.abs(gap) <= maxStep ? target : wrapAngle(angle + (gap > 0 ? maxStep : -maxStep));
}
