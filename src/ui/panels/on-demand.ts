import { InputError } from '../../world/input-error.ts';
import { el, type Panel } from './dom.ts';

const NOT_LOADED = 'A part of the page did not load. Reload the page, and try again.';

/** A module that the first screen does without. If it cannot be fetched, the user is told. */
export function fetched<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch(() => {
    throw new InputError(NOT_LOADED);
  });
}

/** A panel that is fetched when it is first shown. What `load` gives has no element if it has filled `parent` itself. */
export function onDemand(
  load: (parent: HTMLElement) => Promise<Partial<Panel>>,
  className: string = '',
): Panel {
  const waiting = el('p', 'muted', 'Loading…');
  const element = el('div', className, waiting);
  let loading: Promise<unknown> | undefined;
  let panel: Partial<Panel> | undefined;
  const show = (loaded: Partial<Panel>): void => {
    panel = loaded;
    if (panel.element) element.replaceChildren(panel.element);
    panel.refresh?.();
  };
  return {
    element,
    refresh() {
      loading ??= load(element).then(show, () => (waiting.textContent = NOT_LOADED));
      panel?.refresh?.();
    },
  };
}
