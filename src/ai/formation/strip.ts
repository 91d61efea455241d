import { clamp } from '../../math/scalar.ts';
import { NARROWING, Station } from './corridor.ts';
import type { Group } from './group.ts';

/** A station, with the strip of it that the group uses: its frontage, moved over and squeezed to fit. */
export class Strip extends Station {
  start = NaN;
  width = NaN;
  private fullStart = NaN;
  private fullWidth = NaN;

  place(group: Group, along: number): this {
    const { corridor, layout } = group.plan!;
    this.moveTo(corridor, along);
    const { lane } = group;
    if (lane) {
      const outside = Math.max(0, lane.from - along, along - lane.to);
      const limit = lane.edge + lane.side * (layout.largestRadius - NARROWING * outside);
      if (lane.side > 0) this.low = clamp(limit, this.low, this.high);
      else this.high = clamp(limit, this.low, this.high);
    }
    // Even a single file has a little room to either side, so that many of them can share a gap.
    this.fullWidth = Math.max(layout.frontage, 4 * layout.largestRadius);
    this.fullStart = (layout.minRight + layout.maxRight - this.fullWidth) / 2;
    this.width = Math.min(this.fullWidth, this.high - this.low);
    this.start = clamp(this.fullStart, this.low, this.high - this.width);
    return this;
  }

  /** Where a place that is `right` of the anchor in the open falls here. */
  squeeze(right: number): number {
    return this.start + ((right - this.fullStart) * this.width) / this.fullWidth;
  }

  /** From 0 at the strip's left edge to 1 at its right. */
  shareOf(across: number): number {
    return this.width > 0 ? clamp((across - this.start) / this.width, 0, 1) : 0.5;
  }
}
