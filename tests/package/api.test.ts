import { expect, test } from 'vitest';
import { bundleOf } from './bundle.ts';
import { unexportedTypes } from './public-types.ts';

/** Users name these, but their members are opaque or, beyond what the manual lists, the engine's own. */
const OPAQUE = [
  'Ground',
  'Terrain',
  'Army',
  'Plan',
  'Race',
  'Balls',
  'Stage',
  'Snapshot',
  'RunSnapshot',
  'RecorderSnapshot',
];

test('every type in a public signature is exported', () => {
  const entries = ['index', 'excalibur/index', 'vitest/index'].map((name) => `dist/types/${name}.d.ts`);
  expect(unexportedTypes(entries, OPAQUE)).toEqual([]);
  expect(unexportedTypes([entries[2]], [])).toContainEqual(
    expect.stringContaining('loadScenario uses Scenario'),
  );
});

test.each([
  ['seek', 'echelon-sandbox', [], /node_modules/],
  ['buildNavMesh', 'echelon-sandbox', [], /library\/(ai\/(formation|racing)|vehicles|scenario)/],
  [
    'FormationSystem, FormationControls',
    'echelon-sandbox/excalibur',
    ['excalibur'],
    /library\/(ai\/racing|sim\/(race|balls|driving)|world\/track)/,
  ],
])('a bundle of %s holds only what that needs', async (names, entry, packages, unwanted) => {
  const { imports, modules } = await bundleOf(names, entry);
  expect(imports).toEqual(packages);
  expect(modules).toContainEqual(expect.stringContaining('dist/library/'));
  expect(modules.filter((id) => unwanted.test(id))).toEqual([]);
});
