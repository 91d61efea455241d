export { FormationControls, type FormationControlsOptions } from './formation-controls.ts';
export {
  type ActorCommand,
  type FormationEvents,
  FormationSystem,
  type FormationSystemOptions,
} from './formation-system.ts';
export { type DragOptions, type DragShape, FormationDrag, unitAt, unitsInBox } from './gestures.ts';
export type { SavedActor } from './saved-actors.ts';
export { Surface } from './surface.ts';
export type { ActorTarget } from './targets.ts';
export { Unit, type UnitOptions } from './unit.ts';
export { stepScene } from './step-scene.ts';
export type { GameTrack, RaceOptions } from './metric-race.ts';
export type { Point, WithPoints } from './points.ts';
export {
  type PositionEvent,
  type RaceEvents,
  type RacerCommand,
  RaceSystem,
  type RaceSystemOptions,
} from './race-system.ts';
export { Racer, type RacerOptions } from './racer.ts';
export type { Actors, WithActors } from './selection.ts';
export type { SimulationSystem } from './simulation-system.ts';
export type { Formation } from '../ai/formation/shapes/shape.ts';
export type { Rect } from '../world/terrain/shape.ts';
