import { unitsInBox } from '../../excalibur/gestures.ts';
import type { Library } from '../files/library.ts';
import { haltSelected, SHAPES } from '../panels/order-bar.ts';
import type { Workbench } from '../workbench.ts';
import type { Tool } from './gesture.ts';
import type { Pointers } from './pointers.ts';
import { chooseCar, handBack, letGo } from './driving-input.ts';

export type Topic = 'Select' | 'Order' | 'Camera' | 'Race' | 'Time' | 'Make';

export interface Shortcut {
  topic: Topic;
  /** As `KeyboardEvent.key` names them, letters in upper case. */
  keys: string[];
  does: string;
  run(): void;
  /** Goes on while the key is held. */
  repeats?: boolean;
}

interface Targets {
  bench: Workbench;
  library: Library;
  pointers: Pointers;
  tool(): Tool;
  showGallery(): void;
  showHelp(): void;
  pickFiles(): void;
}

/** Esc undoes the innermost thing that is going on. */
function escape(bench: Workbench, pointers: Pointers): void {
  if (pointers.cancel()) return;
  if (bench.notice?.error || bench.notice?.lasting) bench.notice = undefined;
  else if (bench.session.goal !== undefined) bench.session.goal = undefined;
  else if (bench.isArmed) bench.disarm();
  else if (bench.tool !== 'command') bench.tool = 'command';
  else if (!handBack(bench)) bench.selected = [];
}

function nextCar(bench: Workbench): void {
  const { standings } = bench.sim.race;
  if (!bench.car) return;
  chooseCar(bench, standings[(standings.indexOf(bench.car) + 1) % standings.length].id);
  bench.cameraControl.follow();
}

/** Every key that does one thing. The help dialog lists these. */
export function createShortcuts({ bench, library, pointers, tool, ...dialogs }: Targets): Shortcut[] {
  const { orders, camera, pace, cameraControl } = bench;
  const zoom = (factor: number) => () => camera.zoomAt({ x: camera.width / 2, y: camera.height / 2 }, factor);
  // The palette shows only with a selection, and nothing may be switched on unseen.
  const ordering = (act: () => unknown) => () =>
    bench.selectedIds.length > 0 ? act() : bench.say('Select some units first.');
  // What is held would be let go at an earlier tick, and so stay held for ever when this one plays again.
  const rewinding = (act: () => void) => () => {
    pointers.cancel();
    letGo(bench);
    act();
  };
  const everywhere = [-Infinity, Infinity].map((far) => ({ x: far, y: far }));
  const rows: [Topic, string[], string, () => void, boolean?][] = [
    [
      'Select',
      ['Ctrl+A'],
      'Every unit',
      () => (bench.selected = unitsInBox(bench.sim.army, everywhere[0], everywhere[1])),
    ],
    ['Select', ['Escape'], 'Cancel, hand back the car, or deselect', () => escape(bench, pointers)],
    [
      'Order',
      ['E'],
      'Next shape',
      ordering(() => (orders.shape = SHAPES[(SHAPES.indexOf(orders.shape) + 1) % SHAPES.length])),
    ],
    ['Order', ['Q'], 'Queue orders, on or off', ordering(() => (orders.queue = !orders.queue))],
    ['Order', ['X'], 'Stop', ordering(() => haltSelected(bench, 'stop'))],
    ['Order', ['H'], 'Hold ground', ordering(() => haltSelected(bench, 'hold'))],
    ['Order', ['P'], 'Patrol to the next place clicked', ordering(() => bench.toggleArmed('patrol'))],
    ['Order', ['T'], 'Attack-move, or with P attack on patrol', ordering(() => bench.toggleArmed('attack'))],
    ['Order', ['V'], 'Face the next click, or along a drag', ordering(() => bench.toggleArmed('face'))],
    ['Camera', ['+', '='], 'Zoom in', zoom(1.25), true],
    ['Camera', ['-'], 'Zoom out', zoom(0.8), true],
    ['Camera', ['F'], 'Follow the car, or show everything', () => cameraControl.toggleFollow()],
    ['Race', ['C'], 'Next car', () => nextCar(bench)],
    ['Time', [' '], 'Pause or play', () => (pace.paused = !pace.paused)],
    ['Time', ['.'], 'One tick on', () => bench.stepBy(1), true],
    ['Time', [','], 'One tick back', rewinding(() => bench.stepBy(-1)), true],
    ['Time', ['['], 'Slower', () => pace.changeSpeed(-1)],
    ['Time', [']'], 'Faster', () => pace.changeSpeed(1)],
    ['Time', ['R'], 'Back to the start', rewinding(() => bench.session.seek(0))],
    [
      'Make',
      ['Delete', 'Backspace'],
      'Delete the selected units, or the wall under the pointer',
      () => tool().erase?.(),
    ],
    ['Make', ['Ctrl+Z'], 'Undo', () => bench.undo()],
    ['Make', ['Ctrl+Shift+Z', 'Ctrl+Y'], 'Redo', () => bench.redo()],
    ['Make', ['Ctrl+O'], 'Open files', dialogs.pickFiles],
    ['Make', ['Ctrl+S'], 'Save the scenario', () => library.save()],
    ['Make', ['G'], 'Gallery', dialogs.showGallery],
    ['Make', ['?'], 'This list', dialogs.showHelp],
  ];
  return rows.map(([topic, keys, does, run, repeats]) => ({ topic, keys, does, run, repeats }));
}
