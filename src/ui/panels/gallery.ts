import { parseJson } from '../../formats/json.ts';
import { ScenarioRun } from '../../scenario/run.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import { extentOf } from '../director.ts';
import type { Library } from '../files/library.ts';
import { forgetWork, listWork, type WorkSummary } from '../files/saved-work.ts';
import { Sketch } from '../paint/sketch.ts';
import { CASES, FIRST_SCENE, GALLERY } from '../scenes/catalogue.ts';
import { button, dialog, el } from './dom.ts';

const SHELVES = ['Formations', 'Racing', 'Worlds that meet'];

function shelfOf({ units, cars, balls }: ScenarioInput): string {
  return SHELVES[balls || (units && cars) ? 2 : cars ? 1 : 0];
}

/** The scene picker: the gallery, the user's saved work, and the test cases. */
export function gallery(library: Library): { element: HTMLDialogElement; show(): void } {
  const opening = (open: () => Promise<void>) => () => {
    element.close();
    return open();
  };
  const card = (name: string, about: string, open: () => Promise<void>, picture?: HTMLElement): HTMLElement =>
    el(
      'button',
      { className: 'scene-card', onclick: opening(open) },
      picture && el('span', 'picture', picture),
      el('span', {}, el('strong', {}, name), el('span', 'muted', about)),
    );

  const scenes = [...GALLERY]
    .map(([key, text]) => ({
      key,
      scenario: parseJson(text) as ScenarioInput,
      picture: el('canvas', { width: 0, height: 0 }),
    }))
    .sort((a, b) => Number(b.key === FIRST_SCENE) - Number(a.key === FIRST_SCENE));
  const shelves = SHELVES.flatMap((title) => {
    const cards = scenes
      .filter(({ scenario }) => shelfOf(scenario) === title)
      .map(({ key, scenario, picture }) =>
        card(scenario.name!, scenario.description!, () => library.openShipped(key), picture),
      );
    return [el('h3', {}, title), el('div', 'cards', ...cards)];
  });

  /** One at a time, so that the dialog opens at once. */
  function drawNextPicture(): void {
    const next = scenes.find(({ picture }) => picture.width === 0);
    if (!next || !element.open) return;
    const { sim } = new ScenarioRun(next.scenario);
    new Sketch(next.picture, sim, extentOf(sim), [104, 72]).drawBodies();
    setTimeout(drawNextPicture);
  }

  const work = el('div', { className: 'stack', hidden: true });
  function workCard({ id, name, savedAt, commands }: WorkSummary): HTMLElement {
    const date = new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    const forget = (): unknown => confirm(`Delete your work on "${name}"?`) && forgetWork(id).then(showWork);
    const about = `${date}, ${commands} ${commands === 1 ? 'command' : 'commands'}`;
    return el(
      'div',
      'saved',
      card(name, about, () => library.openWork(id)),
      button(`Delete ${name}`, forget, { icon: 'erase', bare: true }),
    );
  }
  async function showWork(): Promise<void> {
    // Where the browser forbids storage there is no work to list, and the user has been told so.
    const kept = await listWork().catch(() => []);
    work.hidden = kept.length === 0;
    work.replaceChildren(el('h3', {}, 'Your work'), el('div', 'cards', ...kept.map(workCard)));
  }

  const cases = [...CASES.keys()].map((key) =>
    button(
      key,
      opening(() => library.openShipped(key)),
    ),
  );
  const tests = el('details', {}, el('summary', {}, `The ${cases.length} test cases`), ...cases);
  const element = dialog('Scenes', ...shelves, work, tests);
  return {
    element,
    show() {
      library.autosave.flush();
      void showWork();
      element.showModal();
      setTimeout(drawNextPicture);
    },
  };
}
