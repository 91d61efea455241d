import { Component, TransformComponent, vec, type Vector } from 'excalibur';
import type { UnitSet } from '../sim/army/schema.ts';
import type { Puppet } from './puppet.ts';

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
  /** @internal */
  puppet?: Puppet;

  constructor(readonly options: Readonly<UnitOptions>) {
    super();
  }

  /** Its id in the simulation, while it is in one. */
  get id(): number | undefined {
    return this.puppet?.id;
  }

  /** How the unit is moving, or with `moves: false` how it wants to. In pixels a second. */
  get velocity(): Vector {
    return this.puppet?.velocity ?? vec(0, 0);
  }

  /** The way that it faces, in radians. */
  get heading(): number {
    return this.puppet?.heading ?? 0;
  }

  override clone(): Unit {
    return new Unit(this.options);
  }

  override onRemove(): void {
    this.puppet = undefined;
  }
}
