import { System, SystemPriority, SystemType } from 'excalibur';

/** One phase of the tick. They run in the order that they were added, and no system of a user comes between two. */
export class PhaseSystem extends System {
  static override priority = SystemPriority.Average - Number.EPSILON;
  readonly systemType = SystemType.Update;

  constructor(
    readonly name: string,
    private readonly steps: readonly (() => void)[],
  ) {
    super();
  }

  override onUpdate(): void {
    for (const step of this.steps) step();
  }
}
