import { InputError } from '../../world/input-error.ts';
import type { Workbench } from '../workbench.ts';
import { choice, el, field, type Panel, setText } from './dom.ts';
import { type Knob, knobsOf, type SliderRange, spanFor, type Value } from './knobs.ts';

type Give = (value: Value) => void;

interface Control {
  parts: HTMLElement[];
  /** `common` is absent where the bodies differ. */
  show(knob: Knob, common: Value | undefined): void;
}

const short = (value: number): string => `${Number(value.toPrecision(5))}`;

function numberControl({ name, limits }: Knob, give: Give): Control {
  const slider = el('input', { type: 'range', ariaLabel: `${name} slider` });
  const { min, max } = limits!;
  const box = el('input', {
    type: 'number',
    ariaLabel: name,
    min: `${min}`,
    max: `${max}`,
    step: 'any',
    required: true,
  });
  let span: SliderRange | undefined;
  let typing = false;
  slider.oninput = () => give(slider.valueAsNumber);
  box.oninput = () => (typing = true);
  box.onblur = () => (typing = false);
  box.onchange = () => {
    typing = false;
    // The browser's own bubble would go as soon as the box shows the true value again.
    if (!box.validity.valid) throw new InputError(`${name} must be a number from ${min} to ${max}.`);
    give(box.valueAsNumber);
  };
  return {
    parts: [slider, box],
    show({ values }, common) {
      const largest = (values as number[]).reduce((a, b) => Math.max(a, b));
      // The span stays while the value is well within it, or the thumb would jump at each change.
      if (!span || largest > span.max || (largest > 0 && largest < span.step))
        Object.assign(slider, (span = spanFor(largest, limits!)));
      slider.valueAsNumber = largest;
      if (!typing) box.value = common === undefined ? '' : short(largest);
    },
  };
}

function switchControl({ name }: Knob, give: Give): Control {
  const box = el('input', { type: 'checkbox', ariaLabel: name, onchange: () => give(box.checked) });
  return {
    parts: [box],
    show: (_, common) =>
      Object.assign(box, { checked: common === true, indeterminate: common === undefined }),
  };
}

function listControl({ name, options }: Knob, give: Give): Control {
  const list = Object.assign(choice(options!, ''), { ariaLabel: name, onchange: () => give(list.value) });
  let shown: Value | undefined = list.value;
  return { parts: [list], show: (_, common) => common !== shown && (list.value = `${(shown = common)}`) };
}

function differences({ values, limits }: Knob): string {
  const numbers = limits ? (values as number[]).toSorted((a, b) => a - b) : [];
  const range = limits ? ` from ${short(numbers[0])} to ${short(numbers.at(-1)!)}` : '';
  return `They differ${range}. A change sets all ${values.length}.`;
}

function knobRow(bench: Workbench, first: Knob): { element: HTMLElement; show(knob: Knob): void } {
  let present = first;
  const create = first.limits ? numberControl : first.options ? listControl : switchControl;
  const control = create(first, (value) => bench.issue(present.command(value)));
  const note = el('small');
  return {
    element: el(
      'div',
      { className: 'knob', title: first.about },
      el('span', 'muted', first.name),
      ...control.parts,
      note,
    ),
    show(knob) {
      present = knob;
      const [value] = knob.values;
      const agree = knob.values.every((other) => other === value);
      control.show(knob, agree ? value : undefined);
      note.hidden = agree;
      if (!agree) setText(note, differences(knob));
    },
  };
}

/** Live sliders. Each reads the simulation and writes by a command, so it follows a scrub and is recorded. */
export function tunePanel(bench: Workbench): Panel {
  const scope = choice(['all of them', 'the chosen car'], 'all of them');
  const scopeField = field('Cars', scope);
  const empty = el('p', 'muted', 'Place some units, cars or balls, and their sliders show here.');
  const list = el('div', 'stack');
  let builtFor: unknown[] = [];
  let rows: ReturnType<typeof knobRow>[] = [];
  return {
    element: el('div', 'stack tune', scopeField, empty, list),
    refresh() {
      const { sim, car, session } = bench;
      scopeField.hidden = sim.race.cars.length < 2;
      const groups = knobsOf(sim, scope.selectedIndex === 1 ? car : undefined, bench.selectedIds);
      const knobs = groups.flatMap((group) => group.knobs);
      const outline = [
        session,
        JSON.stringify([groups.map(({ title }) => title), knobs.map(({ name, options }) => [name, options])]),
      ];
      if (outline.some((part, index) => part !== builtFor[index])) {
        const made = groups.map((group) => group.knobs.map((knob) => knobRow(bench, knob)));
        const sections = groups.map(({ title }, index) =>
          el('details', { open: true }, el('summary', {}, title), ...made[index].map((row) => row.element)),
        );
        list.replaceChildren(...sections);
        [builtFor, rows] = [outline, made.flat()];
      }
      empty.hidden = groups.length > 0;
      knobs.forEach((knob, index) => rows[index].show(knob));
    },
  };
}
