const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** Time lost in a longer frame, as when the tab sleeps, is never made up. */
const LONGEST_FRAME_SECONDS = 0.1;
/** Simulating stops for the frame after this long, so that input and drawing go on. */
const LEAST_BUDGET_MS = 9;
const MOST_BUDGET_MS = 30;

/** Turns frames of any length into fixed ticks. When the machine cannot keep up, simulated time slows. */
export class Pace {
  paused = false;
  speed = 1;
  /** Simulated seconds in a real one, lately. */
  achieved = 1;
  /** Ticks owed, of which the fraction is how far the picture is into the last tick. */
  private owed = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  /** Where to draw things, from 0 at their previous place to 1 at their present one. */
  get blend(): number {
    return this.paused ? 1 : this.owed;
  }

  changeSpeed(steps: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed;
  }

  advance(frameSeconds: number, tickSeconds: number, step: () => void): void {
    if (this.paused || frameSeconds <= 0) return;
    this.owed += (Math.min(frameSeconds, LONGEST_FRAME_SECONDS) * this.speed) / tickSeconds;
    // Where drawing is what makes frames slow, the simulation may still have a third of each.
    const budget = Math.min(MOST_BUDGET_MS, Math.max(LEAST_BUDGET_MS, (frameSeconds * 1000) / 3));
    const deadline = this.now() + budget;
    let ticks = 0;
    while (this.owed >= 1 && !this.paused) {
      step();
      ticks++;
      this.owed--;
      if (this.now() >= deadline) break;
    }
    this.owed %= 1;
    this.achieved += ((ticks * tickSeconds) / frameSeconds - this.achieved) * Math.min(1, frameSeconds);
  }
}
