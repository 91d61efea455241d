import { between } from '../../../math/vector.ts';
import { medianWidth } from '../gates.ts';
import { scaleForWidth, Track, type TrackOptions } from '../track.ts';
import { overlapError, separateRoads } from './crossings.ts';
import { repairFolds } from './folds.ts';
import type { Rung } from './rungs.ts';

/** Makes a sound track of a ring of rungs, which it changes, or says why there is none. */
export function circuitTrack(rungs: Rung[], options: TrackOptions): Track {
  const scale = options.scale ?? scaleForWidth(medianWidth(rungs));
  separateRoads(rungs, scale);
  const folded = repairFolds(rungs);
  const track = new Track(rungs, { ...options, scale });
  if (folded || rungs.some(({ overhead }) => overhead)) checkRepairs(track, rungs);
  return track;
}

/** Each repair is local, and a tangle of bridges and hairpins can defeat them. */
function checkRepairs(track: Track, rungs: readonly Rung[]): void {
  track.gates.forEach((gate, cell) => {
    const { x, y } = between(gate, track.gateAfter(cell), 0.5);
    for (const other of track.cellsNear(x, y, 0)) {
      if (other === cell || track.gates[other].overhead !== gate.overhead) continue;
      if (track.cellContains(other, x, y)) throw overlapError(rungs[cell], rungs[other]);
    }
  });
}
