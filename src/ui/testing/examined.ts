import type { Expectation } from '../../scenario/expectation-schema.ts';

/** What the Test drawer has in hand. None of it is part of the document. */
export interface Testing {
  /** Dragged for the next expectation. */
  rect?: readonly [x: number, y: number, width: number, height: number];
  /** The one that the user has clicked. */
  examined?: Expectation;
}
