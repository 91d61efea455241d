import { System, SystemType } from 'excalibur';

/** One phase of the tick. All have the same priority, so they run in the order that they were added. */
export class PhaseSystem extends System {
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
