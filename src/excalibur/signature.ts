import type { Vec2 } from '../math/vector.ts';

/**
 * The numbers that something was last made from. Excalibur tells nobody when a collider changes in place, so they are
 * compared on every tick, and comparing allocates nothing.
 */
export class Signature {
  private readonly numbers: number[] = [];
  private at = 0;
  private differs = false;

  add(value: number): this {
    if (!Object.is(this.numbers[this.at], value)) {
      this.numbers[this.at] = value;
      this.differs = true;
    }
    this.at++;
    return this;
  }

  addPoint({ x, y }: Vec2): this {
    return this.add(x).add(y);
  }

  /** Ends a round of `add`, and says whether it differed from the round before. */
  changed(): boolean {
    const changed = this.differs || this.at < this.numbers.length;
    if (changed) this.numbers.length = this.at;
    this.at = 0;
    this.differs = false;
    return changed;
  }
}
