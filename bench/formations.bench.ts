// Simulated seconds, not clock time, so these figures are the same on every machine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ScenarioRun, UnitState } from '../dist/index.js';
import { transformed } from '../tests/sim/army/transformed.ts';
import { mean, target } from './measure.ts';

const CASES = {
  door: { through: 46, rest: 80 },
  swap: { through: 34, rest: 60 },
  antipodes: { through: 23, rest: 35 },
  point: { through: undefined, rest: 22 },
};
/** Pairs of an angle and a scale. */
const VARIANTS = [
  [0, 1],
  [0.5, 32],
  [2.1, 0.1],
  [4, 1],
];

function measure(
  name: string,
  original: { map: { size: number[] } },
  angle: number,
  scale: number,
): Record<string, number> {
  const scenario = transformed(original, angle, scale);
  const run = new ScenarioRun(scenario);
  const { army } = run.sim;
  const { units } = army;
  const rows = army.rowsOf(army.names);
  const middle = scenario.map.size[0] / 2;
  const pastWall = (row: number): number =>
    ((units.x[row] - middle) * Math.cos(angle) + (units.y[row] - middle) * Math.sin(angle)) / scale;
  const startSides = rows.map((row) => Math.sign(pastWall(row)));
  const isThrough = (row: number): boolean =>
    name === 'antipodes'
      ? Math.hypot(units.x[row] - scenario.commands[row].to[0], units.y[row] - scenario.commands[row].to[1]) <
        1.5 * scale
      : pastWall(row) * startSides[row] < -1;

  const figures = { through: Infinity, rest: 0, overlap: 0, wallDepth: 0, speedRatio: 0 };
  while (!run.done) {
    run.step();
    if (!units.state.includes(UnitState.Moving)) continue;
    figures.rest = run.sim.time;
    if (figures.through === Infinity && rows.filter(isThrough).length >= 0.95 * rows.length)
      figures.through = run.sim.time;
    for (const metric of ['overlap', 'wallDepth', 'speedRatio'] as const) {
      figures[metric] = Math.max(figures[metric], run.measure({ metric }));
    }
  }
  return { ...figures, ...army.shapeQuality(rows) };
}

if (!process.env.ECHELON_DATA)
  console.log('Skipped the crowd cases: set ECHELON_DATA to the folder of public maps and tracks.');
else {
  for (const [name, bounds] of Object.entries(CASES)) {
    const scenario = JSON.parse(
      readFileSync(join(process.env.ECHELON_DATA, '../scenarios', `${name}.json`), 'utf8'),
    );
    const results = VARIANTS.map(([angle, scale]) => measure(name, scenario, angle, scale));
    const worst = (key: string): number => Math.max(...results.map((figures) => figures[key]));
    if (bounds.through)
      target(`${name}, worst of 4 turns and scales: 95% through, s`, worst('through'), {
        atMost: bounds.through,
      });
    target(`${name}: all at rest, s`, worst('rest'), { atMost: bounds.rest });
    target(`${name}: overlap`, worst('overlap'), { atMost: 0.1 });
    target(`${name}: wall depth`, worst('wallDepth'), { atMost: 0.02 });
    target(`${name}: speed over top speed`, worst('speedRatio'), { atMost: 1.05 });
  }
}

console.log('\n100 units, 120 m over open ground: mean distance from place in m, and evenness');
for (const shape of ['line', 'circle', 'wedge']) {
  for (const style of ['organic', 'ranked']) {
    const commands = [{ time: 0, do: 'move', units: 'units', to: [120, 0], formation: { shape, style } }];
    const run = new ScenarioRun({
      version: 1,
      duration: 60,
      units: [{ count: 100, at: [0, 0], jitter: 0.2 }],
      commands,
    }).advance(12);
    const quality = (): { distance: number; evenness: number } =>
      run.sim.army.shapeQuality(run.sim.army.rowsOf('units'));
    const march = Array.from({ length: 15 }, () => (run.advance(1), quality()));
    run.finish();
    const [marching, resting] = [march, [quality()]].map((samples) =>
      (['distance', 'evenness'] as const)
        .map((key) => mean(samples.map((sample) => sample[key])).toFixed(3))
        .join(', '),
    );
    console.log(`       ${shape}, ${style}: marching ${marching}; at rest ${resting}`);
  }
}
