import { boxAround } from '../../../math/vector.ts';
import { DiscTree } from '../../../world/crowd/disc-tree.ts';
import { NO_TARGET } from '../../../world/unit-columns.ts';
import { type Field, positionOf } from '../field.ts';
import { Bearing, obstacleOf } from './target.ts';

const bearing = new Bearing();

/** All that some fighters may go for: units, or obstacles. It lasts for one review. */
export class TargetSet {
  /** What the gap would be to the target last found. */
  gap = Infinity;
  private tree?: DiscTree;
  private lookup?: Set<number>;
  private group = -1;
  private readonly isStranger = (other: number): boolean => this.field.units.group[other] !== this.group;

  constructor(
    private readonly field: Field,
    readonly targets: readonly number[],
  ) {}

  /** A fighter's mates are never its targets, even if they are in the set that it is sent at. */
  has(row: number, target: number): boolean {
    const { group } = this.field.units;
    return (
      (this.lookup ??= new Set(this.targets)).has(target) && (target < 0 || group[target] !== group[row])
    );
  }

  /** The side of a square that holds all the targets. */
  spanFor(row: number): number {
    const { field } = this;
    const corners = this.targets.flatMap((target) =>
      target < 0 ? obstacleOf(field, row, target)!.polygon : positionOf(field, target),
    );
    const { minX, minY, maxX, maxY } = boxAround(corners, field.units.radius[this.targets[0]] ?? 0);
    return Math.max(maxX - minX, maxY - minY);
  }

  /** The fighter's nearest target, by the gap that there would be if it stood on the point. */
  nearest(row: number, x: number, y: number, within: number = Infinity): number {
    const { field, targets } = this;
    if (targets[0] >= 0) {
      this.tree ??= new DiscTree(field.units, targets);
      this.group = field.units.group[row];
      const found = this.tree.nearest(x, y, within + field.units.radius[row], this.isStranger);
      this.gap = this.tree.gap - field.units.radius[row];
      return found;
    }
    let found = NO_TARGET;
    this.gap = within;
    for (const target of targets)
      if (bearing.take(field, row, target, x, y).gap < this.gap) [found, this.gap] = [target, bearing.gap];
    return found;
  }
}
