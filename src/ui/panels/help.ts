import type { Shortcut, Topic } from '../input/shortcuts.ts';
import { dialog, el } from './dom.ts';

const GESTURES: Record<Topic, [string, string][]> = {
  Select: [
    ['Click, or drag a box', 'Select. Hold Shift to add'],
    ['Double-click', 'All of that kind in view'],
    ['Shift+1…9 or Ctrl+1…9', 'Make a control group'],
    ['1…9', 'Select it. Twice to look at it'],
  ],
  Order: [
    ['Right-drag', 'Draw the front: place, width and facing'],
    ['Right-click', 'Move, keeping shape and facing'],
    ['Right-click a target', 'Approach it. Twice, for its whole set'],
    ['Wheel while dragging', 'More or fewer ranks'],
    ['Shift on release', 'Queue the order'],
    ['One finger', 'With units selected, as the right button'],
  ],
  Race: [
    ['Arrow keys', 'Take over the chosen car'],
    ['Gamepad', 'Triggers and left stick do the same'],
  ],
  Camera: [
    ['W A S D', 'Pan. So do the arrows if there is no car'],
    ['Middle-drag or Alt-drag', 'Pan. So do two fingers'],
    ['Wheel or pinch', 'Zoom'],
  ],
  Time: [['Drag the timeline', 'Go back. A new order starts a new future']],
  Make: [['Drop a file', 'Open a scenario, map or track']],
};

const KEY_NAMES: Record<string, string> = { ' ': 'Space', Escape: 'Esc' };

export function helpDialog(shortcuts: readonly Shortcut[]): HTMLDialogElement {
  const sections = Object.entries(GESTURES).map(([topic, gestures]) => {
    const rows = [
      ...gestures.map(([input, does]) => [el('dt', {}, input), el('dd', 'muted', does)]),
      ...shortcuts
        .filter((shortcut) => shortcut.topic === topic)
        .map(({ keys, does }) => [
          el('dt', {}, ...keys.flatMap((key) => [el('kbd', {}, KEY_NAMES[key] ?? key), ' '])),
          el('dd', 'muted', does),
        ]),
    ];
    return el('section', {}, el('h3', {}, topic), el('dl', {}, ...rows.flat()));
  });
  return dialog('Controls', el('div', 'controls', ...sections));
}
