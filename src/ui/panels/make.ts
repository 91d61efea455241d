import type { Library } from '../files/library.ts';
import { Session } from '../session/session.ts';
import type { Brush, ToolName, Workbench } from '../workbench.ts';
import { button, choice, el, field, numberInput, type Panel, setPressed } from './dom.ts';
import type { IconName } from './icons.ts';

const TOOLS: [ToolName, string, IconName, string?][] = [
  ['command', 'Command', 'pointer'],
  ['wall', 'Wall', 'wall', 'Drag to draw a wall. Drag a wall to move it, and right-click to delete it.'],
  [
    'polygon',
    'Freehand',
    'polygon',
    'Draw the outline of an obstacle. Drag one to move it, and right-click to delete it.',
  ],
  ['unit', 'Units', 'unit', 'Click to place a block of units. Drag to turn them.'],
  ['car', 'Car', 'car', 'Click to place a car. Drag to turn it.'],
  ['ball', 'Ball', 'ball', 'Click to place a ball. Drag to throw it.'],
  [
    'tiles',
    'Tile track',
    'tiles',
    'Draw a loop over the tiles, and the race starts. Cross it straight on for a bridge.',
  ],
  [
    'circuit',
    'Circuit',
    'circuit',
    'Drag a point to reshape the circuit. Drag the road to add a point, and right-click to remove one.',
  ],
  [
    'cue',
    'Mouse ball',
    'cue',
    'Hold the button down, and the white ball follows the pointer and shoves whatever it meets.',
  ],
  ['erase', 'Erase', 'erase', 'Click a unit, car, ball or wall to delete it.'],
];

export const TOOL_HINTS: Partial<Record<ToolName, string>> = Object.fromEntries(
  TOOLS.map(([name, , , hint]) => [name, hint]),
);

const TEAMS = ['blue dot', 'orange cross', 'pink bar', 'yellow ring', 'teal dart'];
const MOST_PLACED = 5000;

export function make(bench: Workbench, library: Library): Panel {
  const { brush, history } = bench;
  const tools = TOOLS.map(([name, label, icon, hint]) =>
    button(label, () => (bench.tool = name), { icon, hint }),
  );
  const undo = button('Undo', () => history.undo(), { icon: 'undo' });
  const redo = button('Redo', () => history.redo(), { icon: 'redo' });
  const count = numberInput(brush.count, 1, MOST_PLACED);
  const team = choice(TEAMS, TEAMS[0]);
  const role = choice(['heavy', 'light', 'ranged'], brush.role);
  const model = choice(['arcade', 'bicycle'], brush.model);
  count.oninput = () => count.reportValidity() && (brush.count = count.valueAsNumber);
  team.onchange = () => (brush.team = team.selectedIndex);
  role.onchange = () => (brush.role = role.value as Brush['role']);
  model.onchange = () => (brush.model = model.value as Brush['model']);
  const unitOptions = el('div', 'stack', field('Count', count), field('Team', team), field('Role', role));
  const carOptions = field('Model', model);
  const startAfresh = (): void =>
    library.openOwn(
      new Session({ version: 1, name: 'Empty field', duration: 60, map: { size: [160, 100] } }),
    );
  return {
    element: el(
      'div',
      'stack',
      el('div', 'tools', ...tools, undo, redo),
      unitOptions,
      carOptions,
      button('Start on an empty field', startAfresh),
    ),
    refresh() {
      tools.forEach((tool, index) => setPressed(tool, TOOLS[index][0] === bench.tool));
      undo.disabled = !history.canUndo;
      redo.disabled = !history.canRedo;
      unitOptions.hidden = bench.tool !== 'unit';
      carOptions.hidden = bench.tool !== 'car';
    },
  };
}
