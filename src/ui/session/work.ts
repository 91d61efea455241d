import type { Steps } from './history.ts';

/** Text in the Script panel that is not yet a scenario, and the document's text that it began as. */
export interface TextDraft {
  text: string;
  base: string;
}

/** What the user has made. */
export interface WorkContent {
  text: string;
  steps?: Steps;
  draft?: TextDraft;
}

/** Where the user was in it. */
export interface Bookmark {
  tick: number;
  paused?: boolean;
  selected?: number[];
  controlGroups?: [number, number[]][];
  carId?: number;
}

/** All that a reload brings back, as plain data. */
export interface Work {
  content: WorkContent;
  place: Bookmark;
}
