// Many like things done in one tick, through each way in. Each readies a game, and returns the work to be timed.
import { Actor, CollisionType, Scene, vec } from 'excalibur';
import { FormationSystem, Unit } from '../dist/excalibur.js';
import { ScenarioRun, Simulation } from '../dist/index.js';
import { wilds } from './generated-maps.ts';
import { range } from './tick-workloads.ts';

const SIDE = 512;
const PIXELS = 16;
const OPEN = { size: [SIDE, SIDE] };
const WILDS = { grid: wilds(SIDE) };

/** Evenly spread for any count, with no two alike. */
const spotOf = (at: number): number[] =>
  [0.7548776662, 0.569840291].map((step) => 6 + 500 * ((at * step) % 1));

const spawn = (at: number) => ({ do: 'spawn', positions: [spotOf(at)] });
const muster = () => ({ do: 'spawn', at: [256, 256] });
const kill = (at: number) => ({ do: 'kill', units: at });
const build = (at: number) => ({ do: 'addObstacle', name: `b${at}`, rect: [...spotOf(at), 3, 2] });
const raze = (at: number) => ({ do: 'removeObstacle', name: `b${at}` });

type Bulk = (count: number) => () => void;

/** The work lasts until the navmesh has followed. */
function catchUp(step: () => void, ground: { version: number; edits: number }, give: () => void): () => void {
  return () => {
    const { version, edits } = ground;
    give();
    do step();
    while (ground.edits !== edits && ground.version === version);
  };
}

function byLibrary(command: (at: number) => object, setupFor: (count: number) => object): Bulk {
  return (count) => {
    const sim = new Simulation(setupFor(count));
    sim.step();
    const commands = range(count).map(command);
    return catchUp(
      () => sim.step(),
      sim.ground,
      () => commands.forEach((each) => sim.issue(each)),
    );
  };
}

function byScenario(command: (at: number) => object): Bulk {
  return (count) => () => {
    const commands = range(count).map((at) => ({ time: 0.02, ...command(at) }));
    new ScenarioRun({ version: 1, duration: 0.1, map: OPEN, commands }).finish();
  };
}

function byAdapter(actorOf: (at: number) => Actor, isRemoval: boolean = false): Bulk {
  return (count) => {
    const scene = new Scene();
    const system = new FormationSystem(scene, { bounds: [0, 0, PIXELS * SIDE, PIXELS * SIDE] });
    const actors = range(count).map(actorOf);
    const add = (): void => actors.forEach((actor) => scene.add(actor));
    const remove = (): void => actors.forEach((actor) => actor.kill());
    if (isRemoval) add();
    system.step();
    return catchUp(() => system.step(), system.sim.ground, isRemoval ? remove : add);
  };
}

const posOf = (at: number) => vec(PIXELS * spotOf(at)[0], PIXELS * spotOf(at)[1]);
/** Each faces its own way, so no two can be spawned by one command. */
const soldier = (at: number): Actor =>
  new Actor({ pos: posOf(at), rotation: at }).addComponent(new Unit({ radius: 8, speed: 56 }));
const house = (at: number): Actor =>
  new Actor({ pos: posOf(at), width: 48, height: 32, collisionType: CollisionType.Fixed });

const crowdOf = (count: number) => [{ positions: range(count).map((at) => spotOf(at + 5000)) }];
const townOf = (count: number) => range(count).map((at) => ({ name: `b${at}`, rect: build(at).rect }));

export const BULK: Record<string, Bulk> = {
  spawns: byLibrary(spawn, () => ({ map: OPEN })),
  'spawns in open country': byLibrary(spawn, () => ({ map: WILDS })),
  'spawns on one point': byLibrary(muster, () => ({ map: OPEN })),
  'spawns from a scenario': byScenario(spawn),
  'spawns as actors': byAdapter(soldier),
  deaths: byLibrary(kill, (count) => ({ map: OPEN, units: crowdOf(count) })),
  'deaths as actors': byAdapter(soldier, true),
  buildings: byLibrary(build, () => ({ map: OPEN })),
  'buildings in open country, among 1,000 units': byLibrary(build, () => ({
    map: WILDS,
    units: crowdOf(1000),
  })),
  'buildings from a scenario': byScenario(build),
  'buildings as actors': byAdapter(house),
  'buildings razed': byLibrary(raze, (count) => ({ map: { ...OPEN, obstacles: townOf(count) } })),
  'buildings razed as actors': byAdapter(house, true),
};
