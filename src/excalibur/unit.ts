import { Component, TransformComponent, vec, type Vector } from 'excalibur';
import type { UnitOrder, UnitSet } from '../sim/army/schema.ts';
import { UnitComponent } from '../sim/army/unit-component.ts';
import type { ActorSync } from './actor-sync.ts';

export interface UnitOptions extends Partial<
  Pick<UnitSet, 'name' | 'team' | 'role' | 'surfaces' | 'flies' | 'range' | 'solid' | 'turnRadius'>
> {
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
  actorSync?: ActorSync;

  constructor(readonly options: Readonly<UnitOptions>) {
    super();
  }

  /** Its id in the simulation, while it is in one. */
  get id(): number | undefined {
    return this.body?.id;
  }

  /** How the unit is moving, or with `moves: false` how it wants to. In pixels a second. */
  get velocity(): Vector {
    return this.body && this.actorSync?.unit === this.body ? this.actorSync.velocity : vec(0, 0);
  }

  /** The way that it faces, in radians. */
  get heading(): number {
    return this.body?.heading ?? 0;
  }

  /** The order that it is under, as a command without `units`. */
  get order(): UnitOrder | undefined {
    return this.body?.order;
  }

  override clone(): Unit {
    return new Unit(this.options);
  }

  private get body(): UnitComponent | undefined {
    const body = this.owner?.get(UnitComponent);
    return body && body.row >= 0 ? body : undefined;
  }
}
