import { parseJson } from '../../formats/json.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import type { Library } from '../files/library.ts';
import { forgetWork, listWork, type WorkSummary } from '../files/saved-work.ts';
import { CASES, FIRST_SCENE, GALLERY } from '../scenes/catalogue.ts';
import { button, dialog, el, icon } from './dom.ts';
import type { IconName } from './icons.ts';

const SHELVES: [string, IconName, (scenario: ScenarioInput) => boolean][] = [
  ['Formations', 'wedge', ({ units, cars, balls }) => Boolean(units && !cars && !balls)],
  ['Racing', 'race', ({ units, cars, balls }) => Boolean(cars && !units && !balls)],
  ['Worlds that meet', 'ball', ({ units, cars, balls }) => Boolean(balls || (units && cars))],
];

/** The scene picker: the gallery, the user's saved work, and the test cases. */
export function gallery(library: Library): { element: HTMLDialogElement; show(): void } {
  const card = (name: string, about: string, mark: IconName, open: () => Promise<void>): HTMLElement => {
    const onclick = (): Promise<void> => {
      element.close();
      return open();
    };
    return el(
      'button',
      { className: 'scene-card', onclick },
      el('strong', 'row', icon(mark), name),
      el('span', 'muted', about),
    );
  };
  const scenes = [...GALLERY]
    .map(([key, text]) => ({ key, scenario: parseJson(text) as ScenarioInput }))
    .sort((a, b) => Number(b.key === FIRST_SCENE) - Number(a.key === FIRST_SCENE));
  const shelves = SHELVES.flatMap(([title, mark, holds]) => [
    el('h3', {}, title),
    el(
      'div',
      'cards',
      ...scenes
        .filter(({ scenario }) => holds(scenario))
        .map(({ key, scenario }) =>
          card(scenario.name!, scenario.description!, mark, () => library.openShipped(key)),
        ),
    ),
  ]);

  const work = el('div', 'stack');
  const workCard = ({ id, name, savedAt, commands }: WorkSummary): HTMLElement => {
    const about = `${new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}, ${commands} commands`;
    const forget = (): unknown => confirm(`Delete your work on "${name}"?`) && forgetWork(id).then(showWork);
    return el(
      'div',
      'saved',
      card(name, about, 'make', () => library.openWork(id)),
      button(`Delete ${name}`, forget, { icon: 'erase', bare: true }),
    );
  };
  async function showWork(): Promise<void> {
    // Where the browser forbids storage there is no work to list, and the user has been told so.
    const kept = await listWork().catch(() => []);
    work.hidden = kept.length === 0;
    work.replaceChildren(el('h3', {}, 'Your work'), el('div', 'cards', ...kept.map(workCard)));
  }

  const cases = [...CASES.keys()].map((key) =>
    button(key, () => {
      element.close();
      void library.openShipped(key);
    }),
  );
  const tests = el('details', {}, el('summary', {}, `The ${cases.length} test cases`), ...cases);
  const element = dialog('Scenes', '', ...shelves, work, tests);
  return {
    element,
    show() {
      library.autosave.flush();
      void showWork();
      element.showModal();
    },
  };
}
