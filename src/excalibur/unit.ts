import { Component, TransformComponent, Vector } from 'excalibur';
import type { UnitSet } from '../sim/army/schema.ts';

export interface UnitOptions extends Partial<Pick<UnitSet, 'name' | 'team' | 'role'>> {
  /** In pixels. */
  radius: number;
  /** Top speed, in pixels a second. */
  speed: number;
  /** False leaves the actor to your game, which reads `velocity` and moves it. True by default. */
  moves?: boolean;
  /** False leaves the actor's rotation alone, as upright sprites need. True by default. */
  turns?: boolean;
}

/** Makes an actor take orders from the scene's `FormationSystem`. */
export class Unit extends Component {
  override readonly dependencies = [TransformComponent];
  /** How the unit is moving, or with `moves: false` how it wants to. In pixels a second. */
  readonly velocity = Vector.Zero.clone();
  /** The way that it faces, in radians. */
  heading = 0;
  /** Its id in the simulation, while it is in one. */
  id?: number;

  constructor(readonly options: Readonly<UnitOptions>) {
    super();
  }

  override clone(): Unit {
    return new Unit(this.options);
  }
}
