import { type BindingParams, type FolderApi, Pane } from 'tweakpane';
import type { CommandInput } from '../../sim/schema.ts';
import { CAR_CONSTANTS, type CarModel, type CarSpec } from '../../vehicles/specs.ts';
import { BALL_CONSTANTS, DRAG_LAWS } from '../../world/balls/physics.ts';
import type { Workbench } from '../workbench.ts';
import { el, type Panel } from './dom.ts';

type Value = number | boolean | string;

/** A constant's limits say what is valid. A slider covers only the useful part of that. */
function sliderRange(
  value: number,
  { min, max }: { min: number; max: number },
  whenZero: number,
): BindingParams {
  const top = max <= 1 ? max : Math.min(max, 3 * value || whenZero);
  return {
    min: max <= 1 || min === 0 ? min : Math.max(min, value / 4),
    max: top,
    format: (shown: number) => `${Number(shown.toPrecision(4))}`,
  };
}

/** Live sliders. Each reads the simulation and writes by a command, so it follows a scrub and is recorded. */
export function tune(bench: Workbench): Panel {
  const element = el('div', 'tune');
  let pane: Pane | undefined;
  let builtFor: unknown[] = [];
  let refreshing = false;

  function bind<Kind extends Value>(
    folder: FolderApi,
    label: string,
    about: string,
    params: BindingParams,
    read: () => Kind,
    write: (value: Kind) => CommandInput,
  ): void {
    const live = {
      get value() {
        return read();
      },
      set value(value: Kind) {
        // Refreshing writes back what it read, clamped to the slider.
        if (!refreshing && value !== read()) bench.issue(write(value));
      },
    };
    const { element: row } = folder.addBinding(live, 'value', { label, ...params });
    row.title = about;
    row.querySelector('input, select')!.ariaLabel = label;
  }

  function addSteering(folder: FolderApi): void {
    const { army } = bench.sim;
    for (const name of Object.keys(army.weights)) {
      bind(
        folder,
        name,
        'Its weight in the blend',
        { min: 0, max: 3 },
        () => army.weights[name],
        (weight) => ({ do: 'setSteering', weights: { [name]: weight } }),
      );
    }
  }

  function addCars(folder: FolderApi, model: CarModel): void {
    const spec = (): CarSpec => bench.sim.race.cars.find((car) => car.spec.model === model)!.spec;
    for (const [name, value] of Object.entries(spec())) {
      if (typeof value === 'string') continue;
      const constant = (CAR_CONSTANTS[model] as typeof CAR_CONSTANTS.arcade)[name as 'mass'];
      const range = typeof value === 'number' ? sliderRange(value, constant, 60) : {};
      bind(
        folder,
        name,
        constant?.about ?? '',
        range,
        () => spec()[name as 'mass'],
        (tuned) => ({ do: 'tuneCar', model, spec: { [name]: tuned } }),
      );
    }
  }

  function addBalls(folder: FolderApi): void {
    const { balls } = bench.sim;
    for (const [name, constant] of Object.entries(BALL_CONSTANTS)) {
      const read = (): number => balls.physics[name as 'drag'];
      bind(folder, name, constant.about, sliderRange(read(), constant, 0.5), read, (value) => ({
        do: 'tuneBalls',
        physics: { [name]: value },
      }));
    }
    const options = Object.fromEntries(Object.keys(DRAG_LAWS).map((law) => [law, law]));
    bind(
      folder,
      'dragLaw',
      'What drag grows with',
      { options },
      () => balls.physics.dragLaw,
      (dragLaw) => ({ do: 'tuneBalls', physics: { dragLaw } }),
    );
    for (const name of ['radius', 'mass'] as const) {
      const read = (): number => balls.balls[0][name];
      bind(folder, name, 'Of every ball', sliderRange(read(), { min: 1e-4, max: 1e5 }, 1), read, (value) => ({
        do: 'tuneBalls',
        [name]: value,
      }));
    }
  }

  function rebuild(models: CarModel[]): void {
    const { army, balls } = bench.sim;
    pane?.dispose();
    element.replaceChildren();
    pane = new Pane({ container: element });
    if (army.count > 0) addSteering(pane.addFolder({ title: 'Steering weights' }));
    for (const model of models) addCars(pane.addFolder({ title: `Cars: ${model}` }), model);
    if (balls.balls.length > 0) addBalls(pane.addFolder({ title: 'Balls' }));
    if (pane.children.length === 0)
      element.append(el('p', 'muted', 'Place some units, cars or balls, and their sliders show here.'));
  }

  return {
    element,
    refresh() {
      const { sim } = bench;
      const models = [...new Set(sim.race.cars.map(({ spec }) => spec.model))];
      const kinds = [sim, sim.army.count > 0, models.join(), sim.balls.balls.length > 0];
      refreshing = true;
      if (kinds.some((kind, index) => kind !== builtFor[index])) rebuild(models);
      else if (!element.querySelector('input:focus, select:focus')) pane!.refresh();
      refreshing = false;
      builtFor = kinds;
    },
  };
}
