import { buildTrack, type TrackInput } from '../../sim/race/track-schema.ts';
import { type CarModel, defaultSpec } from '../../vehicles/specs.ts';
import { TRACK_NAMES, type TrackName } from '../../world/track/shipped.ts';
import { StartingGrid } from '../../world/track/starting-grid.ts';
import type { Library } from '../files/library.ts';
import { focusWorld } from '../input/focus.ts';
import { raceScene } from '../scenes/race-scene.ts';
import type { Workbench } from '../workbench.ts';
import { choice, el, field, numberInput, type Panel, setText } from './dom.ts';

const PRESENT = 'this one';
const RANDOM = { 'random circuit': 'circuit', 'random tiles': 'tiles' } as const;
const MIXED = 'one of each';
const MOST_CARS = 200;
const RACERS = ['flags', 'line', 'lidar'];

/** Chooses the track, model, drivers and field of a new race. */
export function raceSetupPanel(bench: Workbench, library: Library): Panel {
  const { driverNames } = bench.sim.race.driving;
  const track = choice([PRESENT, ...TRACK_NAMES, ...Object.keys(RANDOM)], PRESENT);
  const model = choice(['arcade', 'bicycle'], 'bicycle');
  const driver = choice([...RACERS, MIXED], 'line');
  const [count, laps] = [numberInput(8, 1, MOST_CARS), numberInput(3, 1, 100)];
  const skin = choice(['smooth', 'pixel art'], 'smooth');
  const carDriver = choice(driverNames, driverNames[0]);
  skin.onchange = () => (bench.skin = skin.selectedIndex === 1 ? 'pixel' : undefined);
  carDriver.onchange = () => bench.issue({ do: 'setDriver', car: bench.car!.id, driver: carDriver.value });

  const room = el('small', 'muted');
  const newSeed = (): number => Math.ceil(Math.random() * 9999);
  // A random track is drawn before the start, so that the form knows the size of its grid.
  let seed = newSeed();
  let measured: unknown[] = [];

  function chosenTrack(): TrackInput {
    const generate = RANDOM[track.value as keyof typeof RANDOM];
    if (generate) return { generate, seed };
    return track.value === PRESENT ? bench.sim.setup.track! : (track.value as TrackName);
  }

  function showRoom(): void {
    const inputs = [track.value === PRESENT ? bench.sim.race.track : track.value, seed, model.value];
    if (inputs.every((input, index) => input === measured[index])) return;
    measured = inputs;
    const built = track.value === PRESENT ? bench.sim.race.track! : buildTrack(chosenTrack());
    const { size } = new StartingGrid(built, defaultSpec(model.value as CarModel, built.scale).length);
    count.max = `${Math.min(MOST_CARS, size)}`;
    setText(room, `Up to ${count.max} on this track.`);
  }
  track.onchange = model.onchange = showRoom;

  const form = el(
    'form',
    'stack',
    el('h3', {}, 'New race'),
    field('Track', track),
    field('Model', model),
    field('Drivers', driver),
    field('Cars', count),
    room,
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
    library.openOwn({ ...scene, view: { follow: 0, skin: bench.skin === 'pixel' ? 'pixel' : undefined } });
    seed = newSeed();
    focusWorld();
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
      showRoom();
      present.hidden = !race.track || !bench.car;
      skin.selectedIndex = Number(bench.skin === 'pixel');
      if (bench.car) carDriver.value = race.driving.driverOf(bench.car);
    },
  };
}
