import type { Field } from '../../ai/formation/field.ts';
import { distanceToSegment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';
import { createColumns, reserveRows } from '../../world/columns.ts';
import { AreaFinder } from '../../world/terrain/area-finder.ts';
import { differingPart } from '../../world/terrain/obstacle-index.ts';

/** Radii round a unit within which the edges of patches are looked for. */
const LOOK = 16;
/** When more patches than this have come or gone, every circle is forgotten. */
const FEW = 16;

/** The factor under each unit. It remembers a circle of one surface round each, which changes no answer. */
export class Factors {
  /** What the circles were found on. */
  private seen?: Pick<Field['ground'], 'kinds' | 'surfaces' | 'patches'>;
  private readonly known = createColumns({
    kind: Int32Array,
    centreX: Float64Array,
    centreY: Float64Array,
    squaredReach: Float64Array,
    factor: Float64Array,
  });

  constructor(private readonly field: Field) {}

  /** Call before the first `under` of each tick. */
  refresh(): void {
    const { ground, units } = this.field;
    const { kinds, surfaces, patches } = ground;
    const { seen } = this;
    if (units.rows > this.known.kind.length) reserveRows(this.known, units.rows);
    const isAlike = seen?.kinds === kinds && seen.surfaces === surfaces;
    if (isAlike && seen.patches === patches) return;
    const changed = isAlike ? differingPart(seen.patches, patches).flat() : undefined;
    if (changed && changed.length <= FEW) for (const { box } of changed) this.forgetNear(box);
    else this.known.squaredReach.fill(0);
    this.seen = { kinds, surfaces, patches };
  }

  under(row: number): number {
    const { known } = this;
    const { units } = this.field;
    const dx = units.x[row] - known.centreX[row];
    const dy = units.y[row] - known.centreY[row];
    if (dx * dx + dy * dy >= known.squaredReach[row] || known.kind[row] !== units.kind[row]) this.look(row);
    return known.factor[row];
  }

  private forgetNear({ minX, minY, maxX, maxY }: Box): void {
    const { centreX, centreY, squaredReach } = this.known;
    for (let row = 0; row < squaredReach.length; row++) {
      const dx = Math.max(0, minX - centreX[row], centreX[row] - maxX);
      const dy = Math.max(0, minY - centreY[row], centreY[row] - maxY);
      if (0.99 * (dx * dx + dy * dy) <= squaredReach[row]) squaredReach[row] = 0;
    }
  }

  private look(row: number): void {
    const { known } = this;
    const { units, ground } = this.field;
    const x = (known.centreX[row] = units.x[row]);
    const y = (known.centreY[row] = units.y[row]);
    known.factor[row] = ground.layers[(known.kind[row] = units.kind[row])].factorAt(x, y);
    let reach = LOOK * units.radius[row];
    const box = { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
    for (const order of AreaFinder.of(ground.patches).near(box)) {
      const { polygon } = ground.patches[order];
      let a = polygon[polygon.length - 1];
      for (const b of polygon) {
        reach = Math.min(reach, distanceToSegment({ ax: a.x, ay: a.y, bx: b.x, by: b.y }, x, y));
        a = b;
      }
    }
    // A little short, so that rounding cannot take the circle over an edge.
    known.squaredReach[row] = 0.99 * reach * reach;
  }
}
