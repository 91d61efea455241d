// The types that the signatures of the other public names are written in.
export type { Intent } from '../ai/racing/driver.ts';
export type { Handling, Motion } from '../ai/racing/handling/handling.ts';
export type { Limits } from '../ai/racing/limits.ts';
export type { Course, CoursePlace } from '../ai/racing/line/course.ts';
export type { Pose } from '../math/arcs.ts';
export type { Segment } from '../math/segment.ts';
export type { Box } from '../math/vector.ts';
export type { AnySimulation } from '../scenario/bodies.ts';
export type { Evidence } from '../scenario/evidence.ts';
export type { MetricName, Region, Subject } from '../scenario/expectation-schema.ts';
export type { FailureReport } from '../scenario/failure.ts';
export type { Verdict } from '../scenario/judge.ts';
export type { ReadFile } from '../formats/text.ts';
export type { RecorderSnapshot } from '../scenario/recorder.ts';
export type { Army, ArmyExtensions } from '../sim/army/army.ts';
export type { ArmyEvent, UnitSelection } from '../sim/army/schema.ts';
export type { UnitSource } from '../sim/army/unit-component.ts';
export type { Balls } from '../sim/balls/balls.ts';
export type { SimulationCore, Stage, StampedCommand } from '../sim/core.ts';
export type { ResetResult } from '../sim/driving/environment.ts';
export type { Feedback, OutsideActionInput, Standing } from '../sim/driving/outside.ts';
export type { Ground } from '../sim/ground/ground.ts';
export type { Layer } from '../sim/ground/layers.ts';
export type { Patch, Surface } from '../world/terrain/surfaces.ts';
export type { GroundCommand } from '../sim/ground/edit-schema.ts';
export type { Race, RaceExtensions } from '../sim/race/race.ts';
export type { CarSelection, RaceCommand, RaceEvent } from '../sim/race/schema.ts';
export type { Command, Setup } from '../sim/schema.ts';
export type { UnitCommandInput, UnitSetupInput, UnitSimulation } from '../sim/unit-simulation.ts';
export type { ManualInput } from '../vehicles/car.ts';
export type { CarLimits } from '../vehicles/limits.ts';
export type { LidarOptions } from '../vehicles/sensors/lidar.ts';
export type { NoiseLevel } from '../vehicles/sensors/noise.ts';
export type { Aim } from '../vehicles/sensors/sensors.ts';
export type { ArcadeSpec, BicycleSpec, CarModel, Constant, SpecChanges, SpecOf } from '../vehicles/specs.ts';
export type { Axle, CarSurface } from '../vehicles/vehicle.ts';
export type { Disc } from '../world/balls/ball.ts';
export type { BallPhysics } from '../world/balls/physics.ts';
export type { Named } from '../world/body-list.ts';
export type { Wall } from '../world/terrain/outline.ts';
export type { Area, Shape } from '../world/terrain/shape.ts';
export type { Obstacle, Terrain } from '../world/terrain/terrain.ts';
export type {
  CrossLine,
  Flag,
  Gate,
  Section,
  SectionPlan,
  TrackPatch,
  TrackPlace,
} from '../world/track/parts.ts';
export type { SceneryItem } from '../world/track/scenery.ts';
export type { TrackName } from '../world/track/shipped.ts';
export type { TrackShape } from '../world/track/shape.ts';
export type { CarTiming } from '../world/track/timing.ts';
export type { TrackOptions } from '../world/track/track.ts';
