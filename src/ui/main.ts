import { ScenarioRun } from '../scenario/run.ts';
import type { ScenarioInput } from '../scenario/schema.ts';
import { InputError } from '../world/input-error.ts';
import { Library } from './files/library.ts';
import { createEngine, runShow } from './gfx/stage.ts';
import { Keyboard } from './input/keyboard.ts';
import { Pointers } from './input/pointers.ts';
import { createShortcuts } from './input/shortcuts.ts';
import { letGo } from './input/driving-input.ts';
import { Painter } from './paint/painter.ts';
import { el } from './panels/dom.ts';
import { helpDialog } from './panels/help.ts';
import { createHud } from './panels/hud.ts';
import { showFailure } from './panels/messages.ts';
import { fetched } from './panels/on-demand.ts';
// Before the page's own styles, which override it.
import 'uplot/dist/uPlot.min.css';
import './styles/base.css';
import './styles/layout.css';
import './styles/race.css';
import './styles/script.css';
import './styles/timeline.css';
import './styles/test.css';
import './styles/phone.css';
import { createTools } from './tools/tools.ts';
import { Workbench } from './workbench.ts';

/** Bad input from any click, key or file ends as a message on the page. */
function reportInputErrors(bench: Workbench): void {
  const handle = (event: Event, error: unknown): void => {
    if (!(error instanceof InputError)) return;
    event.preventDefault();
    bench.report(error);
  };
  addEventListener('error', (event) => handle(event, event.error));
  addEventListener('unhandledrejection', (event) => handle(event, event.reason));
}

/** Opens dropped files, and returns the function that shows the file picker. */
function acceptFiles(library: Library): () => void {
  const picker = el('input', { type: 'file', multiple: true, hidden: true });
  picker.onchange = () => library.openFiles([...picker.files!]).finally(() => (picker.value = ''));
  document.body.append(picker);
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') void library.openFiles([...event.dataTransfer!.files]);
    });
  }
  return () => picker.click();
}

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const bench = new Workbench();
  const engine = createEngine(canvas, bench.camera);
  if (!engine) {
    return showFailure(
      'Echelon cannot start',
      'It draws with WebGL 2, which this browser does not offer. Turn on hardware acceleration in its settings, or try another browser.',
    );
  }
  engine.onFatalException = (error) => {
    console.error(error);
    showFailure('Echelon has stopped', `${error}. Your work is kept: reload the page to go on.`);
  };
  reportInputErrors(bench);
  const library = new Library(bench);
  await library.start();

  const tool = createTools(bench);
  const pointers = new Pointers(canvas, bench.camera, tool);
  library.letGo = () => {
    pointers.cancel();
    letGo(bench);
  };
  let showScenes: (() => void) | undefined;
  const dialogs = {
    async showGallery() {
      const { gallery } = await fetched(import('./panels/gallery.ts'));
      (showScenes ??= gallery(bench, library))();
    },
    showHelp: () => help.showModal(),
    pickFiles: acceptFiles(library),
  };
  const shortcuts = createShortcuts({ bench, library, pointers, tool, ...dialogs });
  const help: HTMLDialogElement = helpDialog(shortcuts);
  const keyboard = new Keyboard(bench, shortcuts);
  const painter = new Painter(bench, pointers);
  const refreshHud = createHud(bench, library, dialogs);
  document.body.append(help);

  await runShow(engine, bench.camera, {
    update(seconds) {
      keyboard.update(seconds);
      bench.update(seconds);
      pointers.update();
      library.autosave.update();
      refreshHud();
    },
    backdrop: () => painter.backdrop,
    appearance: () => painter.appearance,
    paint: () => painter.paint(),
  });
  // For the browser's console, tests and benchmarks.
  const runToEnd = (scenario: ScenarioInput): string => new ScenarioRun(scenario).finish().sim.hash();
  Object.assign(window, { echelon: { bench, library, engine, runToEnd } });
  document.body.dataset.ready = '';
}

void start(document.querySelector('canvas')!);
