import { unitsInBox } from '../../excalibur/gestures.ts';
import type { Library } from '../files/library.ts';
import { halt, SHAPES } from '../panels/order-bar.ts';
import type { Workbench } from '../workbench.ts';
import type { Tool } from './gesture.ts';
import type { Pointers } from './pointers.ts';
import { chooseCar, handBack } from './wheelman.ts';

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
  else if (bench.orders.patrol) bench.orders.patrol = false;
  else if (bench.tool !== 'command') bench.tool = 'command';
  else if (!handBack(bench)) bench.selected = new Set();
}

function nextCar(bench: Workbench): void {
  const { standings } = bench.sim.race;
  if (!bench.car) return;
  chooseCar(bench, standings[(standings.indexOf(bench.car) + 1) % standings.length].id);
  bench.director.follow();
}

/** Every key that does one thing. The help dialog lists these. */
export function createShortcuts({ bench, library, pointers, tool, ...dialogs }: Targets): Shortcut[] {
  const { orders, camera, pace, history, director } = bench;
  const zoom = (factor: number) => () => camera.zoomAt({ x: camera.width / 2, y: camera.height / 2 }, factor);
  const everywhere = [-Infinity, Infinity].map((far) => ({ x: far, y: far }));
  const rows: [Topic, string[], string, () => void, boolean?][] = [
    [
      'Select',
      ['Ctrl+A'],
      'Every unit',
      () => (bench.selected = new Set(unitsInBox(bench.sim.army, everywhere[0], everywhere[1]))),
    ],
    ['Select', ['Escape'], 'Cancel, hand back the car, or deselect', () => escape(bench, pointers)],
    [
      'Order',
      ['E'],
      'Next shape',
      () => (orders.shape = SHAPES[(SHAPES.indexOf(orders.shape) + 1) % SHAPES.length]),
    ],
    ['Order', ['Q'], 'Queue orders, on or off', () => (orders.queue = !orders.queue)],
    ['Order', ['X'], 'Stop', () => halt(bench, 'stop')],
    ['Order', ['H'], 'Hold ground', () => halt(bench, 'hold')],
    ['Order', ['P'], 'Patrol to the next place clicked', () => (orders.patrol = !orders.patrol)],
    ['Camera', ['+', '='], 'Zoom in', zoom(1.25), true],
    ['Camera', ['-'], 'Zoom out', zoom(0.8), true],
    ['Camera', ['F'], 'Follow the car, or show everything', () => director.toggleFollow()],
    ['Race', ['C'], 'Next car', () => nextCar(bench)],
    ['Time', [' '], 'Pause or play', () => (pace.paused = !pace.paused)],
    ['Time', ['.'], 'One tick on', () => bench.stepBy(1), true],
    ['Time', [','], 'One tick back', () => bench.stepBy(-1), true],
    ['Time', ['['], 'Slower', () => pace.changeSpeed(-1)],
    ['Time', [']'], 'Faster', () => pace.changeSpeed(1)],
    ['Time', ['R'], 'Back to the start', () => bench.session.seek(0)],
    [
      'Make',
      ['Delete', 'Backspace'],
      'Delete the selected units, or the wall under the pointer',
      () => tool().erase?.(),
    ],
    ['Make', ['Ctrl+Z'], 'Undo', () => history.undo()],
    ['Make', ['Ctrl+Shift+Z', 'Ctrl+Y'], 'Redo', () => history.redo()],
    ['Make', ['Ctrl+O'], 'Open files', dialogs.pickFiles],
    ['Make', ['Ctrl+S'], 'Save the play as a scenario', () => library.save()],
    ['Make', ['G'], 'Gallery', dialogs.showGallery],
    ['Make', ['?'], 'This list', dialogs.showHelp],
  ];
  return rows.map(([topic, keys, does, run, repeats]) => ({ topic, keys, does, run, repeats }));
}
