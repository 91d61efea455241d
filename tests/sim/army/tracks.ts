import { drill } from './drill.ts';

const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** What the x, y and heading of one vehicle, tick by tick, say of how it drove. */
export function judgeTrack(poses, turnRadius) {
  const track = { length: 0, sideways: 0, backwards: 0, shunts: 0, overTurn: 0 };
  let gear = 0;
  for (let at = 1; at < poses.length; at++) {
    const [a, b] = [poses[at - 1], poses[at]];
    const turn = wrap(b.heading - a.heading);
    const [wayX, wayY] = [Math.cos(a.heading + turn / 2), Math.sin(a.heading + turn / 2)];
    const ahead = (b.x - a.x) * wayX + (b.y - a.y) * wayY;
    const step = Math.hypot(b.x - a.x, b.y - a.y);
    track.length += step;
    track.sideways += Math.abs((b.y - a.y) * wayX - (b.x - a.x) * wayY);
    track.backwards += Math.max(0, -ahead);
    track.overTurn = Math.max(track.overTurn, Math.abs(turn) - step / turnRadius);
    if (gear * ahead < 0) track.shunts++;
    gear = Math.sign(ahead) || gear;
  }
  return track;
}

/** Runs until the set has arrived and all are at rest, and judges its tracks together. */
export function driven(setup, commands, name = 'tanks', limit = 120) {
  const d = drill(setup, commands);
  const frames = [d.of(name)];
  const isStill = () => frames.slice(-30).every((frame) => frame.every(({ speed }) => speed === 0));
  let seconds = Infinity;
  d.run(limit, () => {
    frames.push(d.of(name));
    if (d.sim.events.some(({ type }) => type === 'arrived')) seconds = d.sim.time;
    return (
      d.sim.time > 1 &&
      isStill() &&
      ((d.hasArrived(name) && seconds < Infinity) || d.sim.army.groups.length === 0)
    );
  });
  const { turnRadius } = setup.units.find((set) => set.name === name);
  const tracks = frames[0].map((_, at) => frames.map((frame) => frame[at]));
  const judged = tracks.map((poses) => judgeTrack(poses, turnRadius));
  const sum = (key) => judged.reduce((total, track) => total + track[key], 0);
  return {
    ...d,
    seconds,
    tracks,
    length: sum('length') / tracks.length,
    shunts: sum('shunts') / tracks.length,
    sideways: sum('sideways') / sum('length'),
    backwards: sum('backwards') / sum('length'),
    overTurn: Math.max(...judged.map(({ overTurn }) => overTurn)),
    offHeading: (heading) => Math.max(...d.of(name).map((unit) => Math.abs(wrap(unit.heading - heading)))),
  };
}

/** A block that goes through a gap in a wall, and forms a line beyond it. */
export function throughGap({
  count = 12,
  gap = 10,
  radius = 1.5,
  turnRadius = 4,
  speed = 5,
  seed = 1,
  y = 50,
}) {
  const obstacles = [{ rect: [69, 0, 2, 50 - gap / 2] }, { rect: [69, 50 + gap / 2, 2, 50 - gap / 2] }];
  const set = { name: 'tanks', count, at: [30, y], radius, turnRadius, speed, jitter: radius / 4 };
  const formation = { shape: 'line', ranks: Math.ceil(count / 8), facing: [1, 0] };
  return driven({ seed, map: { size: [140, 100], obstacles }, units: [set] }, [
    { do: 'move', units: 'tanks', to: [110, 50], formation },
  ]);
}
