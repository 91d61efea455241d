import type { Library } from '../files/library.ts';
import mark from '../styles/mark.svg';
import type { DrawerName, Workbench } from '../workbench.ts';
import { button, el, type Panel, setPressed, setText } from './dom.ts';

export interface Dialogs {
  showGallery(): void;
  showHelp(): void;
  pickFiles(): void;
}

const DRAWERS: [DrawerName, string, string][] = [
  ['explain', 'Explain', 'Overlays that show what the AI is doing'],
  ['tune', 'Tune', 'Sliders for steering, cars and balls'],
  ['race', 'Race', 'Set up a race'],
  ['make', 'Make', 'Walls, units, cars, balls and tracks'],
  ['script', 'Script', 'The scene as text'],
  ['test', 'Test', 'Make expectations, see why they fail, and run many seeds'],
];

/** A drawer's tool is put down when it closes. */
export function toggleDrawer(bench: Workbench, name: DrawerName): void {
  if (bench.drawer === 'make' || bench.tool === 'region') bench.tool = 'command';
  bench.drawer = bench.drawer === name ? undefined : name;
}

export function topBar(bench: Workbench, library: Library, dialogs: Dialogs): Panel {
  const scene = button('Scenes', dialogs.showGallery, { icon: 'gallery', hint: 'Choose a scene (G)' });
  scene.classList.add('scene');
  const tabs = DRAWERS.map(([name, label, hint]) =>
    button(label, () => toggleDrawer(bench, name), { icon: name, hint }),
  );
  return {
    element: el(
      'header',
      'bar row top',
      el('h1', 'row', el('img', { src: mark, alt: '' }), el('span', {}, 'ECHELON')),
      scene,
      ...tabs,
      el('span', 'divider'),
      button('Open', dialogs.pickFiles, { icon: 'open', hint: 'Open a scenario, map or track' }),
      button('Save', () => library.save(), {
        icon: 'save',
        hint: 'Save the scene and its play as a scenario',
      }),
      button('Share', () => void library.share(), { icon: 'link', hint: 'Copy a link to this scene' }),
      button('Controls', dialogs.showHelp, { icon: 'help', bare: true, hint: 'Controls (?)' }),
    ),
    refresh() {
      const name = bench.session.scenario.name ?? 'Untitled';
      setText(scene.lastElementChild!, `${name}  ▾`);
      setText(document.querySelector('title')!, `${name} – Echelon`);
      tabs.forEach((tab, index) => setPressed(tab, DRAWERS[index][0] === bench.drawer));
    },
  };
}
