import type { TrackInput } from '../../sim/race/track-schema.ts';
import { withTrack } from '../session/edits/track.ts';
import type { Workbench } from '../workbench.ts';

/** Starts the scene again on another track. */
export function replaceTrack(bench: Workbench, track: TrackInput): void {
  const { length } = bench.session.scenario.commands;
  bench.change(withTrack(track), 0);
  if (bench.session.scenario.commands.length < length)
    bench.say('The driving that was recorded on the old track is dropped. Ctrl+Z brings both back.');
  bench.cameraControl.release();
  bench.pace.paused = false;
}
