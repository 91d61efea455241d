import { type Transform, TransformComponent, vec } from 'excalibur';
import { lerp } from '../math/scalar.ts';
import { wrapAngle } from '../math/trig.ts';
import { type Pair, toPair } from '../math/vector.ts';
import type { CarComponent } from '../vehicles/car.ts';

/** In pixels. A parent's matrix rounds by far less. */
const CLOSE_ENOUGH = 0.05;

/** Shows one car on its actor, and notices when the game has put the actor elsewhere. */
export class CarView {
  /** The position in the race that the game was last told of. */
  position: number;
  private readonly transform: Transform;
  private shown = vec(0, 0);

  constructor(
    readonly link: CarComponent,
    private readonly pixelsPerMetre: number,
  ) {
    this.transform = link.owner!.get(TransformComponent).get();
    this.position = link.car.timing.position;
    this.show(1);
  }

  /** Where the game has put the actor since it was last shown or asked, if anywhere. */
  takeMove(): { at: Pair; heading: number } | undefined {
    const { globalPos, globalRotation } = this.transform;
    if (globalPos.distance(this.shown) <= CLOSE_ENOUGH) return undefined;
    this.shown = vec(globalPos.x, globalPos.y);
    return { at: toPair(this.shown), heading: globalRotation };
  }

  /** Shows the car `share` of the way through the last tick. */
  show(share: number): void {
    const { transform, link } = this;
    const { x, y, heading, previousX, previousY, previousHeading } = link.car;
    this.shown = vec(lerp(previousX, x, share), lerp(previousY, y, share)).scale(this.pixelsPerMetre);
    transform.pos = transform.parent?.applyInverse(this.shown) ?? this.shown;
    const rotation = heading - (1 - share) * wrapAngle(heading - previousHeading);
    transform.rotation = rotation - (transform.parent?.globalRotation ?? 0);
  }
}
