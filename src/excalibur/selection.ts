import type { Entity } from 'excalibur';
import type { WithPoints } from './points.ts';

export type Actors = Entity | readonly Entity[];

/** A command with actors allowed wherever it names bodies or an obstacle, and a `Vector` wherever it has a point. */
export type WithActors<Command> = {
  [Key in keyof Command]: Key extends 'units' | 'target' | 'obstacle' | 'car'
    ? Command[Key] | Actors
    : WithPoints<Command[Key]>;
};
