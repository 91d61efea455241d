import { around } from './gates.ts';
import type { Gate, SectionPlan } from './parts.ts';

/** Anything tighter than this many road widths in radius is a bend. */
const BEND_RADIUS = 30;
const SECTION_WIDTHS = 1.25;

/** Cuts a circuit into sections about as long as a tile is to its road, and flags them by curvature. */
export function sectionsByCurvature(gates: readonly Gate[], width: number): SectionPlan[] {
  const runs: { firstGate: number; length: number; turned: number }[] = [];
  gates.forEach((gate, index) => {
    if (index === 0 || runs.at(-1)!.length >= SECTION_WIDTHS * width) {
      runs.push({ firstGate: index, length: 0, turned: 0 });
    }
    const run = runs.at(-1)!;
    run.length += gate.length;
    run.turned += (gate.length * (gate.curvature + around(gates, index + 1).curvature)) / 2;
  });
  // A large ring is one gentle bend, and still needs flags all the way round.
  const gentlest = Math.min(1 / (BEND_RADIUS * width), Math.PI / (gates.at(-1)!.distance + width));
  const turns = runs.map(({ length, turned }) =>
    Math.abs(turned) > gentlest * length ? Math.sign(turned) : 0,
  );
  return runs.map(({ firstGate }, index) => ({
    firstGate,
    turn: turns[index],
    flagged: [-1, 0, 1].some((step) => around(turns, index + step) !== 0),
  }));
}
