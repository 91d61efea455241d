export { FormationControls, type FormationControlsOptions } from './formation-controls.ts';
export {
  type ActorCommand,
  type FormationEvents,
  FormationSystem,
  type FormationSystemOptions,
} from './formation-system.ts';
export { type DragOptions, type DragShape, FormationDrag, unitAt, unitsInBox } from './gestures.ts';
export { Unit, type UnitOptions } from './unit.ts';
