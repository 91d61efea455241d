import { parseScenario, ScenarioRun } from '../../src/index.ts';
import { SceneDocument } from '../../src/ui/session/document.ts';
import { Session } from '../../src/ui/session/session.ts';
import { Workbench } from '../../src/ui/workbench.ts';

/** The page's state on a scenario or its text, with no browser. */
export function benchOf(scenario, work) {
  const bench = new Workbench();
  Object.assign(bench.camera, { width: 1024, height: 640 });
  const document =
    typeof scenario === 'string'
      ? SceneDocument.parse(scenario)
      : SceneDocument.of({ version: 1, duration: 60, ...scenario });
  bench.open(new Session(document), work);
  return bench;
}

export function goTo(bench, tick) {
  bench.session.seek(tick);
  bench.session.travel(Infinity);
}

/** The hash that a scenario's text gives at a tick, with none of the page's code. */
export function hashAt(text, tick) {
  const run = new ScenarioRun(parseScenario(text));
  while (run.sim.tick < tick) run.step();
  return run.sim.hash();
}

export const pressAt = (x, y, more = {}) => ({
  at: { x, y },
  secondary: false,
  shift: false,
  touch: false,
  double: false,
  ...more,
});
