import { suggestExpectations } from '../../scenario/suggest.ts';
import { tickAt, timeOf } from '../../scenario/ticks.ts';
import { isBuilding } from '../session/edits/commands.ts';
import { lastingUntil } from '../session/edits/duration.ts';
import type { SceneDocument } from '../session/document.ts';
import type { Session } from '../session/session.ts';

/** The whole document, with the hashes of what has been played. One that expects nothing gets suggestions. */
export function savedDocument({ document, run, sim }: Session): SceneDocument {
  const { tick } = sim;
  if (tick === 0) return document;
  const { commands, expect, tickRate } = document.scenario;
  const at = timeOf(tick, tickRate);
  // A time is judged before its commands, so what they have just built is not there to be judged.
  const justBuilt = commands.some(
    (command) => isBuilding(command) && tickAt(command.time ?? 0, tickRate) === tick,
  );
  const suggested = expect.length > 0 || justBuilt ? [] : suggestExpectations(run);
  return document.with((source) => ({
    ...lastingUntil(source, at),
    ...(suggested.length > 0 && { expect: suggested.map((expectation) => ({ ...expectation, at })) }),
    recording: { ...run.hashes(), tick },
  }));
}

/** The whole document, without a recording's hashes, which do not compress. */
export function sharedText({ document }: Session): string {
  return document.with((source) => source).text;
}

export function fileNameOf({ scenario: { name = '' } }: SceneDocument): string {
  const words = name
    .replace(/\.jsonc?$/i, '')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['scene'];
  return `${words.join('-').slice(0, 60)}.json`;
}
