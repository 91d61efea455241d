import { type Entity, Scene } from 'excalibur';
import { SimulationSystem } from '../excalibur/simulation-system.ts';
import { stepScene } from '../excalibur/step-scene.ts';
import type { AnySimulation } from '../scenario/bodies.ts';
import { LiveJudge } from '../scenario/watch.ts';
import { SimulationCore } from '../sim/core.ts';

type GameSystem = Pick<SimulationSystem<AnySimulation, object, Entity>, 'sim' | 'step'>;

/** A simulation, a system that puts one in a game, or a scene that has such a system. */
export type Live = AnySimulation | GameSystem | Scene;

const watches = new WeakMap<AnySimulation, LiveJudge>();

export function isLive(subject: unknown): subject is Live {
  return subject instanceof SimulationCore || subject instanceof SimulationSystem || subject instanceof Scene;
}

function systemOf(scene: Scene): GameSystem {
  const systems = scene.world.systemManager.systems.filter((system) => system instanceof SimulationSystem);
  if (systems.length === 1) return systems[0];
  throw new TypeError(
    `The scene needs one FormationSystem or RaceSystem to be judged, not ${systems.length}`,
  );
}

/** A system takes in the scene as it stands, so that actors which were added since its last tick are judged too. */
function simOf(subject: Live): AnySimulation {
  if (subject instanceof SimulationCore) return subject;
  const system = subject instanceof Scene ? systemOf(subject) : subject;
  system.step(0);
  return system.sim;
}

export function watchOf(subject: Live): LiveJudge {
  const sim = simOf(subject);
  if (!watches.has(sim)) watches.set(sim, new LiveJudge(sim));
  return watches.get(sim)!;
}

/** Runs one tick, and as much of the game round it as the subject holds. */
export function stepOnce(subject: Live, sim: AnySimulation): void {
  const { tick } = sim;
  if (subject instanceof Scene) stepScene(subject, 1000 * sim.dt);
  else subject.step();
  if (sim.tick === tick + 1) return;
  throw new Error(
    `A step at tick ${tick} did not lead to tick ${tick + 1}. Is the game paused, stepped by hand, or started again?`,
  );
}
