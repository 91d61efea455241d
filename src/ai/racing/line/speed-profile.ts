import { bendSpeed, gainIn, type Limits, speedBefore } from '../limits.ts';

/** The fastest speed at each point of a flying lap round a closed path whose points are `step` apart. */
export function speedProfile(
  curvature: Float64Array,
  step: number,
  limitsAt: (index: number) => Limits,
): Float64Array {
  const count = curvature.length;
  const speeds = curvature.map((bend, index) => bendSpeed(limitsAt(index), bend));
  let slowest = 0;
  for (let index = 1; index < count; index++) if (speeds[index] < speeds[slowest]) slowest = index;

  // Drag can hold a car below the speed of even the slowest bend, so this may run into a second lap.
  for (let walked = 0; walked < 2 * count; walked++) {
    const here = (slowest + walked) % count;
    const next = (here + 1) % count;
    const squared = speeds[here] * speeds[here];
    const gain = gainIn(limitsAt(here), speeds[here], curvature[here]);
    const reached = Math.sqrt(Math.max(squared + 2 * gain * step, squared / 4));
    if (reached < speeds[next]) speeds[next] = reached;
    else if (walked >= count) break;
  }
  for (let walked = count; walked > 0; walked--) {
    const here = (slowest + walked) % count;
    const before = (here + count - 1) % count;
    speeds[before] = Math.min(
      speeds[before],
      speedBefore(limitsAt(before), speeds[here], curvature[here], step),
    );
  }
  return speeds;
}

export function lapTime(speeds: Float64Array, step: number): number {
  return speeds.reduce(
    (time, speed, index) => time + (2 * step) / (speed + speeds[(index + 1) % speeds.length]),
    0,
  );
}
