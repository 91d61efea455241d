import { EVENT_TYPES } from '../../scenario/events.ts';
import {
  type Expectation,
  MAX_DURATION,
  type MetricName,
  type Query,
  type Subject,
} from '../../scenario/expectation-schema.ts';
import { timeOf } from '../../scenario/ticks.ts';
import { focusWorld } from '../input/focus.ts';
import { referenceTo } from '../session/edits/commands.ts';
import { type Aims, aimsFor, takesAim, usualRange } from '../testing/aims.ts';
import {
  metricsFor,
  type Relation,
  usualBound,
  usualRelation,
  withExpectation,
  worstNow,
} from '../testing/draft.ts';
import type { Testing } from '../testing/examined.ts';
import type { Workbench } from '../workbench.ts';
import { button, choice, el, field, type Panel, setOptions, setPressed, setText } from './dom.ts';
import { plural } from './format.ts';

const RELATIONS: Relation[] = ['atLeast', 'atMost'];
const MOST_SETS = 50;

/** A box that shows a suggestion until the user has a value of their own. */
function suggestingBox(ariaLabel: string): {
  box: HTMLInputElement;
  suggest(value: number): void;
  reset(): void;
} {
  const box = el('input', { type: 'number', step: 'any', required: true, ariaLabel });
  let typed = false;
  box.oninput = () => (typed = true);
  return {
    box,
    suggest(value) {
      if (!typed && document.activeElement !== box) box.value = `${value}`;
    },
    reset: () => (typed = false),
  };
}

/** Those whom an expectation could be about, the selection first. */
function subjectsIn(bench: Workbench): Map<string, Subject | undefined> {
  const { bodies } = bench.session.run.observer;
  const { selectedIds, car } = bench;
  const subjects = new Map<string, Subject | undefined>();
  if (selectedIds.length > 0)
    subjects.set(`the ${plural(selectedIds.length, 'selected unit')}`, referenceTo(selectedIds, bodies));
  if (car) subjects.set(`the chosen car, ${car.name}`, referenceTo([car.id], bodies));
  subjects.set('everything', undefined);
  for (const name of [...new Set(bodies.map(({ set }) => set))].filter(Boolean).slice(0, MOST_SETS))
    subjects.set(`“${name}”`, name);
  return subjects;
}

/** Makes an expectation from the selection, a dragged region and a few choices. */
export function expectationForm(bench: Workbench): Panel {
  const [subject, metric, aim] = [el('select'), el('select'), el('select')];
  const event = choice(EVENT_TYPES, 'arrived');
  const relation = Object.assign(choice(['at least', 'at most'], 'at least'), { ariaLabel: 'Relation' });
  const timing = Object.assign(choice(['at', 'by', 'always'], 'by'), { ariaLabel: 'When' });
  const [bound, time] = [suggestingBox('Bound'), suggestingBox('Seconds')];
  Object.assign(time.box, { min: '0', max: `${MAX_DURATION}` });
  const seconds = el('label', 'row', time.box, 's');
  const reading = el('small', 'muted');
  const dragRegion = (): unknown => (bench.tool = bench.tool === 'region' ? 'command' : 'region');
  const region = button('Drag a region', dragRegion, {
    icon: 'region',
    hint: 'Where they should be, or should not',
  });
  const eventField = field('Event', event);
  const within = suggestingBox('Within');
  Object.assign(within.box, { min: '0' });
  const [aimField, withinField] = [field('Target', aim), field('Within', within.box)];
  const form = el(
    'form',
    'stack expect',
    el('h3', {}, 'New expectation'),
    field('Of', subject),
    field('Metric', metric),
    eventField,
    aimField,
    withinField,
    region,
    el('div', 'pair', relation, bound.box, timing, seconds),
    reading,
    el('button', 'primary', 'Add the expectation'),
  );
  let subjects = new Map<string, Subject | undefined>();
  let aims: Aims = new Map();
  let seen: {
    session?: unknown;
    selected?: unknown;
    carId?: number;
    rect?: Testing['rect'];
    metric?: string;
  } = {};

  const takesRegion = (): boolean => metric.value === 'inside' || metric.value === 'count';
  const dropRegion = (): unknown =>
    bench.testing.rect && (bench.testing = { ...bench.testing, rect: undefined });

  function query(): Query {
    const [of, { rect }] = [subjects.get(subject.value), bench.testing];
    return {
      metric: metric.value as MetricName,
      ...(of !== undefined && { of }),
      ...(takesRegion() && rect && { region: { rect } }),
      ...(takesAim(metric.value as MetricName) && aims.get(aim.value)),
      ...(metric.value === 'inRange' && { range: within.box.valueAsNumber }),
      ...(metric.value === 'events' && { event: event.value as Query['event'] }),
    };
  }

  /** A gesture in the world sets the choice that goes with it. */
  function followGestures(): void {
    const { session, selected, carId, testing } = bench;
    subjects = subjectsIn(bench);
    setOptions(subject, [...subjects.keys()]);
    if (selected !== seen.selected) subject.selectedIndex = 0;
    else if (carId !== seen.carId) subject.selectedIndex = Number(bench.selectedIds.length > 0);
    const bodies = session.run.observer.select(subjects.get(subject.value));
    setOptions(metric, metricsFor(bodies));
    if (testing.rect && testing.rect !== seen.rect && !takesRegion()) metric.value = 'inside';
    if (!takesRegion() || session !== seen.session) dropRegion();
    if (metric.value !== seen.metric) {
      relation.selectedIndex = RELATIONS.indexOf(usualRelation(metric.value as MetricName));
      bound.reset();
    }
    aimField.hidden = !takesAim(metric.value as MetricName);
    withinField.hidden = within.box.disabled = metric.value !== 'inRange';
    if (!aimField.hidden) {
      aims = aimsFor(session.sim, bodies);
      setOptions(aim, [...aims.keys()]);
      if (selected !== seen.selected || !takesAim(seen.metric as MetricName)) aim.selectedIndex = 0;
      within.suggest(usualRange(session.sim, bodies));
    }
    seen = { session, selected, carId, rect: bench.testing.rect, metric: metric.value };
  }

  function refresh(): void {
    followGestures();
    const { run, sim, scenario } = bench.session;
    const asked = query();
    const lacksRegion = asked.metric === 'inside' && !asked.region;
    const value = lacksRegion ? NaN : worstNow(run, asked, RELATIONS[relation.selectedIndex]);
    bound.suggest(usualBound(asked.metric, RELATIONS[relation.selectedIndex], value));
    time.suggest(sim.tick === 0 ? scenario.duration : timeOf(sim.tick, scenario.tickRate));
    eventField.hidden = asked.metric !== 'events';
    seconds.hidden = time.box.disabled = timing.value === 'always';
    setPressed(region, bench.tool === 'region');
    setText(
      reading,
      lacksRegion
        ? 'This one needs a region.'
        : Number.isNaN(value)
          ? 'It has no value now.'
          : `It is ${Number(value.toPrecision(4))} now.`,
    );
  }

  form.onchange = refresh;
  form.onsubmit = (submission) => {
    submission.preventDefault();
    focusWorld();
    if (metric.value === 'inside' && !bench.testing.rect) return void (bench.tool = 'region');
    const expectation: Expectation = {
      ...query(),
      [RELATIONS[relation.selectedIndex]]: bound.box.valueAsNumber,
      [timing.value]: timing.value === 'always' || time.box.valueAsNumber,
    };
    bench.change(withExpectation(expectation));
    bench.testing = { examined: bench.session.scenario.expect.at(-1) };
    for (const box of [bound, time, within]) box.reset();
  };
  return { element: form, refresh };
}
