import { ICONS, type IconName } from './icons.ts';

type Child = Node | string | false | undefined;
type ElementProperties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'style'>
>;

/** Makes an element. Strings become text nodes, so names from files can never become markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: ElementProperties<Tag> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

function icon(name: IconName): SVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const path = document.createElementNS(svg.namespaceURI, 'path');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', 'icon');
  svg.ariaHidden = 'true';
  path.setAttribute('d', ICONS[name]);
  svg.append(path);
  return svg;
}

interface ButtonLook {
  icon?: IconName;
  /** Shows the icon alone. */
  bare?: boolean;
  hint?: string;
}

export function button(label: string, onclick: () => void, look: ButtonLook = {}): HTMLButtonElement {
  const title = look.hint ?? (look.bare ? label : '');
  return el(
    'button',
    { type: 'button', ariaLabel: label, title, onclick },
    look.icon && icon(look.icon),
    !look.bare && el('span', {}, label),
  );
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return el('label', 'field', el('span', {}, label), control);
}

export function choice(options: readonly string[], value: string): HTMLSelectElement {
  return el(
    'select',
    {},
    ...options.map((option) => el('option', { value: option, selected: option === value }, option)),
  );
}

/** Changes the options only if they differ. The choice stays if it is still among them. */
export function setOptions(select: HTMLSelectElement, options: readonly string[]): void {
  if (
    select.length === options.length &&
    options.every((option, index) => select.options[index].value === option)
  )
    return;
  const { value } = select;
  select.replaceChildren(...options.map((option) => el('option', { value: option }, option)));
  select.selectedIndex = Math.max(0, options.indexOf(value));
}

export function numberInput(value: number, min: number, max: number, step: number = 1): HTMLInputElement {
  return el('input', {
    type: 'number',
    required: true,
    value: `${value}`,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  });
}

/** Writes only on a change, since panels refresh many times a second. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setPressed(element: Element, pressed: boolean): void {
  if (element.ariaPressed !== `${pressed}`) element.ariaPressed = `${pressed}`;
}

/** A modal dialog that closes on Esc, on its button, or on a click outside it. */
export function dialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = button('Close', () => box.close(), { icon: 'close', bare: true });
  const heading = el('header', {}, el('h2', {}, title), close);
  const box = el('dialog', { ariaLabel: title }, el('div', 'sheet', heading, ...content));
  box.addEventListener('click', ({ target }) => target === box && box.close());
  return box;
}

/** A part of the page that shows the workbench's state. */
export interface Panel {
  element: HTMLElement;
  refresh?(): void;
}

/** Adds or removes children until there are `count`. Rows are kept, so that focus and clicks are not lost. */
export function syncRows(parent: Element, count: number, create: (index: number) => Element): void {
  while (parent.childElementCount > count) parent.lastElementChild!.remove();
  while (parent.childElementCount < count) parent.append(create(parent.childElementCount));
}
