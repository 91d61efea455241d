import type { TrackInput } from '../../sim/race/track-schema.ts';
import type { CarModel } from '../../vehicles/specs.ts';
import { TRACK_NAMES, type TrackName } from '../../world/track/shipped.ts';
import type { Library } from '../files/library.ts';
import { raceScene } from '../scenes/race-scene.ts';
import { Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';
import { choice, el, field, numberInput, type Panel } from './dom.ts';

const PRESENT = 'this one';
const RANDOM = { 'random circuit': 'circuit', 'random tiles': 'tiles' } as const;
const MIXED = 'one of each';
const RACERS = ['flags', 'line', 'lidar'];

/** Chooses the track, model, drivers and field of a new race. */
export function raceSetup(bench: Workbench, library: Library): Panel {
  const { driverNames } = bench.sim.race.driving;
  const track = choice([PRESENT, ...TRACK_NAMES, ...Object.keys(RANDOM)], PRESENT);
  const model = choice(['arcade', 'bicycle'], 'bicycle');
  const driver = choice([...RACERS, MIXED], 'line');
  const [count, laps] = [numberInput(8, 1, 200), numberInput(3, 1, 100)];
  const skin = choice(['smooth', 'pixel art'], 'smooth');
  const carDriver = choice(driverNames, driverNames[0]);
  skin.onchange = () => (bench.skin = skin.selectedIndex === 1 ? 'pixel' : undefined);
  carDriver.onchange = () => bench.issue({ do: 'setDriver', car: bench.car!.id, driver: carDriver.value });

  function chosenTrack(): TrackInput {
    const generate = RANDOM[track.value as keyof typeof RANDOM];
    if (generate) return { generate, seed: Math.ceil(Math.random() * 9999) };
    return track.value === PRESENT ? bench.sim.setup.track! : (track.value as TrackName);
  }

  const form = el(
    'form',
    'stack',
    el('h3', {}, 'New race'),
    field('Track', track),
    field('Model', model),
    field('Drivers', driver),
    field('Cars', count),
    field('Laps', laps),
    el('button', { className: 'primary' }, 'Start the race'),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const drivers = driver.value === MIXED ? RACERS : [driver.value];
    const scene = raceScene(chosenTrack(), {
      model: model.value as CarModel,
      drivers,
      count: count.valueAsNumber,
      laps: laps.valueAsNumber,
    });
    library.openOwn(
      new Session({ ...scene, view: { follow: 0, skin: bench.skin === 'pixel' ? 'pixel' : undefined } }),
    );
    document.querySelector('canvas')!.focus();
  };
  const present = el(
    'div',
    'stack',
    el('h3', {}, 'This race'),
    field('Chosen car', carDriver),
    field('Skin', skin),
  );
  return {
    element: el('div', 'stack', form, present),
    refresh() {
      const { race } = bench.sim;
      track.options[0].disabled = !race.track;
      if (!race.track && track.selectedIndex === 0) track.selectedIndex = 1;
      present.hidden = !race.track || !bench.car;
      skin.selectedIndex = Number(bench.skin === 'pixel');
      if (bench.car) carDriver.value = race.driving.driverOf(bench.car);
    },
  };
}
