/** A length driven backwards counts as this many forwards, so that only a short way is driven so. */
export const BACKWARDS = 1.5;
/** Radii from its spot, and radians from its heading there, at which a vehicle has parked. */
export const PARKED = 0.25;
export const ON_HEADING = 0.02;
/** A vehicle that has not moved for this long tries something else. */
export const HELD_SECONDS = 0.3;

/** Whether backing this far beats turning round, which takes half a circle. */
export function isWorthBacking(length: number, turnRadius: number): boolean {
  return (BACKWARDS - 1) * length < Math.PI * turnRadius;
}
