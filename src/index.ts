export * from './api/drivers.ts';
export * from './api/formations.ts';
export * from './api/navigation.ts';
export * from './api/scenarios.ts';
export * from './api/tracks.ts';
export type { Pair, Vec2 } from './math/vector.ts';
export type { CommandInput, SetupInput, SimulationEvent } from './sim/schema.ts';
export { type Extensions, Simulation, type Snapshot } from './sim/simulation.ts';
export { InputError } from './world/input-error.ts';
