/** The groups of a message from an SCR server, with a lone value unwrapped. */
export const parseScr = (text) =>
  Object.fromEntries(
    [...text.matchAll(/\((\w+) ([^)]*)\)/g)].map(([, name, values]) => [
      name,
      values.includes(' ') ? values.split(' ').map(Number) : Number(values),
    ]),
  );

/** Drives as the championship's sample bots do, so it goes round only if our signs and units are theirs. */
export function scrAction({ angle, trackPos, track, speedX, rpm, gear }) {
  const steer = (angle - 0.5 * trackPos) / 0.366519 / Math.max(1, (speedX - 40) / 15);
  const surplus = speedX - Math.min(130, 40 + track[9]);
  // Like pyScrcClient, it leaves neutral only when the engine has revved up.
  const shifted = gear + (rpm > 7000 ? 1 : rpm < 3000 && gear > 1 ? -1 : 0);
  return `(accel ${Math.max(0, -surplus / 10)})(brake ${Math.max(0, surplus / 10)})(gear ${shifted}.000)(steer ${steer})(clutch 0)(focus -90 -45 0 45 90)(meta 0)`;
}
