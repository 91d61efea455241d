import { parseJson } from '../../formats/json.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import { tickAt } from '../../scenario/ticks.ts';
import type { Library } from '../files/library.ts';
import { forgetWork, listWork, onWorkChange, readWork, type WorkSummary } from '../files/saved-work.ts';
import { FIRST_SCENE } from '../scenes/catalogue.ts';
import { CASES, GALLERY } from '../scenes/shipped.ts';
import { SceneDocument } from '../session/document.ts';
import type { Workbench } from '../workbench.ts';
import { button, dialog, el, field } from './dom.ts';
import { plural } from './format.ts';
import { type Moment, Pictures } from './pictures.ts';

const SHELVES = ['Formations', 'Racing', 'Worlds that meet'];

function shelfOf({ units, cars, balls }: ScenarioInput): string {
  return SHELVES[balls || (units && cars) ? 2 : cars ? 1 : 0];
}

const shippedMoment =
  (key: string): Moment =>
  async () => {
    const { scenario } = SceneDocument.parse(GALLERY.get(key)!);
    return [scenario, tickAt(scenario.view?.picture ?? 0, scenario.tickRate)];
  };

const workKey = (id: string): string => `work ${id}`;

/** Work shows as it was left. */
const workMoment =
  (id: string): Moment =>
  async () => {
    const { document, place } = await readWork(id);
    return [document.scenario, place.tick];
  };

/** The scene picker: the user's saved work, the gallery, and the test cases. Returns what shows it. */
export function gallery(bench: Workbench, library: Library): () => void {
  const pictures = new Pictures();
  const opening = (open: () => Promise<void>) => () => {
    element.close();
    return open();
  };
  const card = (name: string, about: string, open: () => Promise<void>, picture: HTMLElement): HTMLElement =>
    el(
      'button',
      { className: 'scene-card', onclick: opening(open) },
      picture,
      el('span', {}, el('strong', {}, name), el('span', 'muted', about)),
    );

  const scenes = [...GALLERY]
    .map(([key, text]) => ({ key, scenario: parseJson(text) as ScenarioInput }))
    .sort((a, b) => Number(b.key === FIRST_SCENE) - Number(a.key === FIRST_SCENE));
  const shelves = SHELVES.flatMap((title) => {
    const cards = scenes
      .filter(({ scenario }) => shelfOf(scenario) === title)
      .map(({ key, scenario }) =>
        card(
          scenario.name!,
          scenario.description!,
          () => library.openShipped(key),
          pictures.of(key, shippedMoment(key), GALLERY.get(key)!),
        ),
      );
    return [el('h3', {}, title), el('div', 'cards', ...cards)];
  });

  const work = el('div', { className: 'stack', hidden: true });
  function workCard({ id, name, savedAt, commands, revision, tick }: WorkSummary): HTMLElement {
    const date = new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    const forget = (): unknown => confirm(`Delete your work on "${name}"?`) && forgetWork(id);
    const picture = pictures.of(workKey(id), workMoment(id), `${revision} ${tick}`);
    return el(
      'div',
      'saved',
      card(name, `${date}, ${plural(commands, 'command')}`, () => library.openWork(id), picture),
      button(`Delete ${name}`, forget, { icon: 'erase', bare: true }),
    );
  }
  let listed = '';
  async function showWork(): Promise<void> {
    // Where the browser forbids storage there is no work to list, and the user has been told so.
    const kept = await listWork().catch(() => []);
    // A scene that plays on behind the dialog keeps storing its place, which must not take the focus off a card.
    const listing = JSON.stringify(kept.map(({ id, revision }) => [id, revision]));
    if (listing === listed) return;
    listed = listing;
    work.hidden = kept.length === 0;
    work.replaceChildren(el('h3', {}, 'Your work'), el('div', 'cards', ...kept.map(workCard)));
    await pictures.keepOnly([...GALLERY.keys(), ...kept.map(({ id }) => workKey(id))]);
  }
  onWorkChange(() => element.open && showWork());

  const name = el('input', { type: 'text', maxLength: 200, placeholder: 'Untitled' });
  name.onchange = () => bench.change((source) => ({ ...source, name: name.value.trim() || undefined }));
  const naming = field('Name of the open scene', name);
  naming.classList.add('naming');

  const cases = [...CASES.keys()].map((key) =>
    button(
      key,
      opening(() => library.openShipped(key)),
    ),
  );
  const tests = el('details', {}, el('summary', {}, `The ${cases.length} test cases`), ...cases);
  const element = dialog('Scenes', naming, work, ...shelves, tests);
  document.body.append(element);
  return () => {
    name.value = bench.session.scenario.name ?? '';
    naming.hidden = bench.session.horizon !== undefined;
    listed = '';
    void library.autosave.flush().then(showWork);
    element.showModal();
  };
}
