import { clamp } from '../../../math/scalar.ts';
import type { Underway } from '../group/group.ts';
import { Station } from '../plan/corridor.ts';
import { filingWidth } from '../plan/filing.ts';
import { NARROWING } from '../tuning.ts';

/** A station, with the strip of it that a cohort uses: its frontage, moved over and squeezed to fit. */
export class Strip extends Station {
  start = NaN;
  width = NaN;
  private fullStart = NaN;
  private fullWidth = NaN;

  place({ plan: { corridor, layout }, lane }: Underway, along: number): this {
    this.moveTo(corridor, along);
    if (lane) {
      const outside = Math.max(0, lane.from - along, along - lane.to);
      // The edge is set where the groups meet. Elsewhere it may run along a wall, and must not press all into one file.
      const kept = Math.min(filingWidth(layout), (this.high - this.low) / 2);
      const edge =
        lane.side > 0 ? Math.min(lane.edge, this.high - kept) : Math.max(lane.edge, this.low + kept);
      const limit = edge + lane.side * (layout.largestRadius - NARROWING * outside);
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
    return clamp(this.start + ((right - this.fullStart) * this.width) / this.fullWidth, this.low, this.high);
  }

  /** The inverse of `squeeze`. */
  spread(across: number): number {
    return this.fullStart + (this.width > 0 ? (across - this.start) / this.width : 0.5) * this.fullWidth;
  }

  /** From 0 at the strip's left edge to 1 at its right. */
  shareOf(across: number): number {
    return this.width > 0 ? clamp((across - this.start) / this.width, 0, 1) : 0.5;
  }
}
