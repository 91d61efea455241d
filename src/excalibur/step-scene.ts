import { PointerSystem, type Scene, type System, SystemType } from 'excalibur';

/** Excalibur starts a scene's systems all together, and those that draw need an engine. */
const started = new WeakSet<System>();

/**
 * Runs one frame of a scene that no engine has started, as in a test: its timers, entities and systems, with no
 * input and no drawing. The `engine` that hooks are given is undefined.
 */
export function stepScene(scene: Scene, milliseconds: number = 1000 / 60): void {
  const { engine, world } = scene;
  const pointers = world.get(PointerSystem);
  if (pointers) world.remove(pointers);
  try {
    startSystems(scene);
    scene._preupdate(engine, milliseconds);
    for (const timer of scene['_cancelQueue'].splice(0)) scene.removeTimer(timer);
    for (const timer of scene.timers) timer.update(milliseconds);
    // A hook may have added one.
    startSystems(scene);
    world.update(SystemType.Update, milliseconds);
    scene._postupdate(engine, milliseconds);
  } finally {
    if (pointers) world.add(pointers);
  }
}

function startSystems(scene: Scene): void {
  const { systems, isInitialized } = scene.world.systemManager;
  if (isInitialized) return;
  for (const system of systems.filter(
    (each) => each.systemType === SystemType.Update && !started.has(each),
  )) {
    started.add(system);
    system.onInitialize?.(scene.world, scene);
  }
}
