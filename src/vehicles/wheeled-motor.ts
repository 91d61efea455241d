import type { Arc } from '../math/arcs.ts';
import { clamp } from '../math/scalar.ts';
import { cos, sin, wrapAngle } from '../math/trig.ts';
import type { UnitColumns } from '../world/unit-columns.ts';

/** From rest to top speed. */
const SPRINT_SECONDS = 0.25;

/** What a unit with a turning radius is to drive, and how it is getting on. */
export interface Manoeuvre {
  /** What is left of it. The unit stops at its end, and wherever it changes between forwards and backwards. */
  arcs: Arc[];
  /** The speed to drive it at. */
  pace: number;
  /** The speed that the motor gives, negative backwards, and the curvature of this tick's step. */
  speed: number;
  curvature: number;
  /** How far it has got, forwards less backwards, since its driver last looked. */
  gained: number;
}

/** Sets the velocity for this tick, along the chord of the step. Contacts can only shorten that step. */
export function driveCourse(units: UnitColumns, row: number, course: Manoeuvre, dt: number): void {
  const { arcs } = course;
  const top = units.topSpeed[row];
  const acceleration = top / SPRINT_SECONDS;
  const gear = Math.sign(arcs[0]?.length ?? 0);
  let run = 0;
  for (let at = 0; at < arcs.length && arcs[at].length * gear > 0; at++) run += arcs[at].length * gear;
  const wanted = gear * Math.min(course.pace, Math.sqrt(acceleration * run));
  course.speed += clamp(wanted - course.speed, -acceleration * dt, acceleration * dt);
  course.speed = clamp(course.speed, -top, top);
  if (course.speed * gear * dt > run) course.speed = (gear * run) / dt;

  const step = course.speed * dt;
  let [left, turn] = [Math.abs(step), 0];
  for (let at = 0; at < arcs.length && step * gear > 0 && left > 0; at++) {
    const part = Math.min(left, Math.abs(arcs[at].length));
    turn += part * arcs[at].curvature;
    left -= part;
  }
  course.curvature = step * gear > 0 ? turn / Math.abs(step) : (arcs[0]?.curvature ?? 0);
  const chord = units.heading[row] + (course.curvature * step) / 2;
  units.drivenX[row] = course.speed * cos(chord);
  units.drivenY[row] = course.speed * sin(chord);
}

/** Call after contacts. The unit turns by as much as it has really moved, so it stays on its course when held up. */
export function followCourse(units: UnitColumns, row: number, course: Manoeuvre, dt: number): void {
  const { arcs } = course;
  const { vx, vy, heading } = units;
  const ahead = vx[row] * cos(heading[row]) + vy[row] * sin(heading[row]);
  course.speed = Math.sign(ahead) * Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]);
  let step = course.speed * dt;
  course.gained += step;
  if (step === 0) return;
  heading[row] = wrapAngle(heading[row] + course.curvature * step);
  while (arcs.length > 0 && step / arcs[0].length > 1 - 1e-6) step -= arcs.shift()!.length;
  if (arcs.length > 0) arcs[0].length -= step;
}
