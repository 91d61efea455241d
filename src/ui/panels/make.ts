import { TILE_SIZE } from '../../world/track/track.ts';
import type { Library } from '../files/library.ts';
import { type Gait, GAITS } from '../tools/gait.ts';
import type { Brush, ToolName, Workbench } from '../workbench.ts';
import { button, choice, el, field, numberInput, type Panel, setPressed } from './dom.ts';
import { linkBrush, surfaceBrush } from './ground-brush.ts';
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
  [
    'gate',
    'Gate',
    'gate',
    'Drag to draw a gate that one team may pass. Click a wall to open it to that team, or shut it.',
  ],
  [
    'surface',
    'Surface',
    'surface',
    'Drag to paint a road, a river or mud. Right-click a patch to delete it.',
  ],
  [
    'link',
    'Link',
    'portal',
    'Drag from one end of a portal or a ferry to the other. Right-click an end to delete it.',
  ],
  ['unit', 'Units', 'unit', 'Click to place a block of units. Drag to turn them.'],
  ['car', 'Car', 'car', 'Click to place a car. Drag to turn it.'],
  ['ball', 'Ball', 'ball', 'Click to place a ball. Drag to throw it.'],
  [
    'tiles',
    'Tile track',
    'tiles',
    'Draw a loop over the tiles, and the race starts. Where it crosses itself, it gets a bridge.',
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
  ['erase', 'Erase', 'erase', 'Click a unit, car, ball, link, wall or patch to delete it.'],
];

export const TOOL_HINTS: Partial<Record<ToolName, string>> = {
  ...Object.fromEntries(TOOLS.map(([name, , , hint]) => [name, hint])),
  region: 'Drag a box round the ground that the expectation is about.',
};

const TEAMS = ['blue dot', 'orange cross', 'pink bar', 'yellow ring', 'teal dart'];
const MOST_PLACED = 5000;

/** The least ground, in metres each way, on which there is room to draw a track. */
const TRACK_ROOM = 10 * TILE_SIZE;

/** A track is drawn whole, which cannot be done from close up or from a camera that follows a car. */
function takeUp(bench: Workbench, tool: ToolName): void {
  const { cameraControl, camera } = bench;
  bench.tool = tool;
  if (tool !== 'tiles' && tool !== 'circuit') return;
  if (tool === 'tiles' && camera.height * camera.pixel < TRACK_ROOM) cameraControl.overview(TRACK_ROOM);
  else if (cameraControl.following) cameraControl.overview();
}

export function make(bench: Workbench, library: Library): Panel {
  const { brush } = bench;
  const tools = TOOLS.map(([name, label, icon, hint]) =>
    button(label, () => takeUp(bench, name), { icon, hint }),
  );
  const undo = button('Undo', () => bench.undo(), { icon: 'undo' });
  const redo = button('Redo', () => bench.redo(), { icon: 'redo' });
  const count = numberInput(brush.count, 1, MOST_PLACED);
  const team = choice(TEAMS, TEAMS[0]);
  const role = choice(['heavy', 'light', 'ranged'], brush.role);
  const model = choice(['arcade', 'bicycle'], brush.model);
  const gait = choice(GAITS, brush.gait);
  gait.onchange = () => (brush.gait = gait.value as Gait);
  count.oninput = () => count.reportValidity() && (brush.count = count.valueAsNumber);
  team.onchange = () => (brush.team = team.selectedIndex);
  role.onchange = () => (brush.role = role.value as Brush['role']);
  model.onchange = () => (brush.model = model.value as Brush['model']);
  const unitOptions = el('div', 'stack', field('Count', count), field('Role', role), field('Kind', gait));
  const teamOption = field('Team', team);
  const [surfaceOptions, linkOptions] = [surfaceBrush(bench), linkBrush(bench)];
  const carOptions = field('Model', model);
  const startAfresh = (): void =>
    library.openOwn({ version: 1, name: 'Empty field', duration: 60, map: { size: [160, 100] } });
  return {
    element: el(
      'div',
      'stack',
      el('div', 'tools', ...tools, undo, redo),
      teamOption,
      unitOptions,
      surfaceOptions.element,
      linkOptions,
      carOptions,
      button('Start on an empty field', startAfresh),
    ),
    refresh() {
      tools.forEach((tool, index) => setPressed(tool, TOOLS[index][0] === bench.tool));
      undo.disabled = !bench.history.canUndo;
      redo.disabled = !bench.history.canRedo;
      unitOptions.hidden = bench.tool !== 'unit';
      teamOption.hidden = bench.tool !== 'unit' && bench.tool !== 'gate';
      surfaceOptions.element.hidden = bench.tool !== 'surface';
      if (bench.tool === 'surface') surfaceOptions.refresh!();
      linkOptions.hidden = bench.tool !== 'link';
      carOptions.hidden = bench.tool !== 'car';
    },
  };
}
